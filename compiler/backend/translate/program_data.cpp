// Defines the literals, the tables, and the record that `main` hands to the runtime.
#include "compiler/backend/translate/program_data.h"

#include "compiler/backend/analysis/builtin_table.h"
#include "compiler/backend/analysis/class_families.h"
#include "runtime/abi/class_families.h"
#include "runtime/abi/declaration_text.h"

#include <llvm/IR/IRBuilder.h>

namespace howdah::backend {
namespace {

class ProgramData {
public:
    ProgramData(const Plan& plan, const Demands& demands, llvm::Module& module)
        : plan(plan), demands(demands), globals(plan, plan.options, module),
          context(globals.context) {}

    void define() {
        for (const auto& [symbol, text] : demands.strings) {
            defineString(symbol, text);
        }
        for (const uint32_t function : demands.idTables) {
            const std::vector<ir::InstructionId> ids =
                instructionIds(plan.source.functions[function]);
            publish(globals.constant(plan.symbols.ofFunctionData("ids", function),
                                     llvm::ConstantDataArray::get(context, ids)));
        }
        if (!needsBuiltinTable(plan.source)) {
            publish(globals.zeroed("hw_builtins_by_name", 2 * sizeof(uint64_t)));
            if (const auto families = namedClassFamilies(plan.source)) {
                defineClassFamilies(*families);
            }
        }
        defineMain();
    }

private:
    static void publish(llvm::GlobalValue* global) {
        global->setLinkage(llvm::GlobalValue::ExternalLinkage);
    }

    llvm::Constant* word(uint64_t number) const {
        return llvm::ConstantInt::get(globals.wordType, number);
    }

    void defineClassFamilies(const std::set<std::string_view>& families) {
        std::vector<llvm::Constant*> tables;
        for (const std::string_view family : families) {
            tables.push_back(globals.module.getOrInsertGlobal(
                std::string(abi::familySymbolPrefix).append(family), globals.wordType));
        }
        llvm::Constant* rows =
            globals.constant("program.families", llvm::ConstantStruct::getAnon(context, tables));
        publish(globals.constant("hw_class_families",
                                 llvm::ConstantStruct::getAnon({rows, word(tables.size())})));
    }

    void defineString(const std::string& symbol, std::string_view text) {
        constexpr uint32_t info = static_cast<uint32_t>(abi::Tag::String) | abi::Header::immortal;
        llvm::Type* half = llvm::Type::getInt32Ty(context);
        llvm::Constant* block = llvm::ConstantStruct::getAnon({
            word(abi::immortalCount),
            llvm::ConstantInt::get(half, info),
            llvm::ConstantInt::get(half, abi::hashBytes(text)),
            word(text.size()),
            llvm::ConstantDataArray::getString(context, text),
        });
        llvm::GlobalVariable* global = globals.constant(symbol, block);
        global->setConstant(false); // Its count changes.
        global->setAlignment(llvm::Align(8));
        publish(global);
    }

    void nameElement(const std::string& symbol, llvm::Constant* table, size_t offset) {
        llvm::GlobalAlias::create(globals.wordType, 0, llvm::GlobalValue::ExternalLinkage, symbol,
                                  globals.offset(table, offset), &globals.module);
    }

    llvm::Constant* functionRecords() {
        llvm::Constant* table =
            globals.zeroed("functions", plan.source.functions.size() * sizeof(abi::Function));
        for (const uint32_t function : demands.functionRecords) {
            nameElement(plan.symbols.ofFunctionData("record", function), table,
                        function * sizeof(abi::Function));
        }
        return table;
    }

    llvm::Constant* classCells() {
        llvm::Constant* table =
            globals.zeroed("classes", plan.source.program.classes.size() * sizeof(void*));
        for (const uint32_t index : demands.classCells) {
            nameElement(plan.symbols.ofClass(index), table, index * sizeof(void*));
        }
        return table;
    }

    llvm::Constant* arraySlots() {
        llvm::Constant* table =
            globals.zeroed("arrays", demands.arrays.size() * sizeof(abi::Value));
        size_t index = 0;
        for (const std::string& symbol : llvm::make_first_range(demands.arrays)) {
            nameElement(symbol, table, index++ * sizeof(abi::Value));
        }
        return table;
    }

    llvm::Constant* entries() {
        std::vector<llvm::Constant*> table;
        for (uint32_t index = 0; index < plan.source.functions.size(); ++index) {
            table.push_back(
                plan.hasCode(index)
                    ? globals.runtimeFunction(plan.entrySymbol(index), globals.entryType)
                    : llvm::Constant::getNullValue(globals.pointerType));
        }
        auto* type = llvm::ArrayType::get(globals.pointerType, table.size());
        return globals.constant("program.entries", llvm::ConstantArray::get(type, table));
    }

    llvm::Constant* programRecord() {
        abi::ProgramDeclaration declaration = plan.source.program;
        const auto arrays = llvm::make_second_range(demands.arrays);
        declaration.arrays.assign(arrays.begin(), arrays.end());
        const std::string text = abi::printProgram(declaration);
        const uint64_t flags = (plan.options.heapDebug ? abi::Program::heapDebug : 0) |
                               (plan.options.trace ? abi::Program::trace : 0);
        llvm::Constant* record = llvm::ConstantStruct::getAnon({
            word(flags),
            globals.constant("program.declarations",
                             llvm::ConstantDataArray::getString(context, text)),
            word(text.size()),
            entries(),
            functionRecords(),
            classCells(),
            arraySlots(),
        });
        static_assert(sizeof(abi::Program) == 7 * sizeof(uint64_t));
        return globals.constant("program", record);
    }

    void defineMain() {
        llvm::Type* integer = llvm::Type::getInt32Ty(context);
        llvm::Type* pointer = globals.pointerType;
        auto* main =
            llvm::Function::Create(llvm::FunctionType::get(integer, {integer, pointer}, false),
                                   llvm::Function::ExternalLinkage, "main", globals.module);
        main->addFnAttr("tune-cpu", "generic");
        llvm::Function* run = globals.runtimeFunction(
            "hw_main", llvm::FunctionType::get(integer, {pointer, integer, pointer}, false));
        llvm::IRBuilder<> builder(llvm::BasicBlock::Create(context, "entry", main));
        builder.CreateRet(
            builder.CreateCall(run, {programRecord(), main->getArg(0), main->getArg(1)}));
    }

    const Plan& plan;
    const Demands& demands;
    Globals globals;
    llvm::LLVMContext& context;
};

} // namespace

void defineProgramData(const Plan& plan, const Demands& demands, llvm::Module& output) {
    ProgramData(plan, demands, output).define();
}

} // namespace howdah::backend
