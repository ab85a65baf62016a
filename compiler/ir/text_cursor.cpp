// Words, numbers, literals and types in IR text.
#include "compiler/ir/text_cursor.h"

#include "compiler/ir/spelling.h"
#include "runtime/abi/declaration_text.h"

#include <algorithm>
#include <charconv>
#include <fmt/core.h>
#include <optional>

namespace howdah::ir {

namespace {

constexpr std::string_view blanks = " \t\r";

bool isTypeCharacter(char character) {
    return isNameCharacter(character) || character == '|';
}

bool isLiteralData(const abi::Constant& constant, bool isElement) {
    using Kind = abi::Constant::Kind;
    if (constant.kind == Kind::Named || constant.kind == Kind::Computed ||
        (isElement && constant.kind == Kind::Undefined)) {
        return false;
    }
    return std::ranges::all_of(constant.elements,
                               [](const auto& element) { return isLiteralData(element, true); });
}

} // namespace

std::optional<TextCursor> TextCursor::splitProvenance() {
    const size_t close = line_.find_last_not_of(blanks);
    const size_t open = line_.rfind(" !{");
    if (open == std::string_view::npos || line_[close] != '}') {
        return std::nullopt;
    }
    TextCursor provenance(line_.substr(0, close), lineNumber_, offset_);
    provenance.at_ = open + 3;
    line_ = line_.substr(0, open);
    return provenance;
}

void TextCursor::skipBlanks() {
    at_ = std::min(line_.find_first_not_of(blanks, at_), line_.size());
}

char TextCursor::peek() {
    return atEnd() ? '\0' : line_[at_];
}

bool TextCursor::atEnd() {
    skipBlanks();
    return at_ == line_.size() || line_[at_] == ';';
}

bool TextCursor::accept(std::string_view symbol) {
    skipBlanks();
    if (!line_.substr(at_).starts_with(symbol)) {
        return false;
    }
    at_ += symbol.size();
    return true;
}

bool TextCursor::acceptWord(std::string_view word) {
    const size_t end = mark() + word.size();
    return (end >= line_.size() || !isNameCharacter(line_[end])) && accept(word);
}

void TextCursor::expect(std::string_view symbol) {
    if (!accept(symbol)) {
        fail(fmt::format("expected `{}`", symbol));
    }
}

std::string_view TextCursor::expectEnd() {
    if (!atEnd()) {
        fail("expected the end of the line");
    }
    if (!accept(";")) {
        return {};
    }
    const std::string_view comment = line_.substr(mark());
    return comment.substr(0, comment.find_last_not_of(blanks) + 1);
}

std::string_view TextCursor::word(bool (*isPart)(char), std::string_view expected) {
    const size_t begin = mark();
    while (at_ < line_.size() && isPart(line_[at_])) {
        ++at_;
    }
    if (at_ == begin) {
        fail(fmt::format("expected {}", expected));
    }
    return line_.substr(begin, at_ - begin);
}

std::string TextCursor::name(bool (*isPart)(char), std::string_view expected) {
    return peek() == '"' ? quoted(expected) : std::string(word(isPart, expected));
}

std::string TextCursor::quoted(std::string_view expected) {
    if (peek() != '"') {
        fail(fmt::format("expected {} in double quotes", expected));
    }
    return constant().text;
}

int64_t TextCursor::integer(int64_t lowest, int64_t highest) {
    const size_t begin = mark();
    int64_t number = 0;
    const auto outcome = std::from_chars(line_.data() + begin, line_.data() + line_.size(), number);
    if (outcome.ec != std::errc() || number < lowest || number > highest) {
        fail(fmt::format("expected a number from {} to {}", lowest, highest));
    }
    at_ = outcome.ptr - line_.data();
    return number;
}

abi::Constant TextCursor::constant() {
    const size_t begin = mark();
    abi::Parsed<abi::Constant> parsed = abi::parseConstant(line_, begin);
    at_ = std::clamp(parsed.offset, begin, line_.size());
    if (!parsed.value) {
        fail(std::move(parsed.error));
    }
    if (!isLiteralData(*parsed.value, false)) {
        failFrom(begin, "expected a value such as %1, or a literal");
    }
    return std::move(*parsed.value);
}

Type TextCursor::type() {
    const size_t begin = mark();
    const std::string_view text = word(isTypeCharacter, "a type");
    const std::optional<Type> type = readType(text);
    if (!type) {
        failFrom(begin, fmt::format("`{}` is not a type", text));
    }
    return *type;
}

size_t TextCursor::mark() {
    skipBlanks();
    return at_;
}

TextRange TextCursor::rangeFrom(size_t mark) const {
    const size_t end = std::max(mark, line_.substr(0, at_).find_last_not_of(blanks) + 1);
    return {lineNumber_, static_cast<uint32_t>(mark + 1), static_cast<uint32_t>(offset_ + mark),
            static_cast<uint32_t>(offset_ + end)};
}

void TextCursor::fail(std::string message) {
    const size_t begin = mark();
    at_ = std::min(line_.find_first_of(blanks, begin), line_.size());
    failFrom(begin, std::move(message));
}

void TextCursor::failFrom(size_t mark, std::string message) const {
    throw ParseError{std::move(message), rangeFrom(mark)};
}

} // namespace howdah::ir
