// Comma-separated values, in PHP's dialect.
#pragma once

#include "runtime/library/builtin.h"
#include "runtime/library/files/stream.h"

#include <cstddef>
#include <optional>
#include <string_view>

namespace howdah::runtime {

struct Dialect {
    char separator = ',';
    char enclosure = '"';
    /// It keeps the next byte from closing the field, and stays in the field itself.
    std::optional<char> escape = '\\';
};

/// The separator, enclosure and escape are three arguments in a row. `usual` supplies those that
/// were left out.
Dialect dialectArguments(Arguments arguments, size_t first, Dialect usual = {},
                         bool mayOmitEscape = false);

/// An enclosed field may go on in further lines of the stream, which may be null.
ArrayHandle readRecord(const Dialect& dialect, std::string_view firstLine, Stream* stream);

StringHandle formatRecord(const Dialect& dialect, const Array* fields, std::string_view lineEnd);

} // namespace howdah::runtime
