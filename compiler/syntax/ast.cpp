// The spellings of the syntax tree's enumerations, and small questions about nodes.
#include "compiler/syntax/ast.h"

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>

namespace howdah::syntax {
namespace {

template <typename Enumeration>
std::string_view pickName(Enumeration value, std::initializer_list<const char*> names) {
    return names.begin()[static_cast<size_t>(value)];
}

} // namespace

std::string_view kindName(NodeKind kind) {
#define HOWDAH_KIND_NAME(name) #name,
    return pickName(kind, {HOWDAH_NODES(HOWDAH_KIND_NAME)});
#undef HOWDAH_KIND_NAME
}

std::string_view spelling(BinaryOperator op) {
    return pickName(op, {"+", "-",  "*",   "/",  "%",  "**",  ".",   "&", "|",
                         "^", "<<", ">>",  "==", "!=", "===", "!==", "<", "<=",
                         ">", ">=", "<=>", "&&", "||", "xor", "??",  "|>"});
}

std::string_view spelling(UnaryOperator op) {
    return pickName(op, {"!", "~", "+", "-", "@"});
}

std::string_view spelling(CastType type) {
    return pickName(type, {"bool", "int", "float", "string", "array", "object", "unset", "void"});
}

std::string_view spelling(Magic which) {
    return pickName(which, {"__LINE__", "__FILE__", "__DIR__", "__CLASS__", "__TRAIT__",
                            "__METHOD__", "__FUNCTION__", "__PROPERTY__", "__NAMESPACE__"});
}

std::string_view spelling(Visibility visibility) {
    return pickName(visibility, {"", "public", "protected", "private"});
}

std::string_view spelling(ClassKind kind) {
    return pickName(kind, {"class", "interface", "trait", "enum"});
}

const std::string* stringLiteral(const Expression& expression) {
    const auto* literal = expression.tryAs<Literal>();
    return literal == nullptr ? nullptr : std::get_if<std::string>(&literal->value);
}

bool isVariableNamed(const Expression& expression, std::string_view name) {
    const auto* variable = expression.tryAs<Variable>();
    return variable != nullptr && variable->dynamicName == nullptr && variable->name == name;
}

} // namespace howdah::syntax
