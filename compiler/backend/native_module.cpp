// Takes a module through LLVM's optimizer and its code generator.
#include "compiler/backend/native_module.h"

#include "compiler/backend/digest.h"
#include "compiler/backend/divide/extraction.h"
#include "compiler/backend/divide/outlining.h"
#include "compiler/backend/listing_reader.h"
#include "compiler/backend/module_state.h"

#include <fmt/core.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/AssemblyAnnotationWriter.h>
#include <llvm/IR/Instruction.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/FormattedStream.h>

namespace howdah::backend {
namespace {

class DebugLineWriter : public llvm::AssemblyAnnotationWriter {
public:
    void emitInstructionAnnot(const llvm::Instruction* instruction,
                              llvm::formatted_raw_ostream& stream) override {
        const llvm::DebugLoc& location = instruction->getDebugLoc();
        stream << llvmLineMarker << (location ? location.getLine() : 0) << '\n';
    }
};

std::string bitcodeOf(const llvm::Module& module) {
    llvm::SmallString<0> bytes;
    llvm::BitcodeWriter writer(bytes);
    writer.writeModule(module);
    writer.writeStrtab();
    return std::string(bytes);
}

llvm::Module& moduleOf(ModuleState& state) {
    if (state.module == nullptr) {
        state.module = llvm::cantFail(llvm::parseBitcodeFile({state.bitcode, ""}, state.context));
    }
    return *state.module;
}

ListingSource listingSource(const ModuleState& state, std::string_view text) {
    return {text, *state.lineIds, state.shared.plan.symbols, state.shared.plan.options};
}

} // namespace

ModuleState::ModuleState(SharedState& shared, Optimization level) : shared(shared), level(level) {
    context.setDiscardValueNames(shared.plan.purpose != Purpose::Listing);
    if (level == Optimization::O2) {
        context.setOptPassGate(gate);
    }
}

void ModuleState::start() {
    module = std::make_unique<llvm::Module>("", context);
    shared.machines.borrow(level)->prepare(*module);
}

// LLVM crashes on invalid input, and IR that people wrote may reach what lowering never does.
void ModuleState::verify(const llvm::Module& code) {
    std::string complaint;
    llvm::raw_string_ostream stream(complaint);
    if (error.empty() && (shared.plan.source.isParsed || shared.plan.purpose == Purpose::Listing) &&
        llvm::verifyModule(code, &stream)) {
        error = "LLVM refuses the code for this IR: " + complaint;
    }
}

NativeModule::NativeModule(std::unique_ptr<ModuleState> state) : state(std::move(state)) {}

NativeModule::~NativeModule() = default;

const std::string& NativeModule::error() const {
    return state->error;
}

std::vector<std::unique_ptr<NativeModule>> NativeModule::takeLoops() {
    // Any other function with a body is a copy, there to be inlined.
    llvm::Function& function = *llvm::find_if(*state->module, [](const llvm::Function& candidate) {
        return candidate.hasExternalLinkage() && !candidate.isDeclaration();
    });
    std::vector<std::unique_ptr<NativeModule>> parts;
    extractFunctions(function, outlineLoops(function), [&](const llvm::Module& module) {
        state->verify(module);
        // Bitcode is the only way into another context, and so onto another thread.
        auto part = std::make_unique<ModuleState>(state->shared, Optimization::O2);
        part->bitcode = bitcodeOf(module);
        part->lineIds = state->lineIds;
        parts.push_back(std::make_unique<NativeModule>(std::move(part)));
    });
    state->verify(*state->module);
    return parts;
}

std::string NativeModule::key() {
    const Plan& plan = state->shared.plan;
    const std::string settings =
        fmt::format("{} {} {}", optimizes(), plan.purpose == Purpose::Listing,
                    plan.options.syntax == AssemblySyntax::Intel);
    return digest({settings, state->module ? bitcodeOf(*state->module) : state->bitcode});
}

bool NativeModule::optimizes() const {
    return state->level == Optimization::O2;
}

void NativeModule::optimize() {
    if (optimizes()) {
        state->shared.machines.borrow(state->level)->optimize(moduleOf(*state));
    }
}

std::string NativeModule::printLlvm() {
    std::string text;
    llvm::raw_string_ostream stream(text);
    DebugLineWriter writer;
    moduleOf(*state).print(stream, &writer);
    return text;
}

std::string NativeModule::generate() {
    llvm::Module& module = moduleOf(*state);
    if (!optimizes()) {
        for (llvm::Function* function : llvm::to_vector(llvm::make_pointer_range(module))) {
            cutIfHuge(*function);
        }
    }
    return state->shared.machines.borrow(state->level)->generate(module);
}

Listing NativeModule::readLlvm(std::string_view text) const {
    return readLlvmListing(listingSource(*state, text));
}

Listing NativeModule::readAssembly(std::string_view text) const {
    return readAssemblyListing(listingSource(*state, text));
}

} // namespace howdah::backend
