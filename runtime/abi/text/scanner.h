// Reads the tokens of declaration text. A mistake is thrown as a `Mistake`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace howdah::abi::text {

struct Mistake {
    size_t offset;
    std::string message;
};

/// Every method skips white space first. Looking ahead consumes nothing, so that `offset` is always
/// just past the last token taken.
class Scanner {
public:
    Scanner(std::string_view text, size_t offset);

    size_t offset() const { return position; }
    void rewind(size_t offset) { position = offset; }
    bool atEnd() const { return nextToken() == text.size(); }

    /// The next token's first byte, or NUL at the end.
    char peek() const;
    /// The identifier that comes next, or nothing.
    std::string_view peekWord() const;
    bool atName() const;

    bool accept(std::string_view punctuation);
    bool acceptWord(std::string_view word);
    void expect(std::string_view punctuation);
    void expectWord(std::string_view word);

    /// An identifier, or any bytes in backquotes.
    std::string name();
    std::string quoted(char quote);
    /// The characters of an int or float, with its sign.
    std::string_view numeral();
    uint32_t index();

    [[noreturn]] void fail(std::string message) const;

private:
    size_t nextToken() const;
    char escapedByte();

    std::string_view text;
    size_t position;
};

} // namespace howdah::abi::text
