// PHP's arithmetic and bitwise operators.
#include "runtime/core/operators/arithmetic.h"

#include "runtime/core/arrays/array.h"
#include "runtime/core/arrays/union.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/operators/short_numbers.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/string.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>

namespace howdah::runtime {
namespace {

/// Undefined for a value that has no number.
Value numberOperand(Value value) {
    if (value.tag == Tag::String) {
        const NumericPrefix prefix = parseNumericPrefix(view(value.string));
        if (prefix.number.tag != Tag::Undefined && !prefix.isWhole) {
            warn("A non-numeric value encountered");
        }
        return prefix.number;
    }
    return isCounted(value) ? undefinedValue() : toNumber(value);
}

Value integerOperand(Value value) {
    const Value number = numberOperand(value);
    if (number.tag != Tag::Float) {
        return number;
    }
    if (value.tag == Tag::Float) {
        return intValue(narrowFloatToInt(number.real));
    }
    const int64_t integer = saturateFloatToInt(number.real);
    if (static_cast<double>(integer) != number.real) {
        deprecateLostPrecision(view(value.string));
    }
    return intValue(integer);
}

[[gnu::noinline]] std::pair<Value, Value> convertOperands(Value left, const char* symbol,
                                                          Value right, Value (*convert)(Value)) {
    // A warning's handler may overwrite the variables that the operands came from.
    const ValueHandle keptLeft = share(dereference(left));
    const ValueHandle keptRight = share(dereference(right));
    const Value first = convert(keptLeft.get());
    const Value second = first.tag != Tag::Undefined ? convert(keptRight.get()) : first;
    if (second.tag == Tag::Undefined) {
        throwTypeError("Unsupported operand types: ", typeName(keptLeft.get()), " ", symbol, " ",
                       typeName(keptRight.get()));
    }
    return {first, second};
}

[[gnu::always_inline]] inline std::pair<Value, Value> numbersFor(Value left, const char* symbol,
                                                                 Value right) {
    const Value first = plainNumber(left);
    const Value second = plainNumber(right);
    if (first.tag != Tag::Undefined && second.tag != Tag::Undefined) [[likely]] {
        return {first, second};
    }
    return convertOperands(left, symbol, right, numberOperand);
}

inline bool areInts(Value left, Value right) {
    return left.tag == Tag::Int && right.tag == Tag::Int;
}

inline std::pair<int64_t, int64_t> integersFor(Value left, const char* symbol, Value right) {
    if (areInts(left, right)) {
        return {left.integer, right.integer};
    }
    const auto [first, second] = convertOperands(left, symbol, right, integerOperand);
    return {first.integer, second.integer};
}

/// Squares and multiplies, and goes on in floats from the step that overflows.
Value integerPower(int64_t base, int64_t exponent) {
    int64_t result = 1;
    while (exponent > 0) {
        const auto real = static_cast<double>(base);
        const auto sofar = static_cast<double>(result);
        if (exponent % 2 != 0) {
            --exponent;
            if (__builtin_mul_overflow(result, base, &result)) {
                return floatValue(sofar * real * std::pow(real, static_cast<double>(exponent)));
            }
        } else {
            exponent /= 2;
            if (__builtin_mul_overflow(base, base, &base)) {
                return floatValue(sofar * std::pow(real * real, static_cast<double>(exponent)));
            }
        }
    }
    return intValue(result);
}

/// Two strings are combined byte by byte; `keepsTail` keeps the rest of the longer one.
template <typename Combine>
Value combineBits(Value left, const char* symbol, Value right, bool keepsTail, Combine combine) {
    if (left.tag != Tag::String || right.tag != Tag::String) {
        const auto [first, second] = integersFor(left, symbol, right);
        return intValue(combine(first, second));
    }
    std::string_view shorter = view(left.string);
    std::string_view longer = view(right.string);
    if (shorter.size() > longer.size()) {
        std::swap(shorter, longer);
    }
    String* result = allocateString(keepsTail ? longer.size() : shorter.size());
    longer.copy(bytesOf(result), result->length);
    std::ranges::transform(shorter, longer, bytesOf(result), combine);
    return stringValue(result);
}

void refuseNegativeShift(int64_t distance) {
    if (distance < 0) {
        throwNew("ArithmeticError", "Bit shift by negative number");
    }
}

} // namespace

Value add(Value left, Value right) {
    if (left.tag == Tag::Array && right.tag == Tag::Array) {
        return arrayValue(uniteArrays(retain(left.array), right.array));
    }
    const auto [first, second] = numbersFor(left, "+", right);
    int64_t sum = 0;
    if (areInts(first, second) && !__builtin_add_overflow(first.integer, second.integer, &sum)) {
        return intValue(sum);
    }
    return floatValue(realOf(first) + realOf(second));
}

Value subtract(Value left, Value right) {
    const auto [first, second] = numbersFor(left, "-", right);
    int64_t rest = 0;
    if (areInts(first, second) && !__builtin_sub_overflow(first.integer, second.integer, &rest)) {
        return intValue(rest);
    }
    return floatValue(realOf(first) - realOf(second));
}

Value multiply(Value left, Value right) {
    const auto [first, second] = numbersFor(left, "*", right);
    int64_t product = 0;
    if (areInts(first, second) &&
        !__builtin_mul_overflow(first.integer, second.integer, &product)) {
        return intValue(product);
    }
    return floatValue(realOf(first) * realOf(second));
}

Value divide(Value left, Value right) {
    const auto [first, second] = numbersFor(left, "/", right);
    if (realOf(second) == 0) {
        throwNew("DivisionByZeroError", "Division by zero");
    }
    const bool overflows =
        second.integer == -1 && first.integer == std::numeric_limits<int64_t>::min();
    if (areInts(first, second) && !overflows && first.integer % second.integer == 0) {
        return intValue(first.integer / second.integer);
    }
    return floatValue(realOf(first) / realOf(second));
}

int64_t modulo(Value left, Value right) {
    const auto [first, second] = integersFor(left, "%", right);
    if (second == 0) {
        throwNew("DivisionByZeroError", "Modulo by zero");
    }
    return second == -1 ? 0 : first % second;
}

Value power(Value left, Value right) {
    const auto [base, exponent] = numbersFor(left, "**", right);
    if (areInts(base, exponent) && exponent.integer >= 0) {
        return integerPower(base.integer, exponent.integer);
    }
    if (realOf(base) == 0 && realOf(exponent) < 0) {
        deprecate("Power of base 0 and negative exponent is deprecated");
    }
    return floatValue(std::pow(realOf(base), realOf(exponent)));
}

Value bitAnd(Value left, Value right) {
    return combineBits(left, "&", right, false, std::bit_and());
}

Value bitOr(Value left, Value right) {
    return combineBits(left, "|", right, true, std::bit_or());
}

Value bitXor(Value left, Value right) {
    return combineBits(left, "^", right, false, std::bit_xor());
}

Value bitNot(Value value) {
    if (value.tag == Tag::String) {
        String* result = allocateString(value.string->length);
        std::ranges::transform(view(value.string), bytesOf(result), std::bit_not());
        return stringValue(result);
    }
    if (value.tag != Tag::Int && value.tag != Tag::Float) {
        throwTypeError("Cannot perform bitwise not on ", describeValue(value));
    }
    return intValue(~integerOperand(value).integer);
}

int64_t shiftLeft(Value left, Value right) {
    const auto [bits, distance] = integersFor(left, "<<", right);
    refuseNegativeShift(distance);
    return distance >= 64 ? 0 : static_cast<int64_t>(static_cast<uint64_t>(bits) << distance);
}

int64_t shiftRight(Value left, Value right) {
    const auto [bits, distance] = integersFor(left, ">>", right);
    refuseNegativeShift(distance);
    return bits >> std::min<int64_t>(distance, 63);
}

} // namespace howdah::runtime
