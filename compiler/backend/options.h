// What decides the machine code, besides the IR.
#pragma once

#include "compiler/backend/target.h"

namespace howdah::backend {

enum class Optimization : uint8_t { O0, O2 };

/// Listings use LLVM's line numbers for instruction ids, so one module cannot serve both ends.
enum class Purpose : uint8_t { Object, Listing };

struct CodeOptions {
    Optimization optimization = Optimization::O2;
    Target target = hostTarget;
    bool heapDebug = false;
    bool trace = false;     ///< The program records heap events. It implies `heapDebug`.
    bool debugInfo = false; ///< `-g`: line tables for a debugger.

    // For listings only.
    AssemblySyntax syntax = AssemblySyntax::Intel;
    bool showDirectives = false;

    /// A trace records every write, so a traced build leaves them all to the runtime.
    bool hasFastPaths() const { return optimization == Optimization::O2 && !trace; }
    bool operator==(const CodeOptions&) const = default;
};

} // namespace howdah::backend
