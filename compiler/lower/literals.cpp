// Folds literals, signed numbers, built-in constants and arrays of these.
#include "compiler/lower/literals.h"

#include "runtime/abi/builtins.h"

#include <charconv>
#include <map>

namespace howdah::lower {

namespace {

using abi::Constant;

struct LiteralToConstant {
    Constant operator()(std::monostate /*null*/) const { return Constant::null(); }
    Constant operator()(bool value) const { return Constant::ofBool(value); }
    Constant operator()(int64_t value) const { return Constant::ofInt(value); }
    Constant operator()(double value) const { return Constant::ofFloat(value); }
    Constant operator()(const std::string& value) const { return Constant::ofString(value); }
};

std::optional<Constant> foldSign(const syntax::Unary& unary) {
    const bool negates = unary.op == syntax::UnaryOperator::Minus;
    if (!negates && unary.op != syntax::UnaryOperator::Plus) {
        return std::nullopt;
    }
    const std::optional<Constant> value = foldLiteral(*unary.operand);
    const int sign = negates ? -1 : 1;
    if (value && value->kind == Constant::Kind::Int && value->integer != INT64_MIN) {
        return Constant::ofInt(value->integer * sign);
    }
    if (value && value->kind == Constant::Kind::Float) {
        return Constant::ofFloat(value->real * sign);
    }
    return std::nullopt;
}

std::optional<Constant> foldBuiltinConstant(const syntax::Name& name) {
    const Constant* value = abi::findBuiltinConstant(name.resolved);
    if (!value || value->kind == Constant::Kind::Undefined ||
        value->kind > Constant::Kind::String) {
        return std::nullopt;
    }
    return *value;
}

/// Collects elements as PHP's array literal does: a repeated key keeps its first position.
class LiteralArray {
public:
    bool add(const syntax::ArrayItem& item) {
        std::optional<Constant> key = keyOf(item);
        std::optional<Constant> value = key ? foldLiteral(*item.value) : std::nullopt;
        if (!key || !value) {
            return false;
        }
        if (key->kind == Constant::Kind::Int) {
            nextKey = std::max(nextKey.value_or(INT64_MIN), key->integer + 1);
        }
        const auto [entry, isNew] =
            positions.try_emplace({key->kind, key->integer, key->text}, array.elements.size());
        if (isNew) {
            array.elements.push_back(std::move(*key));
            array.elements.push_back(std::move(*value));
        } else {
            array.elements[entry->second + 1] = std::move(*value);
        }
        return true;
    }

    Constant take() { return std::move(array); }

private:
    std::optional<Constant> keyOf(const syntax::ArrayItem& item) const {
        std::optional<Constant> key =
            item.key ? foldLiteral(*item.key) : Constant::ofInt(nextKey.value_or(0));
        key = key ? asArrayKey(*key) : std::nullopt;
        return key && key->integer != INT64_MAX ? key : std::nullopt;
    }

    Constant array{.kind = Constant::Kind::Array};
    std::optional<int64_t> nextKey;
    std::map<std::tuple<Constant::Kind, int64_t, std::string>, size_t> positions;
};

std::optional<Constant> foldArray(const syntax::ArrayLiteral& literal) {
    LiteralArray array;
    for (const syntax::ArrayItem* item : literal.items) {
        if (!item || item->spread || item->byReference || !array.add(*item)) {
            return std::nullopt;
        }
    }
    return array.take();
}

} // namespace

std::optional<Constant> foldLiteral(const syntax::Expression& expression) {
    switch (expression.kind) {
    case syntax::NodeKind::Literal:
        return std::visit(LiteralToConstant{}, expression.as<syntax::Literal>().value);
    case syntax::NodeKind::Unary:
        return foldSign(expression.as<syntax::Unary>());
    case syntax::NodeKind::Constant:
        return foldBuiltinConstant(*expression.as<syntax::Constant>().name);
    case syntax::NodeKind::ArrayLiteral:
        return foldArray(expression.as<syntax::ArrayLiteral>());
    default:
        return std::nullopt;
    }
}

std::optional<Constant> asArrayKey(const Constant& value) {
    if (value.kind != Constant::Kind::String) {
        return value.kind == Constant::Kind::Int ? std::optional(value) : std::nullopt;
    }
    int64_t number = 0;
    std::from_chars(value.text.data(), value.text.data() + value.text.size(), number);
    const bool isCanonical = std::to_string(number) == value.text;
    return isCanonical ? Constant::ofInt(number) : value;
}

} // namespace howdah::lower
