// Escaping with backslashes and quotes.
#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"

namespace howdah::runtime {
namespace {

constexpr std::string_view controlBytes = "\n\t\r\a\v\b\f";
constexpr std::string_view controlLetters = "ntravbf";

/// Puts a backslash before each member of the set; `appendEscaped` writes what follows it.
template <typename AppendEscaped>
String* addBackslashes(std::string_view bytes, const ByteSet& isEscaped,
                       AppendEscaped appendEscaped) {
    StringBuilder text(bytes.size());
    for (const char byte : bytes) {
        if (isEscaped(byte)) {
            text.append('\\');
            appendEscaped(text, byte);
        } else {
            text.append(byte);
        }
    }
    return text.take();
}

void appendAsItIs(StringBuilder& text, char byte) {
    text.append(byte == '\0' ? '0' : byte);
}

void appendAsInC(StringBuilder& text, char byte) {
    if (const size_t index = controlBytes.find(byte); index != notFound) {
        return text.append(controlLetters[index]);
    }
    if (ascii::isPrintable(byte)) {
        return text.append(byte);
    }
    for (const int shift : {6, 3, 0}) {
        text.append(ascii::lowerDigits[static_cast<uint8_t>(byte) >> shift & 7]);
    }
}

/// Reads what follows a backslash in C, from `at` on.
char readEscapeOfC(std::string_view text, size_t& at) {
    const bool isHex = text[at] == 'x' && ascii::isHexDigit(ascii::at(text, at + 1));
    const int base = isHex ? 16 : 8;
    const size_t end = at + 3;
    at += isHex ? 1 : 0;
    if (ascii::digitValue(text[at]) >= base) {
        const char letter = text[at++];
        const size_t index = controlLetters.find(letter);
        return index != notFound ? controlBytes[index] : letter;
    }
    int byte = 0;
    for (; at < end && ascii::digitValue(ascii::at(text, at)) < base; ++at) {
        byte = byte * base + ascii::digitValue(text[at]);
    }
    return static_cast<char>(byte);
}

std::string_view shellArgument(Arguments arguments) {
    if (arguments.text(0).find('\0') != notFound) {
        arguments.failValue(0, "must not contain any null bytes");
    }
    return arguments.text(0);
}

} // namespace

HOWDAH_FUNCTION(addslashes, "pure (string $string): string") {
    return addBackslashes(arguments.text(0), ByteSet({"'\"\\\0", 4}), appendAsItIs);
}

HOWDAH_FUNCTION(quotemeta, "pure (string $string): string") {
    return addBackslashes(arguments.text(0), ByteSet(".\\+*?[^$()]"), appendAsItIs);
}

HOWDAH_FUNCTION(addcslashes, "(string $string, string $characters): string") {
    if (arguments.text(0).empty()) {
        return emptyString();
    }
    return addBackslashes(arguments.text(0), ByteSet::withRanges(arguments.text(1)), appendAsInC);
}

HOWDAH_FUNCTION(stripslashes, "pure (string $string): string") {
    const std::string_view text = arguments.text(0);
    StringBuilder bytes(text.size());
    for (size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\\') {
            bytes.append(text[at]);
        } else if (++at < text.size()) {
            bytes.append(text[at] == '0' ? '\0' : text[at]);
        }
    }
    return bytes.take();
}

HOWDAH_FUNCTION(stripcslashes, "pure (string $string): string") {
    const std::string_view text = arguments.text(0);
    StringBuilder bytes(text.size());
    for (size_t at = 0; at < text.size();) {
        const char byte = text[at++];
        bytes.append(byte == '\\' && at < text.size() ? readEscapeOfC(text, at) : byte);
    }
    return bytes.take();
}

HOWDAH_FUNCTION(escapeshellarg, "(string $arg): string") {
    StringBuilder text;
    text.append('\'');
    for (const char byte : shellArgument(arguments)) {
        text.append(byte == '\'' ? "'\\'" : "");
        text.append(byte);
    }
    text.append('\'');
    return text.take();
}

HOWDAH_FUNCTION(escapeshellcmd, "(string $command): string") {
    const std::string_view command = shellArgument(arguments);
    StringBuilder text;
    size_t closingQuote = notFound;
    for (size_t at = 0; at < command.size(); ++at) {
        bool isEscaped = ByteSet("#&;`|*?~<>^()[]{}$\\\n\"'")(command[at]);
        // Quotes in pairs stay as they are.
        if (at == closingQuote) {
            closingQuote = notFound;
            isEscaped = false;
        } else if (closingQuote == notFound && (command[at] == '"' || command[at] == '\'')) {
            closingQuote = command.find(command[at], at + 1);
            isEscaped = closingQuote == notFound;
        }
        text.append(isEscaped ? "\\" : "");
        text.append(command[at]);
    }
    return text.take();
}

} // namespace howdah::runtime
