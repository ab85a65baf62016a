// The parts of a native program and its modules that the interface hides.
#pragma once

#include "compiler/backend/machine.h"
#include "compiler/backend/native_module.h"
#include "compiler/backend/plan/plan.h"

#include <functional>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/OptBisect.h>
#include <mutex>

namespace howdah::backend {

struct SharedState {
    const Plan plan;
    const std::function<bool()> isCancelled;
    MachinePool machines{plan.options, plan.purpose};
    std::mutex demandsMutex;
    Demands demands;
};

/// LLVM asks its gate before each optional pass on each function.
class CancellationGate : public llvm::OptPassGate {
public:
    explicit CancellationGate(const SharedState& shared) : shared(shared) {}

    bool isEnabled() const override { return true; }
    bool shouldRunPass(llvm::StringRef /*pass*/, llvm::StringRef /*code*/) override {
        return !shared.isCancelled();
    }

private:
    const SharedState& shared;
};

struct ModuleState {
    ModuleState(SharedState& shared, Optimization level);

    /// Makes an empty module for the target.
    void start();
    /// Sets `error` if LLVM would refuse this module or one made from it. A build of PHP skips it.
    void verify(const llvm::Module& code);

    SharedState& shared;
    Optimization level;
    CancellationGate gate{shared};
    llvm::LLVMContext context;
    /// Null while it is only in `bitcode`.
    std::unique_ptr<llvm::Module> module;
    /// The module as it was translated, once that has been needed.
    std::string bitcode;
    std::shared_ptr<const std::vector<ir::InstructionId>> lineIds;
    std::string error;
};

} // namespace howdah::backend
