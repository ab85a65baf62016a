// A compilation's diagnostics and verifier failures, in the one form that the window shows.
#pragma once

#include "compiler/ir/module.h"
#include "compiler/syntax/span.h"

#include <QString>
#include <vector>

namespace howdah::views {

class Snapshot;

struct Problem {
    bool isError = true;

    QString message;
    QString path;
    QString place;       ///< "line 7", with the name of an included file.
    syntax::Span span{}; ///< In the build's last attempt.
    uint32_t line = 0;
    uint32_t column = 0;
    /// In an IR document, the lines that run from the value's definition to the fault, in order.
    std::vector<uint32_t> pathLines;
};

/// Errors come before warnings.
std::vector<Problem> findProblems(const Snapshot& snapshot);

} // namespace howdah::views
