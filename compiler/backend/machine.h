// LLVM's target machine, its optimizer and its code generator.
#pragma once

#include "compiler/backend/options.h"

#include <array>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace howdah::backend {

class Machine {
public:
    Machine(const CodeOptions& options, Purpose purpose);
    ~Machine();

    /// Sets the triple and the data layout.
    void prepare(llvm::Module& module) const;
    void optimize(llvm::Module& module) const;
    std::string generate(llvm::Module& module) const;

private:
    std::unique_ptr<llvm::TargetMachine> machine;
    Purpose purpose;
};

/// A machine takes a millisecond to set up and serves one thread at a time.
class MachinePool {
public:
    using Loan = std::unique_ptr<Machine, std::function<void(Machine*)>>;

    MachinePool(const CodeOptions& options, Purpose purpose) : options(options), purpose(purpose) {}

    Loan borrow(Optimization level);

private:
    CodeOptions options;
    Purpose purpose;
    std::mutex mutex;
    std::array<std::vector<std::unique_ptr<Machine>>, 2> idle; ///< By level.
};

} // namespace howdah::backend
