// Reads and writes comma-separated values, in PHP's dialect.
#include "runtime/library/files/csv.h"

#include "runtime/core/arrays/array.h"
#include "runtime/core/operators/convert.h"
#include "runtime/library/files/opening.h"

#include <cctype>
#include <optional>
#include <string>

namespace howdah::runtime {
namespace {

std::string_view withoutLineEnd(std::string_view line) {
    if (line.ends_with('\n')) {
        line.remove_suffix(1);
    }
    return line.ends_with('\r') ? line.substr(0, line.size() - 1) : line;
}

/// Parses one record. An enclosed field may go on in further lines of the stream, if there is one.
class RecordReader {
public:
    RecordReader(Dialect dialect, std::string_view firstLine, Stream* stream)
        : dialect(dialect), stream(stream) {
        startLine(firstLine);
    }

    ArrayHandle read() {
        ArrayHandle fields = adopt(newList());
        if (rest.empty()) {
            arrayAppend(fields.get(), nullValue());
            return fields;
        }
        for (;; rest.remove_prefix(1)) {
            arrayAppend(fields.get(), readField());
            if (rest.empty()) {
                return fields;
            }
        }
    }

private:
    void startLine(std::string_view line) {
        rest = withoutLineEnd(line);
        lineEnd = line.substr(rest.size());
    }

    bool skipOpeningEnclosure() {
        size_t start = 0;
        while (start < rest.size() && rest[start] != dialect.separator &&
               std::isspace(static_cast<unsigned char>(rest[start])) != 0) {
            ++start;
        }
        if (start == rest.size() || rest[start] != dialect.enclosure) {
            return false;
        }
        rest.remove_prefix(start + 1);
        return true;
    }

    std::string_view takeUntilSeparator() {
        const std::string_view text = rest.substr(0, rest.find(dialect.separator));
        rest.remove_prefix(text.size());
        return text;
    }

    /// Copies up to the closing enclosure, and tells whether this line had one.
    bool copyEnclosed(StringBuilder& field) {
        while (!rest.empty()) {
            const char byte = rest.front();
            rest.remove_prefix(1);
            if (byte == dialect.enclosure && !rest.starts_with(byte)) {
                return true;
            }
            field.append(byte);
            if (byte == dialect.enclosure) {
                rest.remove_prefix(1);
            } else if (byte == dialect.escape && !rest.empty()) {
                field.append(rest.front());
                rest.remove_prefix(1);
            }
        }
        return false;
    }

    Value readField() {
        if (!skipOpeningEnclosure()) {
            return newStringValue(withoutLineEnd(takeUntilSeparator()));
        }
        StringBuilder field;
        while (!copyEnclosed(field)) {
            field.append(lineEnd);
            nextLine.truncate(0);
            if (stream == nullptr || !stream->readLine(nextLine)) {
                break;
            }
            startLine(nextLine.view());
        }
        field.append(takeUntilSeparator());
        return field.takeValue();
    }

    Dialect dialect;
    Stream* stream;
    StringBuilder nextLine;
    std::string_view rest;
    std::string_view lineEnd;
};

void appendField(StringBuilder& record, std::string_view field, const Dialect& dialect) {
    const std::string special =
        joined(" \t\r\n", dialect.separator, dialect.enclosure, dialect.escape.value_or(' '));
    if (field.find_first_of(special) == std::string_view::npos) {
        record.append(field);
        return;
    }
    record.append(dialect.enclosure);
    bool isEscaped = false;
    for (const char byte : field) {
        if (byte == dialect.enclosure && byte != dialect.escape && !isEscaped) {
            record.append(byte);
        }
        isEscaped = byte == dialect.escape;
        record.append(byte);
    }
    record.append(dialect.enclosure);
}

} // namespace

Dialect dialectArguments(Arguments arguments, size_t first, Dialect usual, bool mayOmitEscape) {
    for (const size_t index : {first, first + 1}) {
        if (arguments.text(index).size() != 1) {
            arguments.failValue(index, "must be a single character");
        }
    }
    const std::string_view escape = arguments.text(first + 2);
    if (escape.size() > 1) {
        arguments.failValue(first + 2, "must be empty or a single character");
    }
    if (arguments.count() > first) {
        usual.separator = arguments.text(first).front();
    }
    if (arguments.count() > first + 1) {
        usual.enclosure = arguments.text(first + 1).front();
    }
    if (arguments.count() > first + 2) {
        usual.escape = escape.empty() ? std::nullopt : std::optional(escape.front());
    } else if (!mayOmitEscape) {
        arguments.deprecate(
            "the $escape parameter must be provided as its default value will change");
    }
    return usual;
}

ArrayHandle readRecord(const Dialect& dialect, std::string_view firstLine, Stream* stream) {
    return RecordReader(dialect, firstLine, stream).read();
}

StringHandle formatRecord(const Dialect& dialect, const Array* fields, std::string_view lineEnd) {
    StringBuilder record;
    bool isFirst = true;
    for (const auto [key, field] : entriesOf(fields)) {
        if (!std::exchange(isFirst, false)) {
            record.append(dialect.separator);
        }
        appendField(record, view(adopt(toString(field))), dialect);
    }
    record.append(lineEnd);
    return adopt(record.take());
}

HOWDAH_FUNCTION(str_getcsv, R"((string $string, string $separator = ",", string $enclosure = "\"",
    string $escape = "\\"): array)") {
    return readRecord(dialectArguments(arguments, 1), arguments.text(0), nullptr);
}

HOWDAH_FUNCTION(fgetcsv, R"(($stream, ?int $length = null, string $separator = ",",
    string $enclosure = "\"", string $escape = "\\"): array|false)") {
    streamArgument(arguments);
    const Dialect dialect = dialectArguments(arguments, 2);
    const int64_t length = arguments.optionalInteger(1).value_or(0);
    if (length < 0) {
        arguments.failValue(1, "must be between 0 and ", INT64_MAX - 1);
    }
    Stream& stream = streamArgument(arguments);
    StringBuilder line;
    if (!stream.readLine(line, length != 0 ? static_cast<size_t>(length) : Stream::unlimited)) {
        return false;
    }
    return readRecord(dialect, line.view(), &stream);
}

HOWDAH_FUNCTION(fputcsv, R"(($stream, array $fields, string $separator = ",",
    string $enclosure = "\"", string $escape = "\\", string $eol = "\n"): int|false)") {
    streamArgument(arguments);
    const Dialect dialect = dialectArguments(arguments, 2);
    const StringHandle record = formatRecord(dialect, arguments.array(1), arguments.text(5));
    const std::optional<size_t> written = streamArgument(arguments).write(view(record));
    return written ? Result(*written) : Result(false);
}

} // namespace howdah::runtime
