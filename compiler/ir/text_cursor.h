// Reads the tokens of one line of IR text.
#pragma once

#include "compiler/ir/parser.h"
#include "runtime/abi/declarations.h"

#include <string>
#include <string_view>

namespace howdah::ir {

/// Every method that reads skips blanks first. A mistake is thrown as a ParseError.
class TextCursor {
public:
    /// `offset` is where the line starts in the whole text.
    TextCursor(std::string_view line, uint32_t lineNumber, uint32_t offset)
        : line_(line), lineNumber_(lineNumber), offset_(offset) {}

    /// Takes ` !{...}` off the end of the line, and gives a cursor over what it holds.
    std::optional<TextCursor> splitProvenance();

    /// The next character, or NUL at the end of the line or at a comment.
    char peek();
    bool atEnd();
    bool accept(std::string_view symbol);
    bool acceptWord(std::string_view word);
    void expect(std::string_view symbol);
    /// Gives the comment, if the line ends in one.
    std::string_view expectEnd();

    std::string_view word(bool (*isPart)(char), std::string_view expected);
    /// A word, or any bytes in quotes.
    std::string name(bool (*isPart)(char), std::string_view expected);
    std::string quoted(std::string_view expected);
    int64_t integer(int64_t lowest, int64_t highest);
    abi::Constant constant();
    Type type();

    size_t mark();
    /// From the mark to the end of the last token read.
    TextRange rangeFrom(size_t mark) const;

    [[noreturn]] void fail(std::string message);
    [[noreturn]] void failFrom(size_t mark, std::string message) const;

private:
    void skipBlanks();

    std::string_view line_;
    uint32_t lineNumber_;
    uint32_t offset_;
    size_t at_ = 0;
};

} // namespace howdah::ir
