// File access for the search for a program's files.
#include "compiler/project/files.h"

#include "compiler/project/file_access.h"
#include "compiler/project/mentions.h"
#include "compiler/syntax/limits.h"

#include <algorithm>

namespace howdah::project {

namespace fs = std::filesystem;

std::optional<std::string> readFile(const fs::path& path) {
    // Well above the parser's limit, so that it can refuse a file that is too large by name.
    constexpr size_t maximumBytes = 8 * syntax::maximumSourceBytes;
    std::error_code error;
    std::string contents;
    if (!fs::is_regular_file(path, error) || !readFile(path, maximumBytes, contents).empty()) {
        return std::nullopt;
    }
    return contents;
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
