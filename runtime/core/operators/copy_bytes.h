// Copies text that is usually short, without a call.
#pragma once

#include <cstring>
#include <string_view>

namespace howdah::runtime {

constexpr size_t longestInlineCopy = 32;

/// Gives the end of the copy. A short text goes as two pieces that may overlap.
inline char* copyBytes(char* target, std::string_view bytes) {
    const char* source = bytes.data();
    const size_t size = bytes.size();
    if (size > longestInlineCopy) {
        std::memcpy(target, source, size);
    } else if (size > 16) {
        std::memcpy(target, source, 16);
        std::memcpy(target + size - 16, source + size - 16, 16);
    } else if (size >= 8) {
        std::memcpy(target, source, 8);
        std::memcpy(target + size - 8, source + size - 8, 8);
    } else if (size >= 4) {
        std::memcpy(target, source, 4);
        std::memcpy(target + size - 4, source + size - 4, 4);
    } else if (size > 0) {
        target[0] = source[0];
        target[size / 2] = source[size / 2];
        target[size - 1] = source[size - 1];
    }
    return target + size;
}

} // namespace howdah::runtime
