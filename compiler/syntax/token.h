// The tokens of PHP and their names in messages.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// clang-format off
// Tokens whose text varies, with the name that PHP's parse errors give them.
#define HOWDAH_TEXT_TOKENS(X)                                                                      \
    X(Whitespace, "whitespace") X(Comment, "comment") X(OpenTag, "open tag")                       \
    X(HaltedData, "halted data") X(End, "end of file") X(BadCharacter, "character")                \
    X(InlineHtml, "T_INLINE_HTML") X(Integer, "integer") X(Float, "floating-point number")         \
    X(Identifier, "identifier") X(QualifiedName, "namespaced name")                                \
    X(FullyQualifiedName, "fully qualified name") X(RelativeName, "namespace-relative name")       \
    X(Variable, "variable") X(QuotedString, "quoted string") X(StringContent, "string content")    \
    X(VariableName, "variable name") X(OffsetNumber, "number") X(HeredocStart, "heredoc start")    \
    X(HeredocEnd, "heredoc end")
#define HOWDAH_KEYWORD_TOKENS(X)                                                                   \
    X(Abstract, "abstract") X(And, "and") X(Array, "array") X(As, "as") X(Break, "break")          \
    X(Callable, "callable") X(Case, "case") X(Catch, "catch") X(Class, "class") X(Clone, "clone")  \
    X(Const, "const") X(Continue, "continue") X(Declare, "declare") X(Default, "default")          \
    X(Do, "do") X(Echo, "echo") X(Else, "else") X(Elseif, "elseif") X(Empty, "empty")              \
    X(Enddeclare, "enddeclare") X(Endfor, "endfor") X(Endforeach, "endforeach") X(Endif, "endif")  \
    X(Endswitch, "endswitch") X(Endwhile, "endwhile") X(Enum, "enum") X(Eval, "eval")              \
    X(Exit, "exit") X(Extends, "extends") X(Final, "final") X(Finally, "finally") X(Fn, "fn")      \
    X(For, "for") X(Foreach, "foreach") X(Function, "function") X(Global, "global")                \
    X(Goto, "goto") X(If, "if") X(Implements, "implements") X(Include, "include")                  \
    X(IncludeOnce, "include_once") X(Instanceof, "instanceof") X(Insteadof, "insteadof")           \
    X(Interface, "interface") X(Isset, "isset") X(List, "list") X(Match, "match")                  \
    X(Namespace, "namespace") X(New, "new") X(Or, "or") X(Print, "print") X(Private, "private")    \
    X(Protected, "protected") X(Public, "public") X(Readonly, "readonly") X(Require, "require")    \
    X(RequireOnce, "require_once") X(Return, "return") X(Static, "static") X(Switch, "switch")     \
    X(Throw, "throw") X(Trait, "trait") X(Try, "try") X(Unset, "unset") X(Use, "use")              \
    X(Var, "var") X(While, "while") X(Xor, "xor") X(Yield, "yield") X(MagicLine, "__LINE__")       \
    X(MagicFile, "__FILE__") X(MagicDirectory, "__DIR__") X(MagicClass, "__CLASS__")               \
    X(MagicTrait, "__TRAIT__") X(MagicMethod, "__METHOD__") X(MagicFunction, "__FUNCTION__")       \
    X(MagicProperty, "__PROPERTY__") X(MagicNamespace, "__NAMESPACE__")                            \
    X(HaltCompiler, "__halt_compiler")
// Tokens made of words that no keyword lookup finds.
#define HOWDAH_PHRASE_TOKENS(X)                                                                    \
    X(YieldFrom, "yield from") X(PublicSet, "public(set)") X(ProtectedSet, "protected(set)")       \
    X(PrivateSet, "private(set)") X(BoolCast, "(bool)") X(IntCast, "(int)")                        \
    X(FloatCast, "(float)") X(StringCast, "(string)") X(ArrayCast, "(array)")                      \
    X(ObjectCast, "(object)") X(UnsetCast, "(unset)") X(VoidCast, "(void)")
// Longest first, so that the first match is the right one.
#define HOWDAH_OPERATOR_TOKENS(X)                                                                  \
    X(Identical, "===") X(NotIdentical, "!==") X(Spaceship, "<=>") X(PowerAssign, "**=")           \
    X(ShiftLeftAssign, "<<=") X(ShiftRightAssign, ">>=") X(CoalesceAssign, "?\?=")                 \
    X(Ellipsis, "...") X(NullsafeArrow, "?->") X(Arrow, "->") X(DoubleArrow, "=>")                 \
    X(DoubleColon, "::") X(Equal, "==") X(NotEqual, "!=") X(LessOrEqual, "<=")                     \
    X(GreaterOrEqual, ">=") X(PlusAssign, "+=") X(MinusAssign, "-=") X(StarAssign, "*=")           \
    X(SlashAssign, "/=") X(DotAssign, ".=") X(PercentAssign, "%=") X(AmpersandAssign, "&=")        \
    X(BarAssign, "|=") X(CaretAssign, "^=") X(Increment, "++") X(Decrement, "--") X(Power, "**")   \
    X(ShiftLeft, "<<") X(ShiftRight, ">>") X(Coalesce, "??") X(DoubleAmpersand, "&&")              \
    X(DoubleBar, "||") X(Pipe, "|>") X(AttributeStart, "#[") X(Semicolon, ";") X(Comma, ",")       \
    X(LeftParen, "(") X(RightParen, ")") X(LeftBracket, "[") X(RightBracket, "]")                  \
    X(LeftBrace, "{") X(RightBrace, "}") X(Assign, "=") X(Dot, ".") X(Plus, "+") X(Minus, "-")     \
    X(Star, "*") X(Slash, "/") X(Percent, "%") X(Ampersand, "&") X(Bar, "|") X(Caret, "^")         \
    X(Tilde, "~") X(Bang, "!") X(Less, "<") X(Greater, ">") X(Question, "?") X(Colon, ":")         \
    X(At, "@") X(Dollar, "$") X(Backslash, "\\") X(DoubleQuote, "\"") X(Backtick, "`")
// A ReferenceAmpersand precedes a variable or `...`, and so cannot join two types.
#define HOWDAH_CONTEXT_TOKENS(X)                                                                   \
    X(ReferenceAmpersand, "&") X(DollarBrace, "${") X(BraceDollar, "{$")
#define HOWDAH_TOKENS(X)                                                                           \
    HOWDAH_TEXT_TOKENS(X) HOWDAH_KEYWORD_TOKENS(X) HOWDAH_PHRASE_TOKENS(X)                         \
    HOWDAH_OPERATOR_TOKENS(X) HOWDAH_CONTEXT_TOKENS(X)
// clang-format on

namespace howdah::syntax {

// As in PHP, `?>` is a Semicolon and `<?=` an Echo.
enum class TokenKind : uint8_t {
#define HOWDAH_ENUMERATOR(name, text) name,
    HOWDAH_TOKENS(HOWDAH_ENUMERATOR)
#undef HOWDAH_ENUMERATOR
};

struct Token {
    TokenKind kind = TokenKind::End;
    uint32_t begin = 0;
    uint32_t end = 0;
};

// The parser never sees these.
inline bool isTrivia(TokenKind kind) {
    return kind < TokenKind::End;
}

inline bool hasFixedText(TokenKind kind) {
    return kind >= TokenKind::Abstract;
}

inline bool isKeyword(TokenKind kind) {
    return kind >= TokenKind::Abstract && kind <= TokenKind::HaltCompiler;
}

inline bool isMagicConstant(TokenKind kind) {
    return kind >= TokenKind::MagicLine && kind <= TokenKind::MagicNamespace;
}

// "()", "[]" or "{}" for a token that opens a bracket; otherwise empty.
std::string_view bracketPair(TokenKind kind);

// 1 for a token that opens a bracket, -1 for one that closes it, else 0.
int bracketDepthChange(TokenKind kind);

// The text of a token that has a fixed one; otherwise its name in PHP's messages.
std::string_view spelling(TokenKind kind);

// The name of the enumerator.
std::string_view kindName(TokenKind kind);

// In any case.
std::optional<TokenKind> findKeyword(std::string_view word);

// What follows "unexpected" in PHP's parse error for a token with this text.
std::string describeUnexpected(TokenKind kind, std::string_view text);

} // namespace howdah::syntax
