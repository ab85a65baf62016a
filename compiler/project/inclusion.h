// Why each of a program's files is compiled in, and the texts that stand in for files on disk.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace howdah::project {

/// By real path. The file need not exist.
using FileTexts = std::map<std::string, std::string>;

/// The first rule that led to a file.
struct Inclusion {
    enum class Rule : uint8_t {
        MainScript,
        KnownPath,     ///< The file `by` includes it.
        Mentioned,     ///< The file `by` has a computed include, and mentions it.
        CalledLike,    ///< It lies below a computed path, and is called like the name `detail`.
        ComposerOwn,   ///< One of the project's own classes, or a file that Composer always loads.
        ComposerClass, ///< Composer's rules lead to it from the name `detail`.
        IncludeFolder, ///< It lies below the folder `detail`.
    };

    Rule rule = Rule::MainScript;
    uint32_t by = 0;
    std::string detail;
};

} // namespace howdah::project
