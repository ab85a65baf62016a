// What the functions of one LLVM module share: literals, tables and the runtime's symbols.
#pragma once

#include "compiler/backend/options.h"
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
};

class Globals {
public:
    Globals(const ir::Module& source, const CodeOptions& options, llvm::Module& module);

    bool optimizes() const { return options.optimization == Optimization::O2; }
    /// A trace records every write, so a traced build leaves them all to the runtime.
    bool hasFastPaths() const { return optimizes() && !options.trace; }

    /// Null for a function without code.
    llvm::Function* entry(uint32_t function) const { return entries[function]; }
    const RegisterEntry* registerEntry(uint32_t function) const {
        const auto found = registerEntries.find(function);
        return found == registerEntries.end() ? nullptr : &found->second;
    }
    /// Where the function's instructions go.
    llvm::Function* code(uint32_t function) const {
        return registerEntry(function) != nullptr ? registerEntry(function)->body : entry(function);
    }
    llvm::Constant* functionRecord(uint32_t function) const;
    /// Holds the Class* of a declaration once it is linked.
    llvm::Constant* classCell(uint32_t index) const;

    llvm::Constant* stringLiteral(std::string_view text);
    /// The Value that the runtime makes for an array literal as the program starts.
    llvm::Constant* arrayLiteralSlot(const abi::Constant& constant);

    llvm::GlobalVariable* zeroed(const llvm::Twine& name, size_t bytes);
    /// The same, but made only once for each name.
    llvm::GlobalVariable* sharedZeroed(const std::string& name, size_t bytes);
    llvm::GlobalVariable* constant(const llvm::Twine& name, llvm::Constant* value);
    llvm::Constant* offset(llvm::Constant* base, size_t bytes) const;

    llvm::Constant* runtimeData(llvm::StringRef name);
    llvm::Function* runtimeFunction(llvm::StringRef name, llvm::FunctionType* type);

    /// Null at -O0. A slot's tag is apart from its payload.
    llvm::MDNode* aliasTag(Region region, bool isSlotTag = false) const;

    /// Defines `main` and the record that it hands to the runtime. Call it last.
    void finish();

    const ir::Module& source;
    const CodeOptions& options;
    llvm::Module& module;
    llvm::LLVMContext& context;
    llvm::IntegerType* const wordType;
    llvm::PointerType* const pointerType;
    llvm::StructType* const valueType;
    llvm::FunctionType* const entryType;
    std::unordered_map<uint32_t, RegisterEntry> registerEntries;
    /// What could not be translated.
    std::string error;

private:
    void declareEntries();
    void defineAliasTags();
    llvm::Constant* programRecord();

    std::vector<llvm::Function*> entries;
    llvm::GlobalVariable* functionRecords;
    llvm::GlobalVariable* classCells;
    /// Stands for the array literals until their number is known.
    llvm::GlobalVariable* arraySlots;
    llvm::StringMap<llvm::Constant*> strings;
    llvm::StringMap<size_t> arrayIndexes;
    std::vector<abi::Constant> arrays;
    std::array<std::array<llvm::MDNode*, 2>, regionCount> aliasTags{};
};

} // namespace howdah::backend
