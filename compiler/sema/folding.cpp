// Replaces what PHP's compiler knows with literals, and finds the types of constant operands.
#include "compiler/sema/checks.h"
#include "compiler/sema/context.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/characters.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace howdah::sema {
namespace {

// Looking deeper would make a long chain cost the square of its length, for no diagnostic of use.
constexpr int deepestConstant = 16;

std::string directoryOf(const std::string& path) {
    const size_t slash = path.rfind('/');
    return slash == std::string::npos ? "." : path.substr(0, std::max<size_t>(slash, 1));
}

std::string functionName(const Context& context) {
    const Function* function = context.function();
    if (function == nullptr) {
        return "";
    }
    const std::string& display = context.functionScope->displayName;
    return function->functionKind == FunctionKind::Hook ? display.substr(display.rfind("::$") + 2)
                                                        : function->name;
}

std::string methodName(const Context& context) {
    const Function* function = context.function();
    const bool isBetweenMembers = function != nullptr && context.activeClass() != nullptr &&
                                  function->span.contains(context.activeClass()->span);
    return isBetweenMembers ? "" : context.functionScope->displayName;
}

std::optional<LiteralValue> magicValue(const Context& context, const MagicConstant& magic) {
    const Class* owner = context.activeClass();
    const bool inTrait = owner != nullptr && owner->classKind == ClassKind::Trait;
    switch (magic.which) {
    case Magic::Line:
        return int64_t{magic.line};
    case Magic::File:
        return context.source.path();
    case Magic::Directory:
        return directoryOf(context.source.path());
    case Magic::Class:
        if (inTrait || context.inClosure()) {
            return std::nullopt;
        }
        return owner == nullptr ? "" : owner->name;
    case Magic::Trait:
        return inTrait ? owner->name : "";
    case Magic::Method:
        return methodName(context);
    case Magic::Function:
        return functionName(context);
    case Magic::Property:
        return context.property == nullptr ? "" : context.property->name;
    case Magic::Namespace:
        break;
    }
    return context.namespaceName;
}

uint32_t literalType(const LiteralValue& value) {
    if (const auto* truth = std::get_if<bool>(&value)) {
        return *truth ? BuiltinTypes::trueValue : BuiltinTypes::falseValue;
    }
    if (std::holds_alternative<int64_t>(value)) {
        return BuiltinTypes::integer;
    }
    if (std::holds_alternative<double>(value)) {
        return BuiltinTypes::floating;
    }
    return std::holds_alternative<std::string>(value) ? BuiltinTypes::string : BuiltinTypes::null;
}

uint32_t constantTypeWithin(const Expression& expression, int depth);

// Arithmetic on two of these cannot overflow into a float.
bool isSmallInteger(const Expression& expression) {
    const auto* literal = expression.tryAs<Literal>();
    const auto* value = literal == nullptr ? nullptr : std::get_if<int64_t>(&literal->value);
    return value != nullptr && std::in_range<int32_t>(*value);
}

uint32_t binaryType(const Binary& binary, int depth) {
    const uint32_t left = constantTypeWithin(*binary.left, depth);
    const uint32_t right = left == 0 ? 0 : constantTypeWithin(*binary.right, depth);
    const uint32_t both = left | right;
    if (right == 0 || (both & BuiltinTypes::array) != 0) {
        return 0;
    }
    switch (binary.op) {
    case BinaryOperator::Concat:
        return BuiltinTypes::string;
    case BinaryOperator::Add:
    case BinaryOperator::Subtract:
    case BinaryOperator::Multiply:
        if (isSmallInteger(*binary.left) && isSmallInteger(*binary.right)) {
            return BuiltinTypes::integer;
        }
        return (both & ~BuiltinTypes::integer) == BuiltinTypes::floating ? BuiltinTypes::floating
                                                                         : 0;
    case BinaryOperator::BitAnd:
    case BinaryOperator::BitOr:
    case BinaryOperator::BitXor:
        return both == BuiltinTypes::integer ? both : 0;
    default:
        return 0;
    }
}

uint32_t constantTypeWithin(const Expression& expression, int depth) {
    if (const auto* literal = expression.tryAs<Literal>()) {
        return literalType(literal->value);
    }
    if (depth == 0) {
        return 0;
    }
    if (const auto* binary = expression.tryAs<Binary>()) {
        return binaryType(*binary, depth - 1);
    }
    const auto isConstant = [depth](const ArrayItem* item) {
        return item != nullptr && constantTypeWithin(*item->value, depth - 1) != 0 &&
               (item->key == nullptr || constantTypeWithin(*item->key, depth - 1) != 0);
    };
    const auto* array = expression.tryAs<ArrayLiteral>();
    return array != nullptr && std::ranges::all_of(array->items, isConstant) ? BuiltinTypes::array
                                                                             : 0;
}

} // namespace

void foldMagicConstant(Context& context, Expression*& slot) {
    if (auto value = magicValue(context, slot->as<MagicConstant>())) {
        slot = context.literal(*slot, std::move(*value));
    }
}

void foldConstant(Context& context, Expression*& slot) {
    Name& name = *slot->as<Constant>().name;
    resolveConstant(context, name);
    const std::string& global = name.fallback.empty() ? name.resolved : name.fallback;
    if (equalsIgnoringCase(global, "true") || equalsIgnoringCase(global, "false")) {
        slot = context.literal(*slot, equalsIgnoringCase(global, "true"));
    } else if (equalsIgnoringCase(global, "null")) {
        slot = context.literal(*slot, std::monostate());
    } else if (global == "__COMPILER_HALT_OFFSET__" && context.haltOffset) {
        slot = context.literal(*slot, int64_t{*context.haltOffset});
    }
}

void foldClassName(Context& context, Expression*& slot) {
    Expression*& operand = slot->as<ClassName>().className;
    if (auto* name = operand->tryAs<Name>()) {
        resolveClass(context, *name);
        checkSpecialClass(context, *name);
        if (name->special == SpecialClass::None) {
            slot = context.literal(*slot, name->resolved);
        }
    } else if (const std::string* text = stringLiteral(*operand)) {
        slot = context.literal(*slot, text->substr(text->starts_with('\\') ? 1 : 0));
    } else if (operand->is<Literal>()) {
        context.error(*operand, "Illegal class name");
    } else {
        analyzeExpression(context, operand);
        const uint32_t type = constantType(*operand);
        if (type != 0 && !context.inConstantExpression) {
            context.error(*slot, R"(Cannot use "::class" on {})", constantTypeName(type));
        }
    }
}

// No literal is the smallest int, whose negation would overflow: its digits make a float.
void foldSign(Context& context, Expression*& slot) {
    const auto* unary = slot->tryAs<Unary>();
    if (unary == nullptr || unary->op != UnaryOperator::Minus || !unary->operand->is<Literal>()) {
        return;
    }
    const LiteralValue& value = unary->operand->as<Literal>().value;
    if (const auto* integer = std::get_if<int64_t>(&value)) {
        slot = context.literal(*slot, -*integer);
    } else if (const auto* number = std::get_if<double>(&value)) {
        slot = context.literal(*slot, -*number);
    }
}

uint32_t constantType(const Expression& expression) {
    return constantTypeWithin(expression, deepestConstant);
}

std::string_view constantTypeName(uint32_t type) {
    switch (type) {
    case BuiltinTypes::null:
        return "null";
    case BuiltinTypes::integer:
        return "int";
    case BuiltinTypes::floating:
        return "float";
    case BuiltinTypes::string:
        return "string";
    case BuiltinTypes::array:
        return "array";
    default:
        return "bool";
    }
}

} // namespace howdah::sema
