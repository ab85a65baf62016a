// Declares what a unit names, when it first names it.
#include "compiler/backend/translate/globals.h"

#include "compiler/backend/fast/register_entries.h"
#include "compiler/backend/plan/plan.h"
#include "runtime/abi/declaration_text.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/MDBuilder.h>

namespace howdah::backend {

std::vector<ir::InstructionId> instructionIds(const ir::Function& function) {
    std::vector<ir::InstructionId> ids;
    for (const ir::Block& block : function.blocks) {
        for (const ir::Instruction& instruction : block.instructions) {
            ids.push_back(instruction.id);
        }
    }
    return ids;
}

Globals::Globals(const Plan& plan, const CodeOptions& options, llvm::Module& module)
    : plan(plan), source(plan.source), options(options), module(module),
      context(module.getContext()), wordType(llvm::Type::getInt64Ty(context)),
      pointerType(llvm::PointerType::get(context, 0)),
      valueType(llvm::StructType::get(wordType, wordType)),
      entryType(llvm::FunctionType::get(valueType, {pointerType}, false)) {
    if (optimizes()) {
        defineAliasTags();
    }
}

void Globals::addCodeAttributes(llvm::Function& code) const {
    code.addFnAttr("tune-cpu", "generic");
    if (options.debugInfo) {
        code.setUWTableKind(llvm::UWTableKind::Async);
    }
}

llvm::Function* Globals::entry(uint32_t function) {
    if (llvm::Function* known = entries.lookup(function);
        known != nullptr || !plan.hasCode(function)) {
        return known;
    }
    llvm::Function* entry = runtimeFunction(plan.entrySymbol(function), entryType);
    addCodeAttributes(*entry);
    entry->getArg(0)->setName("frame");

    entries[function] = entry;
    declaredFunctions.push_back(function);
    return entry;
}

const RegisterEntry* Globals::registerEntry(uint32_t function) {
    const auto planned = plan.registerEntries.find(function);
    if (planned == plan.registerEntries.end()) {
        return nullptr;
    }
    const auto [found, isNew] = registerEntries.try_emplace(function, planned->second);
    if (isNew) {
        declareRegisterEntry(*this, function, found->second);
    }
    return &found->second;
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

llvm::GlobalVariable* Globals::programData(const std::string& symbol, size_t bytes) {
    auto* type = llvm::ArrayType::get(llvm::Type::getInt8Ty(context), bytes);
    auto* global = llvm::cast<llvm::GlobalVariable>(module.getOrInsertGlobal(symbol, type));
    global->setDSOLocal(true);
    global->setAlignment(llvm::Align(sizeof(uint64_t)));
    return global;
}

llvm::Constant* Globals::functionRecord(uint32_t function) {
    demands.functionRecords.insert(function);
    return programData(plan.symbols.ofFunctionData("record", function), sizeof(abi::Function));
}

llvm::Constant* Globals::classCell(uint32_t index) {
    demands.classCells.insert(index);
    return programData(plan.symbols.ofClass(index), sizeof(void*));
}

llvm::Constant* Globals::instructionIdCell(uint32_t function, ir::InstructionId id) {
    llvm::DenseMap<ir::InstructionId, uint32_t>& positions = idPositions[function];
    if (demands.idTables.insert(function).second) {
        for (const auto [position, known] :
             llvm::enumerate(instructionIds(source.functions[function]))) {
            positions[known] = position;
        }
    }
    llvm::GlobalVariable* table =
        programData(plan.symbols.ofFunctionData("ids", function), positions.size() * sizeof(id));
    table->setConstant(true);
    table->setAlignment(llvm::Align(sizeof(id)));
    return offset(table, positions.lookup(id) * sizeof(id));
}

llvm::GlobalVariable* Globals::zeroed(const llvm::Twine& name, size_t bytes) {
    auto* type = llvm::ArrayType::get(wordType, std::max<size_t>(1, bytes / sizeof(uint64_t)));
    auto* global = new llvm::GlobalVariable(module, type, false, llvm::GlobalValue::InternalLinkage,
                                            llvm::Constant::getNullValue(type), name);
    global->setAlignment(llvm::Align(16));
    return global;
}

llvm::GlobalVariable* Globals::sharedZeroed(const std::string& name, size_t bytes) {
    const std::string symbol = plan.symbols.ofContent("shared", name);
    llvm::GlobalVariable* global = module.getNamedGlobal(symbol);
    if (global == nullptr) {
        global = zeroed(symbol, bytes);
        global->setLinkage(llvm::GlobalValue::CommonLinkage); // The linker keeps one.
    }
    return global;
}

llvm::GlobalVariable* Globals::constant(const llvm::Twine& name, llvm::Constant* value) {
    return new llvm::GlobalVariable(module, value->getType(), true,
                                    llvm::GlobalValue::InternalLinkage, value, name);
}

llvm::Constant* Globals::stringLiteral(std::string_view text) {
    llvm::Constant*& literal = strings[text];
    if (literal == nullptr) {
        std::string symbol = plan.symbols.ofContent("string", text);
        literal = programData(symbol, sizeof(abi::String) + text.size() + 1);
        demands.strings.emplace(std::move(symbol), text);
    }
    return literal;
}

llvm::Constant* Globals::arrayLiteralSlot(const abi::Constant& constant) {
    const std::string symbol = plan.symbols.ofContent("array", abi::printConstant(constant));
    demands.arrays.try_emplace(symbol, constant);
    return programData(symbol, sizeof(abi::Value));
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

} // namespace howdah::backend
