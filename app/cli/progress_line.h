// The line on a terminal that says how far a long build has come.
#pragma once

#include "compiler/driver/progress.h"

namespace howdah::cli {

/// Empty unless stderr is a terminal. It shows nothing in the first half second of the first
/// callback's life, and takes the line away when linking starts.
driver::ProgressCallback terminalProgress();

/// Call it before printing anything else.
void clearProgress();

} // namespace howdah::cli
