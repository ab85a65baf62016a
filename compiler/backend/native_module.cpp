// Joins translation, LLVM's optimizer and its code generator.
#include "compiler/backend/native_module.h"

#include "compiler/backend/listing_reader.h"
#include "compiler/backend/machine.h"
#include "compiler/backend/translate/program.h"

#include <llvm/IR/AssemblyAnnotationWriter.h>
#include <llvm/IR/Instruction.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/FormattedStream.h>

namespace howdah::backend {
namespace {

class InstructionIdWriter : public llvm::AssemblyAnnotationWriter {
public:
    void emitInstructionAnnot(const llvm::Instruction* instruction,
                              llvm::formatted_raw_ostream& stream) override {
        const llvm::DebugLoc& location = instruction->getDebugLoc();
        stream << llvmIdMarker << (location ? location.getLine() : 0) << '\n';
    }
};

} // namespace

struct NativeModule::State {
    const ir::Module& source;
    CodeOptions options;
    Machine machine;
    llvm::LLVMContext context;
    llvm::Module module{"program", context};
    std::string error;
};

NativeModule::NativeModule(const ir::Module& module, const CodeOptions& options, Purpose purpose) {
    const bool isListing = purpose == Purpose::Listing;
    const auto output = isListing ? Machine::Output::Assembly : Machine::Output::Object;
    state.reset(new State{module, options, Machine(options, output)});
    state->options.heapDebug |= options.trace;
    state->context.setDiscardValueNames(!isListing);
    state->machine.prepare(state->module);
    state->error = translateProgram(module, state->options, purpose, state->module);

    // LLVM crashes on invalid input, and IR that people wrote may reach what lowering never does.
    std::string complaint;
    llvm::raw_string_ostream stream(complaint);
    if (state->error.empty() && (module.isParsed || isListing) &&
        llvm::verifyModule(state->module, &stream)) {
        state->error = "LLVM refuses the code for this IR: " + complaint;
    }
}

NativeModule::~NativeModule() = default;

const std::string& NativeModule::error() const {
    return state->error;
}

void NativeModule::optimize() {
    if (state->options.optimization == Optimization::O2) {
        state->machine.optimize(state->module);
    }
}

Listing NativeModule::listLlvm() const {
    std::string text;
    llvm::raw_string_ostream stream(text);
    InstructionIdWriter writer;
    state->module.print(stream, &writer);
    return readLlvmListing(text, state->source, state->options);
}

Listing NativeModule::listAssembly() {
    return readAssemblyListing(state->machine.generate(state->module), state->source,
                               state->options);
}

std::string NativeModule::generateObject() {
    return state->machine.generate(state->module);
}

} // namespace howdah::backend
