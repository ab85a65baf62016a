// Parses numbers, strings with the variables inside them, and arrays.
#include "compiler/syntax/ast.h"
#include "compiler/syntax/diagnostic.h"
#include "compiler/syntax/grammar.h"
#include "compiler/syntax/literals.h"
#include "compiler/syntax/precedence.h"
#include "compiler/syntax/span.h"
#include "compiler/syntax/token.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace howdah::syntax {
namespace {

// What PHP expects when a string stops after these parts.
std::string_view expectedInString(const std::vector<Expression*>& parts, TokenKind closer) {
    const bool onlyText = parts.size() == 1 && parts.front()->is<Literal>();
    if (closer == TokenKind::Backtick) {
        return R"("`")";
    }
    if (closer == TokenKind::HeredocEnd) {
        return onlyText ? R"(variable or heredoc end or "${" or "{$")" : "";
    }
    if (parts.empty()) {
        return R"(variable or string content or "${" or "{$")";
    }
    return onlyText ? R"(variable or "${" or "{$")" : "";
}

} // namespace

Literal* Grammar::takeLiteral(LiteralValue value) {
    auto* literal = open<Literal>();
    literal->value = std::move(value);
    tokens.advance();
    return closeLeaf(literal);
}

Expression* Grammar::parseNumber() {
    const std::string_view text = tokens.text(tokens.current());
    if (tokens.at(TokenKind::Float)) {
        return takeLiteral(floatValue(text));
    }
    const auto value = integerValue(text);
    if (!value) {
        tokens.report(PhpLevel::ParseError, tokens.span(tokens.current()), tokens.line(),
                      "Invalid numeric literal");
    }
    return takeLiteral(value.value_or(LiteralValue()));
}

std::string Grammar::takeDecoded(DecodedString decoded, Span where) {
    for (StringProblem& problem : decoded.problems) {
        tokens.report(problem.level, where, tokens.lineAt(where.begin) + problem.linesIn,
                      std::move(problem.message));
    }
    return std::move(decoded.text);
}

Expression* Grammar::parseQuotedString() {
    std::string_view text = tokens.text(tokens.current());
    const char quote = text.back();
    text.remove_prefix(text.find(quote) + 1);
    text.remove_suffix(1);
    if (quote == '\'') {
        return takeLiteral(decodeSingleQuoted(text));
    }
    return takeLiteral(takeDecoded(decodeEscapes(text, quote), tokens.span(tokens.current())));
}

// Between double quotes or backticks.
Expression* Grammar::parseTemplate() {
    auto* string = open<Interpolation>();
    const TokenKind quote = tokens.advance().kind;
    string->parts = parseStringParts(quote);
    for (Expression* part : string->parts) {
        if (const std::string* raw = stringLiteral(*part)) {
            part->as<Literal>().value =
                takeDecoded(decodeEscapes(*raw, spelling(quote).front()), part->span);
        }
    }
    tokens.advance();
    return joinParts(string);
}

Expression* Grammar::parseHeredoc() {
    auto* string = open<Interpolation>();
    string->isHeredoc = true;
    const Token opener = tokens.advance();
    const bool isNowdoc = tokens.text(opener).find('\'') != std::string_view::npos;
    string->parts = parseStringParts(TokenKind::HeredocEnd);

    const Token closer = tokens.current();
    const std::string_view closerText = tokens.text(closer);
    const std::string_view indentation = closerText.substr(0, closerText.find_first_not_of(" \t"));
    if (indentation.find(' ') != std::string_view::npos &&
        indentation.find('\t') != std::string_view::npos) {
        const bool isEmpty = string->parts.empty();
        tokens.report(PhpLevel::ParseError, tokens.span(closer),
                      tokens.lineAt(isEmpty ? closer.begin : string->parts.back()->span.begin),
                      "Invalid indentation - tabs and spaces cannot be mixed");
    }
    if (!string->parts.empty() && !string->parts.front()->is<Literal>()) {
        takeDecoded(removeIndentation({"", true, false}, indentation), string->parts.front()->span);
    }
    for (Expression* part : string->parts) {
        if (const std::string* raw = stringLiteral(*part)) {
            const HeredocPiece piece{*raw, part == string->parts.front(),
                                     part == string->parts.back()};
            const std::string text = takeDecoded(removeIndentation(piece, indentation), part->span);
            part->as<Literal>().value =
                isNowdoc ? text : takeDecoded(decodeEscapes(text, '\0'), part->span);
        }
    }
    tokens.advance();
    return joinParts(string);
}

// Stops at the closer. The literals hold raw text, since a heredoc's indentation comes last.
std::vector<Expression*> Grammar::parseStringParts(TokenKind closer) {
    std::vector<Expression*> parts;
    while (!tokens.at(closer)) {
        if (tokens.at(TokenKind::StringContent)) {
            parts.push_back(takeLiteral(std::string(tokens.text(tokens.current()))));
        } else if (tokens.at(TokenKind::Variable)) {
            parts.push_back(parseEmbeddedVariable());
        } else if (tokens.at(TokenKind::DollarBrace)) {
            parts.push_back(parseDollarBrace());
        } else if (tokens.accept(TokenKind::BraceDollar)) {
            parts.push_back(parseVariable());
            tokens.expect(TokenKind::RightBrace, R"("->" or "?->" or "[")");
        } else {
            tokens.unexpected(expectedInString(parts, closer));
        }
    }
    return parts;
}

// A string without variables becomes a Literal.
Expression* Grammar::joinParts(Interpolation* string) {
    std::erase_if(string->parts, [](const Expression* part) {
        const std::string* text = stringLiteral(*part);
        return text != nullptr && text->empty();
    });
    const std::vector<Expression*>& parts = string->parts;
    if (parts.size() > 1 || (parts.size() == 1 && !parts.front()->is<Literal>())) {
        return closeOperation(string);
    }
    auto* literal = openAt<Literal>(string->span.begin);
    literal->value = parts.empty() ? LiteralValue(std::string()) : parts[0]->as<Literal>().value;
    return literal;
}

Expression* Grammar::parseEmbeddedVariable() {
    const uint32_t begin = tokens.current().begin;
    Variable* variable = parseSimpleVariable();
    if (tokens.at(TokenKind::Arrow) || tokens.at(TokenKind::NullsafeArrow)) {
        return parseMember(begin, variable, false);
    }
    if (!tokens.accept(TokenKind::LeftBracket)) {
        return variable;
    }
    auto* index = openAt<Index>(begin);
    index->base = variable;
    index->index = parseEmbeddedOffset();
    tokens.expect(TokenKind::RightBracket);
    return close(index);
}

Expression* Grammar::parseEmbeddedOffset() {
    if (tokens.at(TokenKind::Variable)) {
        return parseSimpleVariable();
    }
    if (tokens.at(TokenKind::Identifier)) {
        return takeLiteral(std::string(tokens.text(tokens.current())));
    }
    auto* literal = open<Literal>();
    const bool isNegative = tokens.accept(TokenKind::Minus);
    const Token number =
        tokens.expect(TokenKind::OffsetNumber,
                      isNegative ? "number" : R"("-" or identifier or variable or number)");
    literal->value = offsetValue((isNegative ? "-" : "") + std::string(tokens.text(number)));
    return close(literal);
}

// "${name}", "${name[key]}" or "${expression}".
Expression* Grammar::parseDollarBrace() {
    auto* variable = open<Variable>();
    variable->dollarBrace = true;
    tokens.advance();
    if (!tokens.at(TokenKind::VariableName)) {
        variable->dynamicName = parseExpression();
        tokens.expect(TokenKind::RightBrace, "");
        return closeLeaf(variable);
    }
    variable->name = tokens.text(tokens.advance());
    Expression* result = closeLeaf(variable);
    if (tokens.accept(TokenKind::LeftBracket)) {
        auto* index = openAt<Index>(variable->span.begin);
        index->base = variable;
        index->index = parseExpression();
        tokens.expect(TokenKind::RightBracket, "");
        result = index;
    }
    tokens.expect(TokenKind::RightBrace);
    return close(result);
}

// `[...]`, `array(...)` or `list(...)`.
ArrayLiteral* Grammar::parseArray() {
    auto* array = open<ArrayLiteral>();
    const TokenKind opener = tokens.advance().kind;
    if (opener != TokenKind::LeftBracket) {
        array->syntax =
            opener == TokenKind::List ? ArraySyntax::ListKeyword : ArraySyntax::ArrayKeyword;
        tokens.expect(TokenKind::LeftParen);
    }
    do {
        array->items.push_back(parseArrayItem());
    } while (tokens.accept(TokenKind::Comma));
    if (array->items.back() == nullptr) {
        array->items.pop_back();
    }
    if (!array->items.empty() && array->items.front() != nullptr) {
        array->line = tokens.lineAt(array->items.front()->span.begin);
    } else {
        leafLine = array->line;
    }
    tokens.expect(opener == TokenKind::LeftBracket ? TokenKind::RightBracket
                                                   : TokenKind::RightParen);
    return close(array);
}

// Null for a skipped position.
ArrayItem* Grammar::parseArrayItem() {
    const bool atAmpersand =
        tokens.at(TokenKind::Ampersand) || tokens.at(TokenKind::ReferenceAmpersand);
    if (!atExpression() && !atAmpersand && !tokens.at(TokenKind::Ellipsis)) {
        return nullptr;
    }
    auto* item = open<ArrayItem>();
    if (tokens.accept(TokenKind::Ellipsis)) {
        item->spread = true;
        item->value = parseExpression();
        return closeOperation(item);
    }
    if (!atAmpersand) {
        item->value = parseArrayValue();
        if (!tokens.accept(TokenKind::DoubleArrow)) {
            return closeOperation(item);
        }
        item->key = item->value;
    }
    item->byReference = acceptAmpersand();
    item->value = item->byReference ? parseVariable() : parseArrayValue();
    return closeOperation(item);
}

// A nested list() needs no `=`.
Expression* Grammar::parseArrayValue() {
    if (!tokens.at(TokenKind::List)) {
        return parseExpression();
    }
    const Nesting level(*this);
    const uint32_t begin = tokens.current().begin;
    Expression* value = parseArray();
    if (tokens.at(TokenKind::Assign)) {
        value = parseAssignment(begin, value);
        while (Expression* larger = parseInfix(begin, value, Precedence::Lowest)) {
            value = larger;
        }
    }
    return value;
}

} // namespace howdah::syntax
