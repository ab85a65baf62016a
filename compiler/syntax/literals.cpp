// Decodes numbers, escape sequences and heredoc indentation.
#include "compiler/syntax/literals.h"

#include "compiler/syntax/characters.h"
#include "compiler/syntax/diagnostic.h"
#include "compiler/syntax/expressions.h"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <fmt/core.h>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace howdah::syntax {
namespace {

std::string withoutUnderscores(std::string_view text) {
    std::string digits(text);
    std::erase(digits, '_');
    return digits;
}

void appendUtf8(std::string& text, uint32_t codepoint) {
    if (codepoint < 0x80) {
        text += static_cast<char>(codepoint);
        return;
    }
    const int continuations = 1 + (codepoint >= 0x800 ? 1 : 0) + (codepoint >= 0x10000 ? 1 : 0);
    const uint32_t leadingOnes = 0xFF80U >> continuations;
    text += static_cast<char>(leadingOnes | (codepoint >> (6 * continuations)));
    for (int remaining = continuations - 1; remaining >= 0; --remaining) {
        text += static_cast<char>(0x80 | ((codepoint >> (6 * remaining)) & 0x3F));
    }
}

class EscapeDecoder {
public:
    EscapeDecoder(std::string_view text, char closingQuote) : rest(text), quote(closingQuote) {}

    DecodedString decode() && {
        while (!rest.empty()) {
            const char byte = rest.front();
            rest.remove_prefix(1);
            if (byte == '\\' && !rest.empty()) {
                decodeEscape();
                continue;
            }
            result.text += byte;
            if (byte == '\n' || (byte == '\r' && !rest.starts_with('\n'))) {
                ++lines;
            }
        }
        return std::move(result);
    }

private:
    void decodeEscape() {
        constexpr std::string_view letters = "nrtvef\\$";
        constexpr std::string_view bytes = "\n\r\t\v\x1b\f\\$";
        const char letter = rest.front();
        if (const size_t found = letters.find(letter); found != std::string_view::npos) {
            result.text += bytes[found];
            rest.remove_prefix(1);
        } else if (letter == quote && quote != '\0') {
            result.text += quote;
            rest.remove_prefix(1);
        } else if (digitValue(letter) < 8) {
            decodeOctal();
        } else if (lowerCase(letter) == 'x' && rest.size() > 1 && digitValue(rest[1]) < 16) {
            rest.remove_prefix(1);
            result.text += static_cast<char>(takeDigits(16, 2));
        } else if (rest.starts_with("u{")) {
            decodeCodepoint();
        } else {
            result.text += '\\';
        }
    }

    void decodeOctal() {
        const uint32_t value = takeDigits(8, 3);
        if (value > 0xFF) {
            complain(
                PhpLevel::CompileWarning,
                fmt::format(R"(Octal escape sequence overflow \{:o} is greater than \377)", value));
        }
        result.text += static_cast<char>(value);
    }

    void decodeCodepoint() {
        rest.remove_prefix(2);
        const size_t sizeBefore = rest.size();
        const uint32_t codepoint = takeDigits(16, rest.size());
        if (rest.size() == sizeBefore || !rest.starts_with('}')) {
            complain(PhpLevel::ParseError, "Invalid UTF-8 codepoint escape sequence");
        } else if (codepoint > lastCodepoint) {
            complain(PhpLevel::ParseError,
                     "Invalid UTF-8 codepoint escape sequence: Codepoint too large");
        } else {
            rest.remove_prefix(1);
            appendUtf8(result.text, codepoint);
        }
    }

    // Saturates just above the last codepoint.
    uint32_t takeDigits(int base, size_t limit) {
        uint32_t value = 0;
        for (; limit > 0 && !rest.empty() && digitValue(rest.front()) < base; --limit) {
            value = std::min((value * base) + digitValue(rest.front()), lastCodepoint + 1);
            rest.remove_prefix(1);
        }
        return value;
    }

    void complain(PhpLevel level, std::string message) {
        result.problems.push_back({level, lines, std::move(message)});
    }

    static constexpr uint32_t lastCodepoint = 0x10FFFF;
    std::string_view rest;
    char quote;
    uint32_t lines = 0;
    DecodedString result;
};

// A blank line may be shorter than the indentation, but a line that a variable continues may not.
std::optional<std::string> indentationError(std::string_view line, std::string_view indentation,
                                            bool isWholeLine) {
    for (size_t column = 0; column < indentation.size(); ++column) {
        if (column == line.size() && isWholeLine) {
            break;
        }
        if (column == line.size() || !isBlank(line[column])) {
            return fmt::format(
                "Invalid body indentation level (expecting an indentation level of at least {})",
                indentation.size());
        }
        if (line[column] != indentation.front()) {
            return "Invalid indentation - tabs and spaces cannot be mixed";
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<LiteralValue> integerValue(std::string_view text) {
    std::string digits = withoutUnderscores(text);
    int base = 10;
    if (digits.size() > 1 && digits.front() == '0') {
        const int prefixed = radixOfPrefix(digits[1]);
        base = prefixed == 0 ? 8 : prefixed;
        digits.erase(0, prefixed == 0 ? 1 : 2);
    }
    int64_t value = 0;
    const char* end = digits.data() + digits.size();
    const auto parsed = std::from_chars(digits.data(), end, value, base);
    if (parsed.ptr != end) {
        return std::nullopt;
    }
    if (parsed.ec == std::errc()) {
        return value;
    }
    if (base == 10) {
        return floatValue(digits);
    }
    double approximation = 0;
    for (const char digit : digits) {
        approximation *= base;
        approximation += digitValue(digit);
    }
    return approximation;
}

// from_chars ignores the locale, which a Qt program sets, but gives no value when out of range.
double floatValue(std::string_view text) {
    const std::string digits = withoutUnderscores(text);
    double value = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec == std::errc()) {
        return value;
    }
    const bool hasExponent = digits.find_first_of("eE") != std::string::npos;
    const bool isTiny = hasExponent ? digits.find('-') != std::string::npos
                                    : digits.find('.') <= digits.find_first_not_of('0');
    return isTiny ? 0.0 : std::numeric_limits<double>::infinity();
}

LiteralValue offsetValue(std::string_view text) {
    const std::string written(text);
    int64_t value = 0;
    std::from_chars(written.data(), written.data() + written.size(), value);
    if (std::to_string(value) == written) {
        return value;
    }
    return written;
}

std::string decodeSingleQuoted(std::string_view text) {
    std::string result;
    for (size_t offset = 0; offset < text.size(); ++offset) {
        if (text[offset] == '\\' && offset + 1 < text.size() &&
            (text[offset + 1] == '\\' || text[offset + 1] == '\'')) {
            ++offset;
        }
        result += text[offset];
    }
    return result;
}

DecodedString decodeEscapes(std::string_view text, char quote) {
    return EscapeDecoder(text, quote).decode();
}

DecodedString removeIndentation(HeredocPiece piece, std::string_view indentation) {
    std::string_view rest = piece.text;
    if (piece.isLast && !rest.empty()) {
        rest.remove_suffix(rest.ends_with("\r\n") ? 2 : 1);
    }
    DecodedString result;
    for (uint32_t lines = 0;; ++lines) {
        const size_t lineEnd = std::min(rest.find_first_of("\r\n"), rest.size());
        const bool hasNewline = lineEnd < rest.size();
        std::string_view line = rest.substr(0, lineEnd);
        if (lines > 0 || piece.isFirst) {
            if (auto error = indentationError(line, indentation, hasNewline || piece.isLast)) {
                result.problems.push_back({PhpLevel::ParseError, lines, std::move(*error)});
            }
            line.remove_prefix(std::min(indentation.size(), line.size()));
        }
        result.text += line;
        if (!hasNewline) {
            return result;
        }
        const size_t newlineSize = rest.substr(lineEnd).starts_with("\r\n") ? 2 : 1;
        result.text += rest.substr(lineEnd, newlineSize);
        rest.remove_prefix(lineEnd + newlineSize);
    }
}

} // namespace howdah::syntax
