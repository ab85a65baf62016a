// A private temporary folder that is removed with its contents when its owner goes.
#pragma once

#include <string>
#include <string_view>

namespace howdah::driver {

class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    /// Why the folder could not be made, as a sentence; empty if it exists.
    const std::string& error() const { return failure; }
    const std::string& path() const { return folder; }
    std::string pathOf(std::string_view name) const { return folder + "/" + std::string(name); }

private:
    std::string folder;
    std::string failure;
};

} // namespace howdah::driver
