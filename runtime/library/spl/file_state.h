// The state of SplFileInfo and of its subclasses, which walk a directory or the lines of a file.
#pragma once

#include "runtime/library/builtin.h"
#include "runtime/library/files/csv.h"
#include "runtime/library/spl/support.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::runtime {

struct FileState {
    /// Drops trailing slashes, and notes where the directory ends.
    void setPathname(std::string_view path);
    std::string_view filename() const;

    void visitChildren(const ChildVisitor& visit) const {
        for (const ValueHandle* part : {&stream, &line, &record}) {
            visitValue(visit, part->get());
        }
    }

    bool isConstructed = false;
    std::string pathname;
    std::string directory;
    Class* infoClass = builtinClass("SplFileInfo");
    Class* fileClass = nullptr; ///< Null for SplFileObject.
    int64_t flags = 0;
    int64_t index = 0; ///< The number of the entry or line.

    // For the directory iterators
    std::vector<std::string> names;
    std::string subPath;
    std::string pattern; ///< In a GlobIterator, whose names are whole paths.

    // For SplFileObject
    ValueHandle stream;
    ValueHandle line;
    ValueHandle record;
    int64_t longestLine = 0;
    Dialect dialect;
    bool hasOwnDialect = false;
};

/// The state of `$this`. It throws if no constructor has run.
FileState& fileState(Arguments arguments);

/// An instance of SplFileInfo or a subclass, whose own info class is that of `origin`.
Object* newFileInfo(std::string_view path, Class* type, const FileState& origin);

} // namespace howdah::runtime
