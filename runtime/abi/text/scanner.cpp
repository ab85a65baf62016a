// Reads the tokens of declaration text.
#include "runtime/abi/text/scanner.h"

#include "runtime/abi/text/words.h"

#include <algorithm>
#include <charconv>

namespace howdah::abi::text {

Scanner::Scanner(std::string_view text, size_t offset)
    : text(text), position(std::min(offset, text.size())) {}

size_t Scanner::nextToken() const {
    size_t at = position;
    while (at < text.size() && (text[at] == ' ' || (text[at] >= '\t' && text[at] <= '\r'))) {
        ++at;
    }
    return at;
}

char Scanner::peek() const {
    const size_t at = nextToken();
    return at < text.size() ? text[at] : '\0';
}

std::string_view Scanner::peekWord() const {
    const size_t start = nextToken();
    if (start == text.size() || !startsName(text[start])) {
        return {};
    }
    size_t end = start + 1;
    while (end < text.size() && continuesName(text[end])) {
        ++end;
    }
    return text.substr(start, end - start);
}

bool Scanner::atName() const {
    const char first = peek();
    return startsName(first) || first == '`';
}

bool Scanner::accept(std::string_view punctuation) {
    if (peek() != punctuation.front() || !text.substr(nextToken()).starts_with(punctuation)) {
        return false;
    }
    position = nextToken() + punctuation.size();
    return true;
}

bool Scanner::acceptWord(std::string_view word) {
    return peek() == word.front() && peekWord() == word && accept(word);
}

void Scanner::expect(std::string_view punctuation) {
    if (!accept(punctuation)) {
        fail("expected `" + std::string(punctuation) + "`");
    }
}

void Scanner::expectWord(std::string_view word) {
    if (!acceptWord(word)) {
        fail("expected `" + std::string(word) + "`");
    }
}

std::string Scanner::name() {
    if (peek() == '`') {
        return quoted('`');
    }
    const std::string_view word = peekWord();
    if (word.empty()) {
        fail("expected a name");
    }
    position = nextToken() + word.size();
    return std::string(word);
}

std::string Scanner::quoted(char quote) {
    const size_t start = nextToken();
    expect({&quote, 1});
    std::string bytes;
    while (position < text.size() && text[position] != '\n') {
        const char byte = text[position++];
        if (byte == quote) {
            return bytes;
        }
        bytes += byte == '\\' ? escapedByte() : byte;
    }
    throw Mistake{start, "the quotes are not closed on this line"};
}

char Scanner::escapedByte() {
    const size_t backslash = position - 1;
    const char letter = position < text.size() ? text[position++] : '\0';
    switch (letter) {
    case 'n':
        return '\n';
    case 'r':
        return '\r';
    case 't':
        return '\t';
    case '\\':
    case '"':
    case '`':
        return letter;
    default:
        break;
    }
    if (letter == 'x' && text.size() - position >= 2) {
        const char* digits = &text[position];
        uint8_t byte = 0;
        if (std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
            position += 2;
            return static_cast<char>(byte);
        }
    }
    throw Mistake{backslash, "unknown escape"};
}

std::string_view Scanner::numeral() {
    const size_t start = nextToken();
    size_t end = start;
    for (; end < text.size(); ++end) {
        const char byte = text[end];
        const bool isSign = (byte == '-' || byte == '+') && (end == start || text[end - 1] == 'e');
        if (!isDigit(byte) && byte != '.' && byte != 'e' && !isSign) {
            break;
        }
    }
    position = end;
    return text.substr(start, end - start);
}

uint32_t Scanner::index() {
    uint32_t number = 0;
    const auto [end, error] =
        std::from_chars(text.data() + nextToken(), text.data() + text.size(), number);
    if (error != std::errc()) {
        fail("expected a number from 0 to 4294967295");
    }
    position = static_cast<size_t>(end - text.data());
    return number;
}

void Scanner::fail(std::string message) const {
    throw Mistake{nextToken(), std::move(message)};
}

} // namespace howdah::abi::text
