// Chooses the cache, the threads and the progress display for a build.
#pragma once

#include "app/cli/request.h"
#include "compiler/driver/build.h"

namespace howdah::cli {

driver::BuildAids buildAids(const Request& request, const driver::Compilation& compilation);

} // namespace howdah::cli
