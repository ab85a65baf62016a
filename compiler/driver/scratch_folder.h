// A private temporary folder that is removed with its contents when its owner goes.
#pragma once

#include "compiler/driver/files.h"

#include <string>
#include <string_view>

namespace howdah::driver {

class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    /// Removes the folders of this user's processes that were killed.
    static void removeAbandoned();
    /// Removes this process's folders, for an exit that runs no destructors.
    static void removeOwn();

    /// Why the folder could not be made, as a sentence; empty if it exists.
    const std::string& error() const { return failure; }
    const std::string& path() const { return folder; }
    std::string pathOf(std::string_view name) const { return folder + "/" + std::string(name); }

private:
    std::string folder;
    std::string failure;
    Descriptor lock;
};

} // namespace howdah::driver
