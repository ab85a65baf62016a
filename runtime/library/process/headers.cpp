// HTTP headers and the connection, as PHP's command line has them: it keeps only the response code.
#include "runtime/core/arrays/array.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/operators/numbers.h"
#include "runtime/core/process/output_buffers.h"
#include "runtime/library/builtin.h"

#include <algorithm>
#include <string>

namespace howdah::runtime {
namespace {

int64_t responseCode = 0;

std::string describeOutputStart() {
    const SourceLocation start = *outputStart();
    return joined("(output started at ", start.file != nullptr ? view(start.file) : "Unknown", ':',
                  start.line, ')');
}

bool mayChangeHeaders() {
    if (outputStart()) {
        warn("Cannot modify header information - headers already sent by ", describeOutputStart());
    }
    return !outputStart();
}

void noteResponseCodeOf(std::string_view line) {
    constexpr int64_t created = 201;
    constexpr int64_t found = 302;
    if (sameName(line.substr(0, 5), "HTTP/")) {
        responseCode = stringToInt(line.substr(std::min(line.find(' '), line.size())));
        return;
    }
    const std::string_view name = line.substr(0, line.find(':'));
    if (sameName(name, "Location") && responseCode / 100 != 3 && responseCode != created) {
        responseCode = found;
    }
}

} // namespace

HOWDAH_CONSTANT(CONNECTION_NORMAL, "0")
HOWDAH_CONSTANT(CONNECTION_ABORTED, "1")
HOWDAH_CONSTANT(CONNECTION_TIMEOUT, "2")

HOWDAH_FUNCTION(header, "(string $header, bool $replace = true, int $response_code = 0): void") {
    std::string_view line = arguments.text(0);
    line = line.substr(0, line.find_last_not_of(" \t\n\r\v\f") + 1);
    if (!mayChangeHeaders() || line.empty()) {
        return {};
    }
    if (line.find_first_of("\r\n") != std::string_view::npos) {
        warn("Header may not contain more than a single header, new line detected");
    } else if (line.find('\0') != std::string_view::npos) {
        warn("Header may not contain NUL bytes");
    } else {
        noteResponseCodeOf(line);
        responseCode = arguments.integer(2) != 0 ? arguments.integer(2) : responseCode;
    }
    return {};
}

HOWDAH_FUNCTION(header_remove, "(?string $name = null): void") {
    mayChangeHeaders();
    return {};
}

HOWDAH_FUNCTION(headers_list, "(): array") {
    return emptyArray();
}

HOWDAH_FUNCTION(headers_sent, "(&$filename = null, &$line = null): bool") {
    const SourceLocation start = outputStart().value_or(SourceLocation());
    arguments.assign(1, intValue(start.line));
    arguments.assign(0, stringValue(start.file != nullptr ? start.file : emptyString()));
    return outputStart().has_value();
}

HOWDAH_FUNCTION(http_response_code, "(int $response_code = 0): int|bool") {
    const int64_t previous = responseCode;
    if (arguments.integer(0) == 0) {
        return previous != 0 ? Result(previous) : Result(false);
    }
    if (outputStart()) {
        arguments.warn("Cannot set response code - headers already sent ", describeOutputStart());
        return false;
    }
    responseCode = arguments.integer(0);
    return previous != 0 ? Result(previous) : Result(true);
}

// A script whose output is closed has ended, so the connection is always normal.
HOWDAH_FUNCTION(connection_status, "(): int") {
    return 0;
}

HOWDAH_ALIAS(connection_aborted, connection_status)

} // namespace howdah::runtime
