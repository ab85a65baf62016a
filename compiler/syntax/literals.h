// The values of number and string tokens.
#pragma once

#include "compiler/syntax/diagnostic.h"
#include "compiler/syntax/expressions.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::syntax {

// A float when it overflows; nothing for an octal number with an 8 or a 9.
std::optional<LiteralValue> integerValue(std::string_view text);
double floatValue(std::string_view text);

// The key in "$a[12]" or "$a[-12]": an int if it is written as PHP prints one, else a string.
LiteralValue offsetValue(std::string_view text);

struct StringProblem {
    PhpLevel level = PhpLevel::ParseError;
    uint32_t linesIn = 0; // Newlines between the start of the text and the problem.
    std::string message;
};

struct DecodedString {
    std::string text;
    std::vector<StringProblem> problems;
};

// These take the text between the quotes. A heredoc has no quote to escape: pass NUL.
std::string decodeSingleQuoted(std::string_view text);
DecodedString decodeEscapes(std::string_view text, char quote);

// A stretch of a heredoc between its ends and its variables.
struct HeredocPiece {
    std::string_view text;
    bool isFirst = false;
    bool isLast = false;
};

// Removes the closing label's indentation from each line, and the newline before the label.
DecodedString removeIndentation(HeredocPiece piece, std::string_view indentation);

} // namespace howdah::syntax
