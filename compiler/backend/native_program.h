// A program on its way to machine code: the back end's interface, which shows nothing of LLVM.
#pragma once

#include "compiler/backend/native_module.h"
#include "compiler/backend/plan/unit.h"

#include <functional>
#include <span>

namespace howdah::backend {

/// Several threads may translate and compile its units at once.
class NativeProgram {
public:
    /// The IR must be well formed and outlive this object, which must outlive its modules. Once
    /// `isCancelled` has said so, LLVM skips what it can, and what it gives must not be kept.
    NativeProgram(const ir::Module& module, const CodeOptions& options, Purpose purpose,
                  std::function<bool()> isCancelled);
    ~NativeProgram();

    std::span<const Unit> units() const;
    std::unique_ptr<NativeModule> translate(const Unit& unit);
    /// The data that the units translated so far need, and `main`.
    std::unique_ptr<NativeModule> translateData();

private:
    std::unique_ptr<SharedState> shared;
};

} // namespace howdah::backend
