// Recognizes words, numbers, casts, comments and operators.
#include "runtime/library/tokenizer/token_spellings.h"

#include "runtime/core/objects/names.h"
#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"
#include "runtime/library/tokenizer/tokens.h"

#include <charconv>

namespace howdah::runtime {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

/// The keywords whose token is not simply called after them.
constexpr auto renamedKeywords = std::to_array<Spelling>({
    {"or", "LOGICAL_OR"},
    {"xor", "LOGICAL_XOR"},
    {"and", "LOGICAL_AND"},
    {"die", "EXIT"},
    {"__halt_compiler", "HALT_COMPILER"},
    {"__line__", "LINE"},
    {"__file__", "FILE"},
    {"__dir__", "DIR"},
    {"__class__", "CLASS_C"},
    {"__trait__", "TRAIT_C"},
    {"__method__", "METHOD_C"},
    {"__function__", "FUNC_C"},
    {"__property__", "PROPERTY_C"},
    {"__namespace__", "NS_C"},
});

constexpr std::string_view plainKeywords =
    " abstract array as break callable case catch class clone const continue declare default do "
    "echo else elseif empty enddeclare endfor endforeach endif endswitch endwhile eval exit "
    "extends final finally fn for foreach function global goto if implements include include_once "
    "instanceof insteadof interface isset list match namespace new print private protected public "
    "readonly require require_once return static switch throw trait try unset use var while yield ";

constexpr auto castSpellings = std::to_array<Spelling>({
    {"int", "INT_CAST"},
    {"integer", "INT_CAST"},
    {"float", "DOUBLE_CAST"},
    {"double", "DOUBLE_CAST"},
    {"real", "DOUBLE_CAST"},
    {"string", "STRING_CAST"},
    {"binary", "STRING_CAST"},
    {"array", "ARRAY_CAST"},
    {"object", "OBJECT_CAST"},
    {"bool", "BOOL_CAST"},
    {"boolean", "BOOL_CAST"},
    {"unset", "UNSET_CAST"},
    {"void", "VOID_CAST"},
});

/// The longer ones are first.
constexpr auto operatorSpellings = std::to_array<Spelling>({
    {"===", "IS_IDENTICAL"},
    {"!==", "IS_NOT_IDENTICAL"},
    {"<=>", "SPACESHIP"},
    {"<<=", "SL_EQUAL"},
    {">>=", "SR_EQUAL"},
    {"**=", "POW_EQUAL"},
    {"?\?=", "COALESCE_EQUAL"},
    {"...", "ELLIPSIS"},
    {"?->", "NULLSAFE_OBJECT_OPERATOR"},
    {"->", "OBJECT_OPERATOR"},
    {"=>", "DOUBLE_ARROW"},
    {"::", "DOUBLE_COLON"},
    {"==", "IS_EQUAL"},
    {"!=", "IS_NOT_EQUAL"},
    {"<>", "IS_NOT_EQUAL"},
    {"<=", "IS_SMALLER_OR_EQUAL"},
    {">=", "IS_GREATER_OR_EQUAL"},
    {"++", "INC"},
    {"--", "DEC"},
    {"+=", "PLUS_EQUAL"},
    {"-=", "MINUS_EQUAL"},
    {"*=", "MUL_EQUAL"},
    {"/=", "DIV_EQUAL"},
    {".=", "CONCAT_EQUAL"},
    {"%=", "MOD_EQUAL"},
    {"&=", "AND_EQUAL"},
    {"|=", "OR_EQUAL"},
    {"^=", "XOR_EQUAL"},
    {"&&", "BOOLEAN_AND"},
    {"||", "BOOLEAN_OR"},
    {"<<", "SL"},
    {">>", "SR"},
    {"??", "COALESCE"},
    {"**", "POW"},
    {"|>", "PIPE"},
    {"#[", "ATTRIBUTE"},
    {"\\", "NS_SEPARATOR"},
});

size_t skipSpaceAndComments(std::string_view text, size_t at) {
    for (;;) {
        at = ascii::skip(text, at, ByteSet(" \t\r\n"));
        const size_t comment = commentShape(text.substr(at)).length;
        if (comment == 0) {
            return at;
        }
        at += comment;
    }
}

/// The keywords that depend on what follows them.
TokenShape compoundKeywordShape(std::string_view text, const std::string& word) {
    if ((word == "public" || word == "protected" || word == "private") &&
        sameName(text.substr(word.size(), 5), "(set)")) {
        return {word.size() + 5, tokenNamed(word + "_set")};
    }
    if (word != "yield" && word != "enum") {
        return {};
    }
    const size_t start = skipSpaceAndComments(text, word.size());
    const std::string next = ascii::lowered(text.substr(start, labelLength(text.substr(start))));
    if (word == "yield") {
        return {next == "from" ? start + next.size() : 0, tokenNamed("YIELD_FROM")};
    }
    const bool namesEnum =
        !next.empty() && !next.starts_with("extends") && !next.starts_with("implements");
    return {namesEnum ? word.size() : 0, tokenNamed("ENUM")};
}

/// Digits, with single underscores between them.
size_t skipDigits(std::string_view text, size_t at, int base) {
    const auto isDigit = [&](size_t index) {
        return ascii::digitValue(ascii::at(text, index)) < base;
    };
    while (isDigit(at)) {
        at += ascii::at(text, at + 1) == '_' && isDigit(at + 2) ? 2 : 1;
    }
    return at;
}

int64_t integerToken(std::string_view written, int base) {
    std::string digits(written);
    std::erase(digits, '_');
    int64_t number = 0;
    const auto outcome =
        std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
    return tokenNamed(outcome.ec == std::errc::result_out_of_range ? "DNUMBER" : "LNUMBER");
}

} // namespace

bool startsLabel(char byte) {
    return ascii::isLetter(byte) || byte == '_' || static_cast<uint8_t>(byte) >= 0x80;
}

bool continuesLabel(char byte) {
    return startsLabel(byte) || ascii::isDigit(byte);
}

size_t labelLength(std::string_view text) {
    return startsLabel(ascii::at(text, 0)) ? ascii::skip(text, 1, continuesLabel) : 0;
}

TokenShape commentShape(std::string_view text) {
    if (text.starts_with("/*")) {
        const bool documents = text.starts_with("/**") && ascii::isSpace(ascii::at(text, 3));
        return {std::min(text.find("*/", 2), text.size() - 2) + 2,
                tokenNamed(documents ? "DOC_COMMENT" : "COMMENT")};
    }
    if (text.starts_with("//") || (text.starts_with('#') && !text.starts_with("#["))) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        return {std::min(line.find("?>"), line.size()), tokenNamed("COMMENT")};
    }
    return {};
}

TokenShape wordShape(std::string_view text) {
    const size_t first = labelLength(text);
    size_t end = first;
    while (ascii::at(text, end) == '\\' && startsLabel(ascii::at(text, end + 1))) {
        end += 1 + labelLength(text.substr(end + 1));
    }
    if (end == 0) {
        return {};
    }
    const std::string word = ascii::lowered(text.substr(0, first));
    if (end > first) {
        const char* kind = word == "namespace" ? "NAME_RELATIVE" : "NAME_QUALIFIED";
        return {end, tokenNamed(first == 0 ? "NAME_FULLY_QUALIFIED" : kind)};
    }
    if (const TokenShape compound = compoundKeywordShape(text, word); compound.length != 0) {
        return compound;
    }
    const auto* renamed = std::ranges::find(renamedKeywords, word, &Spelling::first);
    if (renamed != renamedKeywords.end()) {
        return {end, tokenNamed(renamed->second)};
    }
    return {end, tokenNamed(plainKeywords.find(' ' + word + ' ') != notFound ? word : "STRING")};
}

TokenShape numberShape(std::string_view text) {
    for (const auto& [prefix, base] : {std::pair("0x", 16), {"0b", 2}, {"0o", 8}}) {
        const size_t end = sameName(text.substr(0, 2), prefix) ? skipDigits(text, 2, base) : 0;
        if (end > 2) {
            return {end, integerToken(text.substr(2, end - 2), base)};
        }
    }
    const size_t whole = skipDigits(text, 0, 10);
    size_t end = ascii::at(text, whole) == '.' ? skipDigits(text, whole + 1, 10) : whole;
    if (whole == 0 && end <= 1) {
        return {};
    }
    if (ascii::toLower(ascii::at(text, end)) == 'e') {
        const size_t start = end + (ByteSet("+-")(ascii::at(text, end + 1)) ? 2 : 1);
        end = ascii::isDigit(ascii::at(text, start)) ? skipDigits(text, start, 10) : end;
    }
    return {end, end > whole ? tokenNamed("DNUMBER")
                             : integerToken(text.substr(0, end), text.front() == '0' ? 8 : 10)};
}

TokenShape castShape(std::string_view text) {
    if (!text.starts_with('(')) {
        return {};
    }
    const size_t start = ascii::skip(text, 1, ByteSet(" \t"));
    const std::string word = ascii::lowered(text.substr(start, labelLength(text.substr(start))));
    const size_t end = ascii::skip(text, start + word.size(), ByteSet(" \t"));
    const auto* cast = std::ranges::find(castSpellings, word, &Spelling::first);
    const bool isCast = cast != castSpellings.end() && ascii::at(text, end) == ')';
    return isCast ? TokenShape{end + 1, tokenNamed(cast->second)} : TokenShape();
}

TokenShape operatorShape(std::string_view text) {
    for (const auto& [spelling, name] : operatorSpellings) {
        if (text.starts_with(spelling)) {
            return {spelling.size(), tokenNamed(name)};
        }
    }
    if (text.front() == '&') {
        const std::string_view next = text.substr(skipSpaceAndComments(text, 1));
        return {1, tokenNamed(next.starts_with('$') || next.starts_with("...")
                                  ? "AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG"
                                  : "AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG")};
    }
    return {1, ascii::isPrintable(text.front()) ? text.front() : tokenNamed("BAD_CHARACTER")};
}

} // namespace howdah::runtime
