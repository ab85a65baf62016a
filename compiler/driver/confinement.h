// Has the kernel keep a program from the network and from writing outside its folders.
#pragma once

#include "compiler/driver/files.h"

#include <string>
#include <vector>

namespace howdah::driver {

/// What this kernel cannot enforce, as a sentence; empty if it can enforce everything.
std::string confinementGap();

/// Prepared before a fork, and entered by the child.
class Confinement {
public:
    explicit Confinement(const std::vector<std::string>& writableFolders);

    /// It makes only system calls, and is false if a restriction that the kernel has was refused.
    bool enter() const;

private:
    Descriptor rules; ///< Landlock's; none where the kernel lacks it.
    bool canFilter;
};

} // namespace howdah::driver
