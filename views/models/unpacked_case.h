// The files of a case while it is open.
#pragma once

#include "compiler/driver/scratch_folder.h"
#include "compiler/project/inclusion.h"

namespace howdah::views {

/// The program is compiled and run in `folder`, where it finds its files by relative paths.
struct UnpackedCase {
    driver::ScratchFolder folder;
    std::string root; ///< What `folder` was when the case was saved. It ends with a slash.
    /// The same sources below `root`, for the includes that give an absolute path.
    project::FileTexts originals;
};

} // namespace howdah::views
