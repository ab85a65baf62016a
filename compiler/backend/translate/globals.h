// What the functions of one unit share: the symbols of literals, other functions and the runtime.
#pragma once

#include "compiler/backend/options.h"
#include "compiler/backend/translate/demands.h"
#include "compiler/backend/translate/memory.h"
#include "compiler/ir/module.h"

#include <array>
#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Module.h>

namespace howdah::backend {

/// The code of a function that takes its frame's address, `self` if it is a method, and then each
/// argument's payload and, unless its type is exact, its tag. It leaves `hw_frame` to its caller.
struct RegisterEntry {
    llvm::Function* body = nullptr;
    bool takesSelf = false;
    std::vector<ir::Type> parameters;
    bool takesFrame = true; ///< False for a frameless copy.
};

struct Plan;

/// A function's instruction ids, in the order of its blocks.
std::vector<ir::InstructionId> instructionIds(const ir::Function& function);

/// A unit is reused while its LLVM IR stays the same. So that IR must hold no line, instruction id
/// or index into the program, only the symbols that this class gives for them.
class Globals {
public:
    Globals(const Plan& plan, const CodeOptions& options, llvm::Module& module);

    bool optimizes() const { return options.optimization == Optimization::O2; }
    bool hasFastPaths() const { return options.hasFastPaths(); }

    /// Gives a function the attributes that all compiled code has.
    void addCodeAttributes(llvm::Function& code) const;
    /// Null for a function without code.
    llvm::Function* entry(uint32_t function);
    const RegisterEntry* registerEntry(uint32_t function);
    /// Where the function's instructions go.
    llvm::Function* code(uint32_t function) {
        return registerEntry(function) != nullptr ? registerEntry(function)->body : entry(function);
    }
    llvm::Constant* functionRecord(uint32_t function);
    /// Holds the Class* of a declaration once it is linked.
    llvm::Constant* classCell(uint32_t index);
    /// Holds the id of one of the function's instructions, in 32 bits.
    llvm::Constant* instructionIdCell(uint32_t function, ir::InstructionId id);

    llvm::Constant* stringLiteral(std::string_view text);
    /// The Value that the runtime makes for an array literal as the program starts.
    llvm::Constant* arrayLiteralSlot(const abi::Constant& constant);

    /// Private to the unit, so a function that is copied into several has one in each.
    llvm::GlobalVariable* zeroed(const llvm::Twine& name, size_t bytes);
    /// One for each name in the whole program.
    llvm::GlobalVariable* sharedZeroed(const std::string& name, size_t bytes);
    llvm::GlobalVariable* constant(const llvm::Twine& name, llvm::Constant* value);
    llvm::Constant* offset(llvm::Constant* base, size_t bytes) const;

    llvm::Constant* runtimeData(llvm::StringRef name);
    llvm::Function* runtimeFunction(llvm::StringRef name, llvm::FunctionType* type);

    /// Null at -O0. A slot's tag is apart from its payload.
    llvm::MDNode* aliasTag(Region region, bool isSlotTag = false) const;

    const Plan& plan;
    const ir::Module& source;
    const CodeOptions& options;
    llvm::Module& module;
    llvm::LLVMContext& context;
    llvm::IntegerType* const wordType;
    llvm::PointerType* const pointerType;
    llvm::StructType* const valueType;
    llvm::FunctionType* const entryType;
    /// Those that the unit has defined or named so far, in that order.
    std::vector<uint32_t> declaredFunctions;
    Demands demands;
    /// What could not be translated.
    std::string error;

private:
    llvm::GlobalVariable* programData(const std::string& symbol, size_t bytes);
    void defineAliasTags();

    llvm::DenseMap<uint32_t, llvm::Function*> entries;
    std::unordered_map<uint32_t, RegisterEntry> registerEntries;
    llvm::StringMap<llvm::Constant*> strings;
    /// By function and id: the position in `instructionIds`.
    std::unordered_map<uint32_t, llvm::DenseMap<ir::InstructionId, uint32_t>> idPositions;
    std::array<std::array<llvm::MDNode*, 2>, regionCount> aliasTags{};
};

} // namespace howdah::backend
