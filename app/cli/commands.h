// Carries out the commands of `howdahc`.
#pragma once

#include "app/cli/request.h"

namespace howdah::cli {

/// Gives the exit status. `run` does not return once the program has started.
int execute(const Request& request);

} // namespace howdah::cli
