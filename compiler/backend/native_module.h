// A program as an LLVM module: the back end's interface, which shows nothing of LLVM.
#pragma once

#include "compiler/backend/listing.h"
#include "compiler/backend/options.h"
#include "compiler/ir/module.h"

#include <memory>
#include <string>

namespace howdah::backend {

/// Listings use LLVM's line numbers for instruction ids, so one module cannot serve both ends.
enum class Purpose : uint8_t { Object, Listing };

/// Each has an LLVM context of its own, so several may be in use on different threads.
class NativeModule {
public:
    /// The IR must be well formed and outlive this object.
    NativeModule(const ir::Module& module, const CodeOptions& options, Purpose purpose);
    ~NativeModule();

    /// Why the module cannot be compiled, or an empty string. If it says so, call nothing else.
    const std::string& error() const;

    /// Does nothing at -O0.
    void optimize();
    Listing listLlvm() const;

    /// Code generation uses the module up: call only one of these, last.
    Listing listAssembly();
    std::string generateObject();

private:
    struct State;
    std::unique_ptr<State> state;
};

} // namespace howdah::backend
