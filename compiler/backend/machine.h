// LLVM's target machine, its optimizer and its code generator.
#pragma once

#include "compiler/backend/options.h"

#include <memory>
#include <string>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace howdah::backend {

class Machine {
public:
    enum class Output : uint8_t { Object, Assembly };

    Machine(const CodeOptions& options, Output output);
    ~Machine();

    /// Sets the triple and the data layout.
    void prepare(llvm::Module& module) const;
    void optimize(llvm::Module& module) const;
    std::string generate(llvm::Module& module) const;

private:
    std::unique_ptr<llvm::TargetMachine> machine;
    Output output;
};

} // namespace howdah::backend
