// Bytes as printable text: hexadecimal, Base64, uuencoding and quoted-printable.
#include "runtime/library/encoding/hex.h"
#include "runtime/library/strings/pieces.h"

namespace howdah::runtime {
namespace {

constexpr std::string_view base64Digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::string_view uuDigits =
    R"(`!"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_)";
constexpr size_t uuLineBytes = 45;
constexpr size_t longestQuotedLine = 75;

/// By byte: its worth as a Base64 digit, or -1.
constexpr std::array<int8_t, 256> base64Worths = [] {
    std::array<int8_t, 256> worths{};
    worths.fill(-1);
    for (size_t index = 0; index < base64Digits.size(); ++index) {
        worths[static_cast<uint8_t>(base64Digits[index])] = static_cast<int8_t>(index);
    }
    return worths;
}();

/// Writes four digits for each three bytes.
void appendSextets(StringBuilder& text, std::string_view bytes, std::string_view digits,
                   char padding) {
    for (size_t at = 0; at < bytes.size(); at += 3) {
        uint32_t bits = 0;
        for (size_t index = 0; index < 3; ++index) {
            bits = bits << 8 | static_cast<uint8_t>(ascii::at(bytes, at + index));
        }
        char* group = text.extend(4);
        for (size_t index = 0; index < 4; ++index) {
            group[index] =
                at + index <= bytes.size() ? digits[bits >> (18 - 6 * index) & 63] : padding;
        }
    }
}

/// Collects digits of six bits into bytes.
struct SextetReader {
    StringBuilder bytes;
    uint32_t bits = 0;
    size_t count = 0;

    void add(uint32_t sextet) {
        bits = bits << 6 | sextet;
        if (const size_t place = count++ % 4; place > 0) {
            bytes.append(static_cast<char>(bits >> (6 - 2 * place)));
        }
    }
};

/// The room that an escaped byte needs on its line: a UTF-8 sequence is not split.
size_t roomForEscape(uint8_t byte) {
    if (byte < 0x80 || byte > 0xf4) {
        return byte < 0x80 ? 3 : 0;
    }
    return byte < 0xe0 ? 6 : (byte < 0xf0 ? 9 : 12);
}

} // namespace

HOWDAH_FUNCTION(bin2hex, "pure (string $string): string") {
    return toHex(arguments.text(0));
}

HOWDAH_FUNCTION(hex2bin, "(string $string): string|false") {
    const std::string_view text = arguments.text(0);
    if (text.size() % 2 != 0) {
        arguments.warn("Hexadecimal input string must have an even length");
        return false;
    }
    StringBuilder bytes(text.size() / 2);
    for (size_t at = 0; at < text.size(); at += 2) {
        const std::optional<char> byte = hexPairAt(text, at);
        if (!byte) {
            arguments.warn("Input string must be hexadecimal string");
            return false;
        }
        bytes.append(*byte);
    }
    return bytes.take();
}

HOWDAH_FUNCTION(base64_encode, "pure (string $string): string") {
    StringBuilder text((arguments.text(0).size() + 2) / 3 * 4);
    appendSextets(text, arguments.text(0), base64Digits, '=');
    return text.take();
}

HOWDAH_FUNCTION(base64_decode, "pure (string $string, bool $strict = false): string|false") {
    const bool isStrict = arguments.boolean(1);
    SextetReader reader;
    size_t padding = 0;
    for (const char digit : arguments.text(0)) {
        const int8_t worth = base64Worths[static_cast<uint8_t>(digit)];
        if (digit == '=') {
            ++padding;
        } else if (worth >= 0 && (!isStrict || padding == 0)) {
            reader.add(static_cast<uint32_t>(worth));
        } else if (isStrict && !ByteSet(" \t\r\n")(digit)) {
            return false;
        }
    }
    const bool isPaddedWrongly = padding > 2 || (padding > 0 && (reader.count + padding) % 4 != 0);
    if (isStrict && (reader.count % 4 == 1 || isPaddedWrongly)) {
        return false;
    }
    return reader.bytes.take();
}

HOWDAH_FUNCTION(convert_uuencode, "pure (string $string): string") {
    StringBuilder text;
    for (size_t at = 0; at < arguments.text(0).size(); at += uuLineBytes) {
        const std::string_view line = arguments.text(0).substr(at, uuLineBytes);
        text.append(uuDigits[line.size()]);
        appendSextets(text, line, uuDigits, '`');
        text.append('\n');
    }
    text.append("`\n");
    return text.take();
}

HOWDAH_FUNCTION(convert_uudecode, "(string $string): string|false") {
    const auto worthOf = [](char digit) {
        return static_cast<uint32_t>(digit - ' ') & 63;
    };
    std::string_view rest = arguments.text(0);
    SextetReader reader;
    for (size_t length = uuLineBytes; length >= uuLineBytes;) {
        length = worthOf(ascii::at(rest, 0));
        const size_t digits = (length + 2) / 3 * 4;
        if (digits >= rest.size()) {
            arguments.warn("Argument #1 ($data) is not a valid uuencoded string");
            return false;
        }
        const size_t end = reader.bytes.size() + length;
        for (const char digit : rest.substr(1, digits)) {
            reader.add(worthOf(digit));
        }
        reader.bytes.truncate(end);
        rest.remove_prefix(std::min(digits + 2, rest.size()));
        length = rest.empty() ? 0 : length;
    }
    return reader.bytes.take();
}

HOWDAH_FUNCTION(quoted_printable_encode, "pure (string $string): string") {
    const std::string_view bytes = arguments.text(0);
    StringBuilder text(bytes.size());
    size_t column = 0;
    for (size_t at = 0; at < bytes.size(); ++at) {
        if (bytes.substr(at, 2) == "\r\n") {
            text.append(bytes.substr(at++, 2));
            column = 0;
            continue;
        }
        const bool isEscaped =
            !ascii::isPrintable(bytes[at]) || bytes[at] == '=' || bytes.substr(at, 2) == " \r";
        const size_t room = isEscaped ? roomForEscape(bytes[at]) : 1;
        if (room > 0 && column + room > longestQuotedLine) {
            text.append("=\r\n");
            column = 0;
        }
        column += isEscaped ? 3 : 1;
        text.append(isEscaped ? '=' : bytes[at]);
        if (isEscaped) {
            appendHex(text, bytes[at], ascii::upperDigits);
        }
    }
    return text.take();
}

HOWDAH_FUNCTION(quoted_printable_decode, "pure (string $string): string") {
    const std::string_view text = bytesOf(arguments.string(0));
    StringBuilder bytes(text.size());
    for (size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '=') {
            bytes.append(text[at]);
        } else if (const std::optional<char> byte = hexPairAt(text, at + 1)) {
            bytes.append(*byte);
            at += 2;
        } else if (const size_t end = ascii::skip(text, at + 1, ByteSet(" \t"));
                   end == text.size() || text[end] == '\r' || text[end] == '\n') {
            at = end + (text.substr(end, 2) == "\r\n" ? 1 : 0);
        } else {
            bytes.append('=');
        }
    }
    return bytes.take();
}

} // namespace howdah::runtime
