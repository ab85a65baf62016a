// Sets LLVM up for each target, and holds its list of optimizations.
#include "compiler/backend/machine.h"

#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Target/TargetMachine.h>
#include <mutex>

namespace howdah::backend {
namespace {

/// Far shorter than LLVM's own -O2. Generated code is chains of tag tests, so the gain comes from
/// inlining, threading jumps and removing repeated loads; its loops have calls on their cold paths,
/// which leaves little for the loop optimizations.
constexpr const char* optimizationPipeline =
    "function(sroa,early-cse,simplifycfg),"
    "cgscc(inline,function(sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,jump-threading,"
    "simplifycfg,loop-mssa(loop-rotate,licm),gvn,sccp,correlated-propagation,jump-threading,"
    "instcombine<no-verify-fixpoint>,dse,adce,simplifycfg)),"
    "elim-avail-extern,globaldce";

void registerTargets() {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    LLVMInitializeAArch64TargetInfo();
    LLVMInitializeAArch64Target();
    LLVMInitializeAArch64TargetMC();
    LLVMInitializeAArch64AsmPrinter();
}

void setLlvmOption(llvm::StringRef name, llvm::StringRef value) {
    llvm::cl::Option* option = llvm::cl::getRegisteredOptions()[name];
    option->reset();
    option->addOccurrence(0, name, value);
}

const char* processorOf(Target target) {
    switch (target) {
    case Target::LinuxX64:
        return "x86-64";
    case Target::MacArm64:
        return "apple-m1";
    default:
        return "generic";
    }
}

} // namespace

Machine::Machine(const CodeOptions& options, Purpose purpose) : purpose(purpose) {
    static std::once_flag registered;
    std::call_once(registered, registerTargets);

    const std::string triple = llvm::Triple::normalize(info(options.target).triple);
    std::string error;
    const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, error);
    if (target == nullptr) {
        llvm::report_fatal_error(llvm::Twine(error));
    }

    llvm::TargetOptions settings;
    settings.MCOptions.AsmVerbose = purpose == Purpose::Listing;
    settings.AllowFPOpFusion = llvm::FPOpFusion::Strict; // PHP rounds after every operation.
    const bool optimizes = options.optimization == Optimization::O2;
    const auto level = optimizes ? llvm::CodeGenOptLevel::Default : llvm::CodeGenOptLevel::None;
    const auto model = options.target == Target::MacArm64 ? llvm::Reloc::PIC_ : llvm::Reloc::Static;

    // The syntax is a global of LLVM's that a machine reads while it is being made.
    static std::mutex syntaxMutex;
    const std::lock_guard lock(syntaxMutex);
    const bool isIntel = purpose == Purpose::Listing && options.syntax == AssemblySyntax::Intel;
    setLlvmOption("x86-asm-syntax", isIntel ? "intel" : "att");
    machine.reset(target->createTargetMachine(triple, processorOf(options.target), "", settings,
                                              model, std::nullopt, level));
}

Machine::~Machine() = default;

void Machine::prepare(llvm::Module& module) const {
    module.setTargetTriple(machine->getTargetTriple().str());
    module.setDataLayout(machine->createDataLayout());
}

void Machine::optimize(llvm::Module& module) const {
    LLVMPassBuilderOptionsRef settings = LLVMCreatePassBuilderOptions();
    auto* handle = reinterpret_cast<LLVMTargetMachineRef>(machine.get());
    llvm::cantFail(
        llvm::unwrap(LLVMRunPasses(llvm::wrap(&module), optimizationPipeline, handle, settings)));
    LLVMDisposePassBuilderOptions(settings);
}

std::string Machine::generate(llvm::Module& module) const {
    llvm::SmallString<0> bytes;
    llvm::raw_svector_ostream stream(bytes);
    {
        const auto type = purpose == Purpose::Object ? llvm::CodeGenFileType::ObjectFile
                                                     : llvm::CodeGenFileType::AssemblyFile;
        llvm::legacy::PassManager passes;
        machine->addPassesToEmitFile(passes, stream, nullptr, type);
        passes.run(module);
    }
    return std::string(bytes);
}

MachinePool::Loan MachinePool::borrow(Optimization level) {
    auto& machines = idle[static_cast<size_t>(level)];
    const auto giveBack = [this, &machines](Machine* machine) {
        const std::lock_guard lock(mutex);
        machines.emplace_back(machine);
    };
    const std::lock_guard lock(mutex);
    if (machines.empty()) {
        CodeOptions wanted = options;
        wanted.optimization = level;
        return {new Machine(wanted, purpose), giveBack};
    }
    Loan loan(machines.back().release(), giveBack);
    machines.pop_back();
    return loan;
}

} // namespace howdah::backend
