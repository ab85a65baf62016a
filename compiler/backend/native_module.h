// One LLVM module of a program: a unit, some loops of a huge function, or the program's data.
#pragma once

#include "compiler/backend/listing.h"
#include "compiler/backend/options.h"

#include <memory>
#include <string>
#include <vector>

namespace howdah::backend {

struct ModuleState;
struct SharedState;

/// Each has an LLVM context of its own, so several may be in use on different threads.
class NativeModule {
public:
    explicit NativeModule(std::unique_ptr<ModuleState> state);
    ~NativeModule();

    /// Why the module cannot be compiled, or an empty string. If it says so, call nothing else.
    const std::string& error() const;

    /// For a unit with `Effort::Loops`: moves the loops into modules of their own. It may set
    /// `error`.
    std::vector<std::unique_ptr<NativeModule>> takeLoops();

    /// Modules with the same key give the same text and the same object file, in one build of
    /// Howdah. Ask for it before optimizing.
    std::string key();

    /// Whether `optimize` does anything.
    bool optimizes() const;
    void optimize();
    std::string printLlvm();
    /// An object file, or for a listing the assembly. It uses the module up, so call it last.
    std::string generate();

    /// These read what a module with this one's key printed or generated.
    Listing readLlvm(std::string_view text) const;
    Listing readAssembly(std::string_view text) const;

private:
    std::unique_ptr<ModuleState> state;
};

} // namespace howdah::backend
