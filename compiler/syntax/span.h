// A range of bytes in one of a program's source files.
#pragma once

#include <cstdint>

namespace howdah::syntax {

struct Span {
    uint32_t file = 0; // Indexes a SourceSet.
    uint32_t begin = 0;
    uint32_t end = 0; // One past the last byte.

    bool empty() const { return begin == end; }
    uint32_t size() const { return end - begin; }
    bool contains(uint32_t offset) const { return begin <= offset && offset < end; }
    bool contains(Span other) const {
        return file == other.file && begin <= other.begin && other.end <= end;
    }
    bool operator==(const Span&) const = default;
};

} // namespace howdah::syntax
