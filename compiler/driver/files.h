// The file access that the driver shares with the search for a program's files.
#pragma once

#include "compiler/project/file_access.h"

namespace howdah::driver {

using project::describeError;
using project::Descriptor;
using project::readFile;
using project::writeFile;

} // namespace howdah::driver
