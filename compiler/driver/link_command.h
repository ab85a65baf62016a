// The linker's arguments for a compiled program.
#pragma once

#include "compiler/driver/build.h"

#include <string>
#include <vector>

namespace howdah::driver {

struct LinkCommand {
    std::vector<std::string> arguments;
    std::string error; ///< What is missing from the installation, as a sentence.
};

LinkCommand linkCommand(const std::vector<std::string>& objects, const std::string& output,
                        const backend::CodeOptions& options, Linkage linkage);

} // namespace howdah::driver
