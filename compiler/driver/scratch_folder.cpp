// Makes and removes the folder, below $TMPDIR or /tmp.
#include "compiler/driver/scratch_folder.h"

#include "compiler/driver/files.h"

#include <cerrno>
#include <cstdlib>
#include <filesystem>

namespace howdah::driver {

ScratchFolder::ScratchFolder() {
    const char* chosen = std::getenv("TMPDIR");
    const std::string parent = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
    std::string pattern = std::filesystem::absolute(parent) / "howdah-XXXXXX";
    if (mkdtemp(pattern.data()) != nullptr) {
        folder = std::move(pattern);
    } else {
        failure = "Cannot make a scratch folder in " + parent + ": " + describeError(errno) + ".";
    }
}

ScratchFolder::~ScratchFolder() {
    if (!folder.empty()) {
        std::error_code ignored;
        std::filesystem::remove_all(folder, ignored);
    }
}

} // namespace howdah::driver
