// The builtins whose fast paths only compute a value, and need no frame.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace howdah::backend {

struct InlineBuiltin {
    enum class Kind : uint8_t {
        Minimum,
        Maximum,
        Magnitude,
        Quotient,
        Power,
        Round,
        Remainder,
        Library, ///< PHP gives the C library's result, and cannot warn.
        Count,
        Length,
        CodeOfByte,
        ByteOfCode,
        ByteTest,
    };

    std::string_view name;
    Kind kind;
    size_t arity; ///< The minimum and the maximum also take more.
    /// For a test of a byte: the first and the last byte of each range.
    std::string_view ranges;
};

/// Null if a call with this many arguments has no such path.
const InlineBuiltin* findInlineBuiltin(std::string_view name, size_t argumentCount);

} // namespace howdah::backend
