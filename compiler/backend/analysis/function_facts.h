// What is known about one function's code: which blocks are hot, and what its lookups find.
#pragma once

#include "compiler/backend/analysis/classes.h"
#include "compiler/ir/control_flow.h"

#include <functional>

namespace howdah::backend {

class FunctionFacts {
public:
    FunctionFacts(const ir::Module& module, const Classes& classes, uint32_t index);

    /// The block may run often enough to repay the time that fast paths take to compile.
    bool isHot(ir::BlockId block) const { return hotBlocks[block.index]; }
    /// So large that only its loops are worth optimizing.
    bool isHuge() const;
    bool hasLoops() const { return containsLoop; }
    /// The blocks, in order, of the small innermost loop without calls that this block heads, if
    /// any.
    std::vector<ir::BlockId>
    tightLoopAt(ir::BlockId header,
                const std::function<bool(const ir::Instruction&)>& isBriefCall) const;

    /// Null for a literal or a block's parameter. A retain or a refinement is looked through.
    const ir::Instruction* originOf(ir::ValueId value) const;
    /// Whether the value is a block's parameter that some edge passes 0, as a loop's counter is.
    bool startsAtZero(ir::ValueId value) const { return zeroStarts[value.index]; }
    /// Whether the function puts an array literal in the variable, which may be invalid.
    bool startsAsLiteral(ir::VariableId variable) const {
        return variable && literalStarts[variable.index];
    }
    /// A parameter that takes a reference, and has no default.
    bool isUsuallyReference(ir::VariableId variable) const;
    /// Null unless the value is a string literal.
    const std::string* textOf(ir::ValueId value) const;
    /// Whether the value is only released, or has its bytes copied into another string.
    bool isOnlyCopied(ir::ValueId value) const { return value && !isKept[value.index]; }

    /// The function always runs in the scope of `scope`, or of no class.
    bool hasFixedScope() const { return isScopeFixed; }
    ClassIndex scope() const { return scopeClass; }
    /// The function always has a `$this`, which is an instance of `scope`.
    bool alwaysHasThis() const { return hasThis; }
    bool isThis(ir::ValueId value) const;

    /// The class that a class value, or a new object, most likely has.
    ClassIndex likelyClass(ir::ValueId value) const;
    /// The method that a lookup most likely finds, or `abi::noFunction`.
    uint32_t likelyTarget(const ir::Instruction& lookup) const;
    /// The method that a `lookup.method` on `$this` is sure to find, or `abi::noFunction`.
    uint32_t certainTarget(const ir::Instruction& lookup) const;

    const ir::Module& module;
    const Classes& classes;
    const ir::Function& function;
    const abi::FunctionDeclaration& declaration;

private:
    bool isArrayLiteral(ir::ValueId value) const;
    void findScope();
    void findKeptValues();
    void findHotBlocks();

    std::vector<const ir::Instruction*> definitions;
    std::optional<ir::ControlFlow> flow;
    std::vector<bool> hotBlocks;
    std::vector<bool> zeroStarts;
    std::vector<bool> isKept;
    std::vector<bool> literalStarts;
    bool containsLoop = false;
    bool isScopeFixed = false;
    bool hasThis = false;
    ClassIndex scopeClass;
};

} // namespace howdah::backend
