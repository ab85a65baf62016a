// Defines a program's data, and its `main`.
#include "compiler/backend/translate/globals.h"

#include "compiler/backend/analysis/builtin_table.h"
#include "compiler/backend/symbols.h"
#include "runtime/abi/declaration_text.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/MDBuilder.h>

namespace howdah::backend {

Globals::Globals(const ir::Module& source, const CodeOptions& options, llvm::Module& module)
    : source(source), options(options), module(module), context(module.getContext()),
      wordType(llvm::Type::getInt64Ty(context)), pointerType(llvm::PointerType::get(context, 0)),
      valueType(llvm::StructType::get(wordType, wordType)),
      entryType(llvm::FunctionType::get(valueType, {pointerType}, false)),
      functionRecords(zeroed("functions", source.functions.size() * sizeof(abi::Function))),
      classCells(zeroed("classes", source.program.classes.size() * sizeof(void*))),
      arraySlots(zeroed("", 0)) {
    declareEntries();
    if (optimizes()) {
        defineAliasTags();
    }
}

void Globals::declareEntries() {
    const std::vector<std::string> symbols = functionSymbols(source);
    entries.resize(symbols.size());
    for (size_t index = 0; index < symbols.size(); ++index) {
        if (source.functions[index].blocks.empty()) {
            continue;
        }
        auto* entry = llvm::Function::Create(entryType, llvm::Function::InternalLinkage,
                                             symbols[index], module);
        entry->setDoesNotThrow();
        entry->addFnAttr("tune-cpu", "generic");
        entry->getArg(0)->setName("frame");
        if (options.debugInfo) {
            entry->setUWTableKind(llvm::UWTableKind::Async);
        }
        entries[index] = entry;
    }
}

void Globals::defineAliasTags() {
    llvm::MDBuilder builder(context);
    llvm::MDNode* root = builder.createTBAARoot("howdah");
    for (size_t half = 0; half < 2; ++half) {
        llvm::MDNode* parent = root;
        for (size_t region = 0; region < regionCount; ++region) {
            const std::string name = std::to_string(region) + (half == 0 ? "" : ".tag");
            llvm::MDNode* type = builder.createTBAAScalarTypeNode(name, parent);
            aliasTags[region][half] = builder.createTBAAStructTagNode(type, type, 0);
            if (static_cast<Region>(region) == Region::AnySlot) {
                parent = type;
            }
        }
    }
}

llvm::MDNode* Globals::aliasTag(Region region, bool isSlotTag) const {
    return aliasTags[static_cast<size_t>(region)][isSlotTag ? 1 : 0];
}

llvm::Constant* Globals::offset(llvm::Constant* base, size_t bytes) const {
    return llvm::ConstantExpr::getGetElementPtr(llvm::Type::getInt8Ty(context), base,
                                                llvm::ConstantInt::get(wordType, bytes));
}

llvm::Constant* Globals::functionRecord(uint32_t function) const {
    return offset(functionRecords, function * sizeof(abi::Function));
}

llvm::Constant* Globals::classCell(uint32_t index) const {
    return offset(classCells, index * sizeof(void*));
}

llvm::GlobalVariable* Globals::zeroed(const llvm::Twine& name, size_t bytes) {
    auto* type = llvm::ArrayType::get(wordType, std::max<size_t>(1, bytes / sizeof(uint64_t)));
    auto* global = new llvm::GlobalVariable(module, type, false, llvm::GlobalValue::InternalLinkage,
                                            llvm::Constant::getNullValue(type), name);
    global->setAlignment(llvm::Align(16));
    return global;
}

llvm::GlobalVariable* Globals::sharedZeroed(const std::string& name, size_t bytes) {
    llvm::GlobalVariable* known = module.getNamedGlobal(name);
    return known != nullptr ? known : zeroed(name, bytes);
}

llvm::GlobalVariable* Globals::constant(const llvm::Twine& name, llvm::Constant* value) {
    return new llvm::GlobalVariable(module, value->getType(), true,
                                    llvm::GlobalValue::InternalLinkage, value, name);
}

llvm::Constant* Globals::stringLiteral(std::string_view text) {
    llvm::Constant*& literal = strings[text];
    if (literal != nullptr) {
        return literal;
    }
    constexpr size_t longestName = 24;
    constexpr uint32_t info = static_cast<uint32_t>(abi::Tag::String) | abi::Header::immortal;
    llvm::Type* half = llvm::Type::getInt32Ty(context);
    llvm::Constant* block = llvm::ConstantStruct::getAnon({
        llvm::ConstantInt::get(wordType, abi::immortalCount),
        llvm::ConstantInt::get(half, info),
        llvm::ConstantInt::get(half, abi::hashBytes(text)),
        llvm::ConstantInt::get(wordType, text.size()),
        llvm::ConstantDataArray::getString(context, text),
    });
    llvm::GlobalVariable* global =
        constant("string." + symbolPart(text.substr(0, longestName)), block);
    global->setConstant(false); // Its count changes.
    global->setAlignment(llvm::Align(8));
    literal = global;
    return literal;
}

llvm::Constant* Globals::arrayLiteralSlot(const abi::Constant& constant) {
    const auto [found, isNew] =
        arrayIndexes.try_emplace(abi::printConstant(constant), arrays.size());
    if (isNew) {
        arrays.push_back(constant);
    }
    return offset(arraySlots, found->second * sizeof(abi::Value));
}

llvm::Constant* Globals::runtimeData(llvm::StringRef name) {
    auto* global = llvm::cast<llvm::GlobalVariable>(module.getOrInsertGlobal(name, pointerType));
    global->setDSOLocal(true);
    return global;
}

llvm::Function* Globals::runtimeFunction(llvm::StringRef name, llvm::FunctionType* type) {
    if (llvm::Function* known = module.getFunction(name)) {
        return known;
    }
    auto* function = llvm::Function::Create(type, llvm::Function::ExternalLinkage, name, module);
    function->setDoesNotThrow();
    function->setDSOLocal(true);
    for (llvm::Argument& argument : function->args()) {
        if (argument.getType()->isIntegerTy(1)) {
            argument.addAttr(llvm::Attribute::ZExt);
        }
    }
    return function;
}

llvm::Constant* Globals::programRecord() {
    llvm::GlobalVariable* sized = zeroed("arrays", arrays.size() * sizeof(abi::Value));
    arraySlots->replaceAllUsesWith(sized);
    arraySlots->eraseFromParent();
    arraySlots = sized;

    abi::ProgramDeclaration declaration = source.program;
    declaration.arrays = std::move(arrays);
    const std::string text = abi::printProgram(declaration);

    std::vector<llvm::Constant*> table;
    for (llvm::Constant* function : entries) {
        table.push_back(function != nullptr ? function : llvm::Constant::getNullValue(pointerType));
    }
    const uint64_t flags = (options.heapDebug ? abi::Program::heapDebug : 0) |
                           (options.trace ? abi::Program::trace : 0);
    auto* tableType = llvm::ArrayType::get(pointerType, table.size());
    llvm::Constant* record = llvm::ConstantStruct::getAnon({
        llvm::ConstantInt::get(wordType, flags),
        constant("program.declarations", llvm::ConstantDataArray::getString(context, text)),
        llvm::ConstantInt::get(wordType, text.size()),
        constant("program.entries", llvm::ConstantArray::get(tableType, table)),
        functionRecords,
        classCells,
        arraySlots,
    });
    static_assert(sizeof(abi::Program) == 7 * sizeof(uint64_t));
    return constant("program", record);
}

void Globals::finish() {
    if (!needsBuiltinTable(source)) {
        zeroed("hw_builtins_by_name", 2 * sizeof(uint64_t))
            ->setLinkage(llvm::GlobalValue::ExternalLinkage);
    }
    llvm::Type* integer = llvm::Type::getInt32Ty(context);
    auto* main =
        llvm::Function::Create(llvm::FunctionType::get(integer, {integer, pointerType}, false),
                               llvm::Function::ExternalLinkage, "main", module);
    llvm::Function* run = runtimeFunction(
        "hw_main", llvm::FunctionType::get(integer, {pointerType, integer, pointerType}, false));
    llvm::IRBuilder<> builder(llvm::BasicBlock::Create(context, "entry", main));
    builder.CreateRet(builder.CreateCall(run, {programRecord(), main->getArg(0), main->getArg(1)}));
}

} // namespace howdah::backend
