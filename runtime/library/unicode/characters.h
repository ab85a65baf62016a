// Text as the mbstring functions see it: Unicode's encodings and a few of single bytes.
#pragma once

#include "runtime/library/builtin.h"
#include "runtime/library/encoding/utf8.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace howdah::runtime {

enum class Encoding : uint8_t {
    Utf8,
    Ascii,
    Latin1,
    Bytes,
    Windows,
    Utf16,
    Utf16Be,
    Utf16Le,
    Utf32,
    Utf32Be,
    Utf32Le
};

/// Whether even an ASCII character takes several bytes.
constexpr bool isWide(Encoding encoding) {
    return encoding >= Encoding::Utf16;
}

std::string_view nameOf(Encoding encoding);
std::optional<Encoding> findEncoding(std::string_view name);

/// The internal encoding for null. It throws for an encoding that is not supported.
Encoding encodingArgument(Arguments arguments, size_t index);

Character readCharacter(Encoding encoding, std::string_view text, size_t at);
bool canEncode(Encoding encoding, char32_t code);
/// The character is one that it can encode.
void appendCharacter(StringBuilder& text, Encoding encoding, char32_t code);

/// An invalid character is `invalidCharacter`.
std::u32string decodeCharacters(Encoding encoding, std::string_view text);
/// The result is owned, and has the substitute for each character that cannot be written.
String* encodeCharacters(Encoding encoding, std::u32string_view characters);

/// As the MB_CASE_* constants number them.
enum class LetterCase : uint8_t { Upper, Lower, Title, Fold };

/// A simple mapping never changes the number of characters.
std::u32string changeLetterCase(std::u32string_view characters, LetterCase target, bool isSimple);

/// The columns that a character takes: 1 or 2.
size_t widthOf(char32_t code);

} // namespace howdah::runtime
