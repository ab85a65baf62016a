// Each rule gives the results of the runs that complete. A run that throws has no result.
#include "compiler/passes/types/operators.h"

#include "runtime/abi/modes.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace howdah::passes {

using namespace ir;

namespace {

constexpr Range arraySizes{0, int64_t{1} << 32};
constexpr Range stringLengths{0, Range::largestSize};

/// The operand as arithmetic sees it.
Fact asNumber(const Fact& fact) {
    Fact number = fact.only(types::number);
    if (fact.mayBe(types::null | types::boolean | types::undefined)) {
        number = number | Fact::ofInts({0, 1});
    }
    if (fact.mayBe(types::string | types::object | types::resource) || number.isEmpty()) {
        number = Fact::of(types::number);
    }
    return number;
}

Range asInts(const Fact& fact) {
    const Fact number = asNumber(fact);
    return number.is(types::integer) ? number.range : Range::all();
}

Fact compute(Arithmetic (*operation)(Range, Range), const Fact& leftOperand,
             const Fact& rightOperand) {
    const Fact left = asNumber(leftOperand);
    const Fact right = asNumber(rightOperand);
    Fact result = Fact::of((left.type | right.type) & types::real);
    if (left.mayBe(types::integer) && right.mayBe(types::integer)) {
        const Arithmetic ints = operation(left.range, right.range);
        result = result | Fact::ofInts(ints.range) |
                 Fact::of(ints.mayOverflow ? types::real : types::none);
    }
    return result;
}

Fact sum(const Fact& left, const Fact& right) {
    const bool mayUnite = left.mayBe(types::array) && right.mayBe(types::array);
    const Fact arrays = mayUnite ? (left | right).only(types::array) : Fact();
    const bool mustUnite = mayUnite && (left.is(types::array) || right.is(types::array));
    return mustUnite ? arrays : arrays | compute(addRanges, left, right);
}

Fact quotientOrPower(const Fact& left, const Fact& right) {
    return Fact::of(left.is(types::real) || right.is(types::real) ? types::real : types::number);
}

Fact bitwise(Range (*operation)(Range, Range), const Fact& left, const Fact& right) {
    return Fact::ofInts(operation(asInts(left), asInts(right))) |
           Fact::of(left.type & right.type & types::string);
}

Fact step(const Fact& value, int64_t amount) {
    if (!value.is(types::number | types::null)) {
        return Fact::of(value.type.without(types::array | types::object | types::resource) |
                        types::number);
    }
    return compute(addRanges, value, Fact::ofInts({amount, amount})) |
           value.only(amount < 0 ? types::null : types::none);
}

Fact less(const Fact& left, const Fact& right, bool orEqual) {
    if (!left.is(types::integer) || !right.is(types::integer)) {
        return Fact::of(types::boolean);
    }
    const Range a = left.range;
    const Range b = right.range;
    return orEqual ? Fact::ofBool(a.high > b.low, a.low <= b.high)
                   : Fact::ofBool(a.high >= b.low, a.low < b.high);
}

Fact identical(const Fact& left, const Fact& right) {
    const Fact common = left.only(right.type).within(right.range);
    const bool isSame = left.constant() && left == right;
    return Fact::ofBool(!isSame, !common.isEmpty());
}

Fact truthOf(const Fact& fact) {
    return Fact::ofBool(!withTruth(fact, false).isEmpty(), !withTruth(fact, true).isEmpty());
}

std::optional<Fact> resultOfUnary(Op op, const Fact& operand) {
    switch (op) {
    case Op::Retain:
    case Op::Refine:
        return operand;
    case Op::Dereference:
        return operand.asRead() | operand.only(types::undefined);
    case Op::Increment:
        return step(operand, 1);
    case Op::Decrement:
        return step(operand, -1);
    case Op::BitNot:
        return Fact::of(types::integer | (operand.type & types::string));
    case Op::Not:
        return Fact::ofBool(operand.mayBeTrue, operand.mayBeFalse);
    case Op::ToBool:
    case Op::Truthy:
        return truthOf(operand);
    case Op::ToInt:
        return Fact::ofInts(operand.mayBe(types::array) ? Range::all() : asInts(operand));
    case Op::IterateBegin:
        return operand.only(types::array) | Fact::of(operand.type & types::object) |
               (operand.is(types::iterator) ? Fact() : Fact::ofArray({}));
    case Op::ObjectClone:
        return operand.only(types::object);
    case Op::ObjectNew:
        return Fact::ofInstance(types::object, operand.classIndex);
    default:
        return std::nullopt;
    }
}

std::optional<Fact> resultOfBinary(Op op, const Fact& left, const Fact& right) {
    switch (op) {
    case Op::Add:
        return sum(left, right);
    case Op::Subtract:
        return compute(subtractRanges, left, right);
    case Op::Multiply:
        return compute(multiplyRanges, left, right);
    case Op::Divide:
    case Op::Power:
        return quotientOrPower(left, right);
    case Op::Modulo:
        return Fact::ofInts(remainderRange(asInts(left), asInts(right)));
    case Op::BitAnd:
        return bitwise(andRange, left, right);
    case Op::BitOr:
    case Op::BitXor:
        return bitwise(orRange, left, right);
    case Op::ShiftLeft:
        return Fact::ofInts(shiftLeftRange(asInts(left), asInts(right)));
    case Op::ShiftRight:
        return Fact::ofInts(shiftRightRange(asInts(left), asInts(right)));
    case Op::Less:
    case Op::NumberLess:
        return less(left, right, false);
    case Op::LessEqual:
    case Op::NumberLessEqual:
        return less(left, right, true);
    case Op::Equal:
        return (left | right).is(types::integer) ? identical(left, right)
                                                 : Fact::of(types::boolean);
    case Op::Identical:
        return identical(left, right);
    case Op::Compare:
        return Fact::ofInts({-1, 1});
    case Op::ElementGet:
        return left.is(types::string) ? left : elementOf(left);
    case Op::ElementGetQuiet:
        return elementOf(left);
    case Op::ElementDestructure:
        return elementOf(left) | Fact::of(types::null);
    case Op::IterateValue:
        return left.is(types::array) ? left.element().asRead() : Fact::of(types::mixed);
    case Op::IterateKey:
        return Fact::of(left.is(types::array) ? types::integerOrString : types::mixed);
    default:
        return std::nullopt;
    }
}

Fact joinAll(std::span<const Fact> facts) {
    Fact all;
    for (const Fact& fact : facts) {
        all = all | fact;
    }
    return all;
}

Fact absoluteValue(const Fact& value) {
    return value.within({0, Range::highest}) |
           compute(subtractRanges, Fact::ofInts({0, 0}), value).within({0, Range::highest});
}

bool isOneOf(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

std::optional<Fact> resultOfArrayBuiltin(std::string_view name, std::span<const Fact> arguments) {
    if (name == "array_fill" && arguments.size() == 3) {
        return Fact::ofArray(arguments[2]);
    }
    if (name == "range" && joinAll(arguments).is(types::integer)) {
        return Fact::ofArray(Fact::of(types::integer));
    }
    if (isOneOf(name, {"explode", "str_split"})) {
        return Fact::ofArray(Fact::of(types::string));
    }
    if (name == "array_keys") {
        return Fact::ofArray(Fact::of(types::integerOrString));
    }
    if (isOneOf(name, {"array_values", "array_slice", "array_reverse"})) {
        return arguments[0].only(types::array);
    }
    return std::nullopt;
}

} // namespace

std::optional<Fact> resultOfOperator(Op op, std::span<const Fact> operands) {
    if (op == Op::ArrayList || op == Op::ArrayRecord) {
        return Fact::ofArray(joinAll(operands.subspan(op == Op::ArrayRecord ? 1 : 0)));
    }
    if (op == Op::ArrayPush || op == Op::ArrayInsert) {
        return operands.front().only(types::array) | Fact::ofArray(operands.back());
    }
    if (operands.size() == 1) {
        return resultOfUnary(op, operands[0]);
    }
    return operands.size() == 2 ? resultOfBinary(op, operands[0], operands[1]) : std::nullopt;
}

Fact resultOfUpdate(int64_t update, const Fact& old, const Fact& operand) {
    // A typed reference or property may convert the result to another scalar.
    if (old.mayBe(types::reference)) {
        return Fact::of(types::null | types::boolean | types::number | types::string |
                        (operand.type & types::array));
    }
    constexpr Op operators[] = {Op::Add,    Op::Subtract, Op::Multiply,  Op::Divide,
                                Op::Modulo, Op::Power,    Op::Concat,    Op::BitAnd,
                                Op::BitOr,  Op::BitXor,   Op::ShiftLeft, Op::ShiftRight};
    const auto index = static_cast<size_t>(update - static_cast<int64_t>(abi::Update::Add));
    const Fact before = old.asRead();
    if (index >= std::size(operators)) {
        return before.without(types::array | types::object) | step(before, 1) | step(before, -1);
    }
    return resultOfBinary(operators[index], before, operand).value_or(Fact::of(types::string));
}

Fact elementOf(const Fact& container) {
    if (container.mayBe(types::object | types::reference)) {
        return Fact::of(types::mixed);
    }
    return container.element().asRead() | Fact::of(types::null | (container.type & types::string));
}

Fact withTruth(const Fact& fact, bool truth) {
    const Fact bools = Fact::ofBool(!truth && fact.mayBeFalse, truth && fact.mayBeTrue);
    const Fact rest = fact.without(types::boolean);
    if (!truth) {
        return bools | rest.without(types::object | types::resource).within({0, 0});
    }
    const Range nonZero =
        (fact.range & Range{Range::lowest, -1}) | (fact.range & Range{1, Range::highest});
    return bools | rest.without(types::null | types::undefined).within(nonZero);
}

std::optional<Fact> resultOfBuiltin(std::string_view name, std::span<const Fact> arguments) {
    if (arguments.empty()) {
        return std::nullopt;
    }
    const Fact& first = arguments[0];
    if (isOneOf(name, {"count", "sizeof"}) && arguments.size() == 1 &&
        !first.mayBe(types::object)) {
        return Fact::ofInts(arraySizes);
    }
    if (name == "strlen") {
        return Fact::ofInts(stringLengths);
    }
    if (name == "ord") {
        return Fact::ofInts({0, 255});
    }
    if (name == "crc32") {
        return Fact::ofInts({0, UINT32_MAX});
    }
    if (name == "abs" && first.is(types::number)) {
        return absoluteValue(first);
    }
    if (isOneOf(name, {"min", "max"}) && arguments.size() >= 2) {
        return joinAll(arguments);
    }
    if (name == "intdiv" && arguments.size() == 2) {
        return Fact::ofInts(quotientRange(asInts(first), asInts(arguments[1])));
    }
    if (const Type tested = typeTestedBy(name); !tested.isEmpty()) {
        return Fact::ofBool(!first.is(tested), first.mayBe(tested));
    }
    return resultOfArrayBuiltin(name, arguments);
}

Type typeTestedBy(std::string_view builtin) {
    constexpr std::pair<std::string_view, Type> tests[] = {
        {"is_null", types::null},
        {"is_bool", types::boolean},
        {"is_int", types::integer},
        {"is_integer", types::integer},
        {"is_long", types::integer},
        {"is_float", types::real},
        {"is_double", types::real},
        {"is_string", types::string},
        {"is_array", types::array},
        {"is_object", types::object},
        {"is_scalar", types::boolean | types::number | types::string},
    };
    for (const auto& [name, type] : tests) {
        if (name == builtin) {
            return type;
        }
    }
    return types::none;
}

} // namespace howdah::passes
