// Parses prefix, infix and assignment operators by precedence climbing.
#include "compiler/syntax/ast.h"
#include "compiler/syntax/grammar.h"
#include "compiler/syntax/precedence.h"
#include "compiler/syntax/token.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

namespace howdah::syntax {
namespace {

struct InfixOperator {
    TokenKind token;
    BinaryOperator op;
    Precedence precedence;
    std::optional<TokenKind> assigningToken;
};

const InfixOperator* findInfix(TokenKind token, bool assigning) {
    using T = TokenKind;
    using B = BinaryOperator;
    using P = Precedence;
    static constexpr auto table = std::to_array<InfixOperator>({
        {T::Dot, B::Concat, P::Concat, T::DotAssign},
        {T::Plus, B::Add, P::Additive, T::PlusAssign},
        {T::Minus, B::Subtract, P::Additive, T::MinusAssign},
        {T::Star, B::Multiply, P::Multiplicative, T::StarAssign},
        {T::Slash, B::Divide, P::Multiplicative, T::SlashAssign},
        {T::Percent, B::Modulo, P::Multiplicative, T::PercentAssign},
        {T::Power, B::Power, P::Power, T::PowerAssign},
        {T::Ampersand, B::BitAnd, P::BitAnd, T::AmpersandAssign},
        {T::ReferenceAmpersand, B::BitAnd, P::BitAnd},
        {T::Bar, B::BitOr, P::BitOr, T::BarAssign},
        {T::Caret, B::BitXor, P::BitXor, T::CaretAssign},
        {T::ShiftLeft, B::ShiftLeft, P::Shift, T::ShiftLeftAssign},
        {T::ShiftRight, B::ShiftRight, P::Shift, T::ShiftRightAssign},
        {T::Equal, B::Equal, P::Equality},
        {T::NotEqual, B::NotEqual, P::Equality},
        {T::Identical, B::Identical, P::Equality},
        {T::NotIdentical, B::NotIdentical, P::Equality},
        {T::Spaceship, B::Spaceship, P::Equality},
        {T::Less, B::Less, P::Comparison},
        {T::LessOrEqual, B::LessOrEqual, P::Comparison},
        {T::Greater, B::Greater, P::Comparison},
        {T::GreaterOrEqual, B::GreaterOrEqual, P::Comparison},
        {T::DoubleAmpersand, B::And, P::And},
        {T::DoubleBar, B::Or, P::Or},
        {T::And, B::And, P::WordAnd},
        {T::Or, B::Or, P::WordOr},
        {T::Xor, B::Xor, P::WordXor},
        {T::Coalesce, B::Coalesce, P::Coalesce, T::CoalesceAssign},
        {T::Pipe, B::Pipe, P::Pipe},
    });
    for (const InfixOperator& entry : table) {
        if (assigning ? entry.assigningToken == token : entry.token == token) {
            return &entry;
        }
    }
    return nullptr;
}

// The loosest operator that the right operand may hold.
Precedence rightOperandPrecedence(Precedence precedence) {
    if (precedence == Precedence::Power || precedence == Precedence::Coalesce) {
        return precedence;
    }
    return static_cast<Precedence>(static_cast<int>(precedence) + 1);
}

bool isDestructuringSyntax(const Expression& expression) {
    const auto* array = expression.tryAs<ArrayLiteral>();
    return array != nullptr && !array->parenthesized && array->syntax == ArraySyntax::Brackets;
}

} // namespace

Expression* Grammar::parseExpression(Precedence loosest) {
    const Nesting level(*this);
    const uint32_t begin = tokens.current().begin;
    Expression* left = parsePrefix();
    while (Expression* larger = parseInfix(begin, left, loosest)) {
        left = larger;
    }
    return left;
}

// Null when no operator follows that binds tightly enough.
Expression* Grammar::parseInfix(uint32_t begin, Expression* left, Precedence loosest) {
    if (tokens.at(TokenKind::Question) && loosest <= Precedence::Conditional) {
        return parseConditional(begin, left);
    }
    if (loosest <= Precedence::Instanceof && tokens.accept(TokenKind::Instanceof)) {
        auto* test = openAt<Instanceof>(begin);
        test->value = left;
        test->className = parseClassReference();
        return closeOperation(test);
    }
    const InfixOperator* infix = findInfix(tokens.kind(), false);
    if (infix == nullptr || infix->precedence < loosest) {
        return nullptr;
    }
    tokens.advance();
    auto* binary = openAt<Binary>(begin);
    binary->op = infix->op;
    binary->left = left;
    binary->right = parseExpression(rightOperandPrecedence(infix->precedence));
    if (infix->precedence == Precedence::Equality || infix->precedence == Precedence::Comparison) {
        const InfixOperator* following = findInfix(tokens.kind(), false);
        if (following != nullptr && following->precedence == infix->precedence) {
            tokens.unexpected();
        }
    }
    return closeOperation(binary);
}

Expression* Grammar::parseConditional(uint32_t begin, Expression* condition) {
    auto* conditional = openAt<Conditional>(begin);
    tokens.advance();
    conditional->condition = condition;
    if (!tokens.at(TokenKind::Colon)) {
        conditional->whenTrue = parseExpression();
    }
    tokens.expect(TokenKind::Colon, "");
    conditional->whenFalse = parseExpression(Precedence::Coalesce);
    return close(conditional);
}

template <typename T>
T* Grammar::parseKeywordOperator(Precedence operandPrecedence) {
    auto* node = open<T>();
    tokens.advance();
    node->operand = parseExpression(operandPrecedence);
    return closeOperation(node);
}

Expression* Grammar::parsePrefix() {
    switch (tokens.kind()) {
    case TokenKind::Bang:
        return parseUnary(UnaryOperator::Not, Precedence::Instanceof);
    case TokenKind::Tilde:
        return parseUnary(UnaryOperator::BitNot, Precedence::Power);
    case TokenKind::Plus:
        return parseUnary(UnaryOperator::Plus, Precedence::Power);
    case TokenKind::Minus:
        return parseUnary(UnaryOperator::Minus, Precedence::Power);
    case TokenKind::At:
        return parseUnary(UnaryOperator::Silence, Precedence::Power);
    case TokenKind::Print:
        return parseKeywordOperator<Print>(Precedence::Assignment);
    case TokenKind::Throw:
        return parseKeywordOperator<Throw>(Precedence::Lowest);
    case TokenKind::YieldFrom:
        return parseKeywordOperator<YieldFrom>(Precedence::Assignment);
    case TokenKind::Clone:
        return atCloneArguments() ? parseKeywordCall()
                                  : parseKeywordOperator<Clone>(Precedence::Clone);
    case TokenKind::Increment:
    case TokenKind::Decrement: {
        auto* increment = open<Increment>();
        increment->isPrefix = true;
        increment->isDecrement = tokens.advance().kind == TokenKind::Decrement;
        increment->target = parseVariable();
        return closeOperation(increment);
    }
    default:
        break;
    }
    if (tokens.kind() >= TokenKind::BoolCast && tokens.kind() <= TokenKind::UnsetCast) {
        return parseCast();
    }
    Expression* keywordExpression = parseKeywordExpression();
    return keywordExpression != nullptr ? keywordExpression : parseOperand();
}

Expression* Grammar::parseUnary(UnaryOperator op, Precedence operandPrecedence) {
    auto* unary = parseKeywordOperator<Unary>(operandPrecedence);
    unary->op = op;
    return unary;
}

// The cast tokens are in CastType's order. (void) takes a whole expression, as a statement does.
Expression* Grammar::parseCast() {
    const auto type = static_cast<CastType>(static_cast<int>(tokens.kind()) -
                                            static_cast<int>(TokenKind::BoolCast));
    auto* cast =
        parseKeywordOperator<Cast>(type == CastType::Void ? Precedence::Lowest : Precedence::Power);
    cast->type = type;
    return cast;
}

// An assignment binds to the variable before it whatever precedes that: !$a = f() is !($a = f()).
Expression* Grammar::parseOperand() {
    const uint32_t begin = tokens.current().begin;
    if (tokens.at(TokenKind::List)) {
        Expression* pattern = parseArray();
        if (!tokens.at(TokenKind::Assign)) {
            tokens.unexpected(R"("=")");
        }
        return parseAssignment(begin, pattern);
    }
    Expression* operand = parseChain();
    if (tokens.at(TokenKind::Assign) &&
        (isVariableSyntax(*operand) || isDestructuringSyntax(*operand))) {
        return parseAssignment(begin, operand);
    }
    if (!isVariableSyntax(*operand)) {
        return operand;
    }
    if (const InfixOperator* infix = findInfix(tokens.kind(), true)) {
        auto* assignment = openAt<CompoundAssign>(begin);
        tokens.advance();
        assignment->op = infix->op;
        assignment->target = operand;
        assignment->value = parseExpression(Precedence::Assignment);
        return operand->is<Variable>() ? closeOperation(assignment) : close(assignment);
    }
    if (tokens.at(TokenKind::Increment) || tokens.at(TokenKind::Decrement)) {
        auto* increment = openAt<Increment>(begin);
        increment->isDecrement = tokens.advance().kind == TokenKind::Decrement;
        increment->target = operand;
        return closeOperation(increment);
    }
    return operand;
}

Expression* Grammar::parseAssignment(uint32_t begin, Expression* target) {
    tokens.advance();
    if (!target->is<ArrayLiteral>() && acceptAmpersand()) {
        auto* binding = openAt<AssignReference>(begin);
        binding->target = target;
        binding->value = parseVariable();
        return closeOperation(binding);
    }
    auto* assignment = openAt<Assign>(begin);
    assignment->target = target;
    assignment->value = parseExpression(Precedence::Assignment);
    return close(assignment);
}

} // namespace howdah::syntax
