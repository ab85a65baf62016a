// The JSON functions, classes and constants.
#include "runtime/library/json/json.h"
#include "runtime/library/strings/pieces.h"

#include <limits>

namespace howdah::runtime {
namespace {

JsonError lastJsonError = JsonError::None;

std::string_view describeJsonError(JsonError error) {
    static constexpr auto messages = std::to_array<std::string_view>({
        "No error",
        "Maximum stack depth exceeded",
        "State mismatch (invalid or malformed JSON)",
        "Control character error, possibly incorrectly encoded",
        "Syntax error",
        "Malformed UTF-8 characters, possibly incorrectly encoded",
        "Recursion detected",
        "Inf and NaN cannot be JSON encoded",
        "Type is not supported",
        "The decoded property name is invalid",
        "Single unpaired UTF-16 surrogate in unicode escape",
        "Non-backed enums have no default serialization",
    });
    return messages[static_cast<size_t>(error)];
}

/// The exception is left in flight. A call that would throw leaves the last error alone even when
/// it succeeds.
void reportJsonOutcome(JsonError error, bool throws) {
    if (!throws) {
        lastJsonError = error;
    } else if (error != JsonError::None) {
        setException(
            newThrowable("JsonException", describeJsonError(error), static_cast<int64_t>(error)));
    }
}

ValueHandle decodeArgument(Arguments arguments, size_t depthIndex, int64_t flags) {
    constexpr int64_t deepest = std::numeric_limits<int32_t>::max();
    const bool throws = (flags & json_flag::throwOnError) != 0;
    reportJsonOutcome(JsonError::None, throws);
    if (!arguments.text(0).empty() && countArgument(arguments, depthIndex, 1) > deepest) {
        arguments.failValue(depthIndex, "must be less than ", deepest);
    }
    ValueHandle value;
    reportJsonOutcome(decodeJson(arguments.text(0), flags, arguments.integer(depthIndex), value),
                      throws);
    return value;
}

} // namespace

HOWDAH_CONSTANT(JSON_HEX_TAG, "1")
HOWDAH_CONSTANT(JSON_HEX_AMP, "2")
HOWDAH_CONSTANT(JSON_HEX_APOS, "4")
HOWDAH_CONSTANT(JSON_HEX_QUOT, "8")
HOWDAH_CONSTANT(JSON_FORCE_OBJECT, "16")
HOWDAH_CONSTANT(JSON_NUMERIC_CHECK, "32")
HOWDAH_CONSTANT(JSON_UNESCAPED_SLASHES, "64")
HOWDAH_CONSTANT(JSON_PRETTY_PRINT, "128")
HOWDAH_CONSTANT(JSON_UNESCAPED_UNICODE, "256")
HOWDAH_CONSTANT(JSON_PARTIAL_OUTPUT_ON_ERROR, "512")
HOWDAH_CONSTANT(JSON_PRESERVE_ZERO_FRACTION, "1024")
HOWDAH_CONSTANT(JSON_UNESCAPED_LINE_TERMINATORS, "2048")
HOWDAH_CONSTANT(JSON_OBJECT_AS_ARRAY, "1")
HOWDAH_CONSTANT(JSON_BIGINT_AS_STRING, "2")
HOWDAH_CONSTANT(JSON_INVALID_UTF8_IGNORE, "1048576")
HOWDAH_CONSTANT(JSON_INVALID_UTF8_SUBSTITUTE, "2097152")
HOWDAH_CONSTANT(JSON_THROW_ON_ERROR, "4194304")

HOWDAH_CONSTANT(JSON_ERROR_NONE, "0")
HOWDAH_CONSTANT(JSON_ERROR_DEPTH, "1")
HOWDAH_CONSTANT(JSON_ERROR_STATE_MISMATCH, "2")
HOWDAH_CONSTANT(JSON_ERROR_CTRL_CHAR, "3")
HOWDAH_CONSTANT(JSON_ERROR_SYNTAX, "4")
HOWDAH_CONSTANT(JSON_ERROR_UTF8, "5")
HOWDAH_CONSTANT(JSON_ERROR_RECURSION, "6")
HOWDAH_CONSTANT(JSON_ERROR_INF_OR_NAN, "7")
HOWDAH_CONSTANT(JSON_ERROR_UNSUPPORTED_TYPE, "8")
HOWDAH_CONSTANT(JSON_ERROR_INVALID_PROPERTY_NAME, "9")
HOWDAH_CONSTANT(JSON_ERROR_UTF16, "10")
HOWDAH_CONSTANT(JSON_ERROR_NON_BACKED_ENUM, "11")

HOWDAH_CLASS(JsonException, "class JsonException extends Exception {}")
HOWDAH_CLASS(JsonSerializable, "interface JsonSerializable {}")
HOWDAH_ABSTRACT_METHOD(JsonSerializable, jsonSerialize, "tentative (): mixed")

HOWDAH_FUNCTION(json_encode, "(mixed $value, int $flags = 0, int $depth = 512): string|false") {
    const int64_t flags = arguments.integer(1);
    const bool isPartial = (flags & json_flag::partialOutput) != 0;
    StringBuilder text;
    const JsonError error = encodeJson(text, arguments[0], flags, arguments.integer(2));
    reportJsonOutcome(error, (flags & json_flag::throwOnError) != 0 && !isPartial);
    return error == JsonError::None || isPartial ? Result(text.take()) : Result(false);
}

HOWDAH_FUNCTION(
    json_decode,
    "(string $json, ?bool $associative = null, int $depth = 512, int $flags = 0): mixed") {
    int64_t flags = arguments.integer(3);
    if (!arguments.isNull(1)) {
        flags &= ~json_flag::objectAsArray;
        flags |= arguments.boolean(1) ? json_flag::objectAsArray : 0;
    }
    return decodeArgument(arguments, 2, flags);
}

HOWDAH_FUNCTION(json_validate, "(string $json, int $depth = 512, int $flags = 0): bool") {
    if ((arguments.integer(2) & ~json_flag::ignoreInvalid) != 0) {
        arguments.failValue(2, "must be a valid flag (allowed flags: JSON_INVALID_UTF8_IGNORE)");
    }
    decodeArgument(arguments, 1, arguments.integer(2) | json_flag::objectAsArray);
    return lastJsonError == JsonError::None;
}

HOWDAH_FUNCTION(json_last_error, "(): int") {
    return static_cast<int64_t>(lastJsonError);
}

HOWDAH_FUNCTION(json_last_error_msg, "(): string") {
    return describeJsonError(lastJsonError);
}

} // namespace howdah::runtime
