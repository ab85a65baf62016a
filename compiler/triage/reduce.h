// Shrinks a PHP program on its syntax tree while it keeps a property, such as a finding.
#pragma once

#include "compiler/driver/cancellation.h"

#include <cstddef>
#include <functional>
#include <string>

namespace howdah::triage {

struct ReduceProgress {
    size_t attempts = 0;      ///< Calls of the predicate so far.
    size_t originalLines = 0; ///< Lines that are not blank, here and below.
    size_t lines = 0;
};

struct ReduceOptions {
    /// Whether a candidate still has the property. It sees only programs that compile, and each
    /// once. What remains of the original is on its original line, so lines can be compared.
    std::function<bool(const std::string&)> isInteresting;
    /// Optional; called after each attempt, on the thread that calls the predicate.
    std::function<void(const ReduceProgress&)> onProgress;
};

struct Reduction {
    /// The smallest program found, with its white space tidied; the original if there is an error.
    std::string text;
    ReduceProgress progress;
    bool wasCancelled = false; ///< Then `text` is the smallest so far.
    std::string error;         ///< As a sentence.
};

/// Blocks until no single edit helps. The callbacks run on a thread with a large stack.
Reduction reduce(const std::string& program, const ReduceOptions& options,
                 const driver::Cancellation& cancellation = {});

} // namespace howdah::triage
