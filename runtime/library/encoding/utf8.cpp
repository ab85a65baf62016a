// Reading and writing UTF-8, and converting it to and from Latin-1.
#include "runtime/library/encoding/utf8.h"

#include "runtime/library/builtin.h"

#include <array>
#include <bit>

namespace howdah::runtime {
namespace {

/// By the length of the sequence.
constexpr std::array<char32_t, 5> leastCharacter = {0, 0, 0x80, 0x800, 0x10000};

bool startsSequence(uint8_t byte) {
    return byte >= 0xc2 && byte <= 0xf4;
}

} // namespace

Character readUtf8(std::string_view text, size_t at) {
    const auto lead = static_cast<uint8_t>(text[at]);
    if (!startsSequence(lead)) {
        return {lead < 0x80 ? lead : invalidCharacter, 1};
    }
    const auto length = static_cast<size_t>(std::countl_one(lead));
    char32_t code = lead & (0x7f >> length);
    bool isValid = true;
    for (size_t index = 1; index < length; ++index) {
        const uint8_t byte = at + index < text.size() ? text[at + index] : 0;
        if (byte < 0x80 || startsSequence(byte)) {
            return {invalidCharacter, index};
        }
        isValid = isValid && byte < 0xc0;
        code = code << 6 | (byte & 0x3f);
    }
    isValid =
        isValid && code >= leastCharacter[length] && code <= lastCharacter && !isSurrogate(code);
    return {isValid ? code : invalidCharacter, length};
}

void appendUtf8(StringBuilder& text, char32_t code) {
    if (code < 0x80) {
        return text.append(static_cast<char>(code));
    }
    size_t length = 4;
    while (code < leastCharacter[length]) {
        --length;
    }
    char* bytes = text.extend(length);
    for (size_t index = length - 1; index > 0; --index, code >>= 6) {
        bytes[index] = static_cast<char>(0x80 | (code & 0x3f));
    }
    bytes[0] = static_cast<char>(0xff00 >> length | code);
}

HOWDAH_FUNCTION(utf8_encode, R"(#[Deprecated(since: "8.2",
    message: "visit the php.net documentation for various alternatives")]
    (string $string): string)") {
    StringBuilder text;
    for (const char byte : arguments.text(0)) {
        appendUtf8(text, static_cast<uint8_t>(byte));
    }
    return text.take();
}

HOWDAH_FUNCTION(utf8_decode, R"(#[Deprecated(since: "8.2",
    message: "visit the php.net documentation for various alternatives")]
    (string $string): string)") {
    StringBuilder text;
    for (size_t at = 0; at < arguments.text(0).size();) {
        const auto [code, length] = readUtf8(arguments.text(0), at);
        text.append(code <= 0xff ? static_cast<char>(code) : '?');
        at += length;
    }
    return text.take();
}

} // namespace howdah::runtime
