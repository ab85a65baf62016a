// File access for the search for a program's files.
#include "compiler/project/files.h"

#include "compiler/project/mentions.h"

#include <algorithm>
#include <fstream>
#include <iterator>

namespace howdah::project {

namespace fs = std::filesystem;

std::optional<std::string> readFile(const fs::path& path) {
    std::error_code error;
    if (!fs::is_regular_file(path, error)) {
        return std::nullopt;
    }
    std::ifstream stream(path, std::ios::binary);
    if (!stream) {
        return std::nullopt;
    }
    return std::string(std::istreambuf_iterator<char>(stream), {});
}

std::vector<fs::path> phpFilesBelow(const fs::path& folder) {
    // A path's known part may be as short as a home folder.
    constexpr size_t mostEntries = 200'000;
    std::error_code error;
    if (!fs::is_directory(folder, error)) {
        return {folder};
    }
    std::vector<fs::path> files;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                           error);
    for (size_t seen = 0; !error && entry != end(entry) && seen < mostEntries; ++seen) {
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (hasPhpExtension(entry->path().native())) {
            files.push_back(entry->path());
        }
        entry.increment(error);
    }
    std::ranges::sort(files);
    return files;
}

} // namespace howdah::project
