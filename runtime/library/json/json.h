// The JSON encoder and decoder, with the flags and errors that they share.
#pragma once

#include "runtime/core/values/handles.h"
#include "runtime/core/values/string.h"

#include <cstdint>
#include <string_view>

namespace howdah::runtime {

namespace json_flag {
constexpr int64_t hexTag = 1;
constexpr int64_t hexAmpersand = 2;
constexpr int64_t hexApostrophe = 4;
constexpr int64_t hexQuote = 8;
constexpr int64_t forceObject = 16;
constexpr int64_t numericCheck = 32;
constexpr int64_t unescapedSlashes = 64;
constexpr int64_t prettyPrint = 128;
constexpr int64_t unescapedUnicode = 256;
constexpr int64_t partialOutput = 512;
constexpr int64_t preserveZeroFraction = 1024;
constexpr int64_t unescapedLineTerminators = 2048;
constexpr int64_t objectAsArray = 1;
constexpr int64_t bigIntAsString = 2;
constexpr int64_t ignoreInvalid = 1 << 20;
constexpr int64_t substituteInvalid = 1 << 21;
constexpr int64_t throwOnError = 1 << 22;
} // namespace json_flag

enum class JsonError : uint8_t {
    None,
    Depth,
    StateMismatch,
    ControlCharacter,
    Syntax,
    Utf8,
    Recursion,
    NotFinite,
    UnsupportedType,
    PropertyName,
    Utf16,
    NonBackedEnum,
};

/// The bytes that have a short escape, and the letters of those escapes.
constexpr std::string_view jsonEscapedBytes = "\"\\/\b\f\n\r\t";
constexpr std::string_view jsonEscapeLetters = "\"\\/bfnrt";

/// After an error the text is complete only with `partialOutput`.
JsonError encodeJson(StringBuilder& text, Value value, int64_t flags, int64_t maximumDepth);

JsonError decodeJson(std::string_view text, int64_t flags, int64_t maximumDepth,
                     ValueHandle& value);

} // namespace howdah::runtime
