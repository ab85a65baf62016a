// The state of one function while it is lowered: its variables, its exits and the statements that
// enclose the current one.
#pragma once

#include "compiler/ir/builder.h"
#include "compiler/lower/program_lowering.h"

#include <unordered_map>

namespace howdah::lower {

using ir::BlockId;
using ir::Op;
using ir::ValueId;
using ir::ValueList;
using ir::VariableId;

/// The place in the source that an instruction comes from.
struct At : ir::Location {
    At(const syntax::Node& node) : Location{node.span, node.line} {}
    At(syntax::Span span, uint32_t line) : Location{span, line} {}
};

/// A statement that a jump out of its body has to know about.
struct Enclosure {
    enum class Kind : uint8_t {
        Loop,      ///< Also a switch.
        Protected, ///< The body or catches of a try that has a finally block.
        Finally,
    };

    Kind kind;
    const syntax::Node* node;
    BlockId outerHandler;

    BlockId breakTarget;
    BlockId continueTarget;
    ValueId held; ///< The iterator or subject, which lives until the loop is left.

    BlockId finallyBlock;
    VariableId selector;  ///< Which of `continuations` follows the finally block.
    VariableId exception; ///< The exception that waits for the finally block.
    VariableId result;    ///< The result of a `return` that waits for it.
    std::vector<BlockId> continuations;
};

class FunctionLowering : public ir::Builder {
public:
    /// `declared` is the function whose declaration the running frame has: this one, or the stub of
    /// a generator's body.
    FunctionLowering(ProgramLowering& program, uint32_t index, uint32_t declared,
                     Surroundings surroundings);

    ProgramLowering& program;
    const Surroundings surroundings;
    const syntax::Function* source = nullptr; ///< Null in a script or constant expression.
    std::vector<Enclosure> enclosures;
    bool isInConstantExpression = false;

    abi::FunctionDeclaration& declaration() { return program.module.program.functions[declared]; }
    bool isScript() { return declaration().kind == abi::FunctionDeclaration::Kind::Script; }

    /// Creates the variable on its first mention, which fixes its turn at the frame's end.
    VariableId variable(const std::string& name);
    VariableId hiddenVariable(std::string_view purpose);
    BlockId label(const std::string& name);
    BlockId block(std::string label) { return function().addBlock(std::move(label)); }
    /// Notes that the function's variables are reached by name.
    void exposeScope() { usesScope = true; }
    bool exposesScope() const { return usesScope; }

    ValueId literal(abi::Constant constant) { return function().addLiteral(std::move(constant)); }
    ValueId undefined() { return literal({}); }
    ValueId null() { return literal(abi::Constant::null()); }
    ValueId boolean(bool value) { return literal(abi::Constant::ofBool(value)); }
    ValueId integer(int64_t value) { return literal(abi::Constant::ofInt(value)); }
    ValueId string(std::string value) { return literal(abi::Constant::ofString(std::move(value))); }

    ir::Type typeOf(ValueId value) { return function().typeOf(value); }
    ValueId hasType(At at, ValueId value, ir::Type type);
    ValueId toBool(At at, ValueId value);
    ValueId toString(At at, ValueId value);
    ValueId dereference(At at, ValueId value);
    /// Keeps a value alive until here, if its death could be seen.
    void keep(At at, ValueId value);

    /// Leaves the function. Enclosing statements must have been left already.
    void returnValue(At at, ValueId value);
    /// Writes the exits and stores the function in the module.
    void complete(At end);

private:
    ValueId freeIfUnused(At end, ValueId result);
    void emptyFrame(At end, std::string_view why);

    uint32_t index;
    uint32_t declared;
    std::unordered_map<std::string, VariableId> variables;
    std::unordered_map<std::string, BlockId> labels;
    BlockId returnBlock;
    BlockId unwindBlock;
    ir::Type resultType;
    bool usesScope = false;
};

/// Merges the values of several paths.
class Join {
public:
    Join(FunctionLowering& lowering, At at, std::string label);

    /// Ends the current path with its value.
    void add(ValueId value);
    /// Continues after the merge and gives the value.
    ValueId finish();

private:
    FunctionLowering& lowering;
    At at;
    BlockId block;
    ir::Type type;
};

} // namespace howdah::lower
