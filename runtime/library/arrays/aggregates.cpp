// Functions that reduce an array to one number or one of its values.
#include "runtime/core/arrays/held_walk.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/operators/arithmetic.h"
#include "runtime/core/operators/compare.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/operators/short_numbers.h"
#include "runtime/library/arrays/support.h"
#include "runtime/library/builtin.h"

namespace howdah::runtime {
namespace {

bool isArithmeticOperand(Value value) {
    if (value.tag == Tag::String) {
        return parseNumericPrefix(view(value.string)).number.tag != Tag::Undefined;
    }
    return !isCounted(value);
}

/// False, with nothing done, for Undefined and where ints overflow.
[[gnu::always_inline]] inline bool addPlainly(Value& total, Value number) {
    if (total.tag == Tag::Int && number.tag == Tag::Int) {
        int64_t sum = 0;
        const bool overflows = __builtin_add_overflow(total.integer, number.integer, &sum);
        total.integer = overflows ? total.integer : sum;
        return !overflows;
    }
    if (number.tag != Tag::Undefined) {
        total = floatValue(realOf(total) + realOf(number));
    }
    return number.tag != Tag::Undefined;
}

Value accumulate(const Array* array, abi::Update operation, Value total) {
    const bool adds = operation == abi::Update::Add;
    for (const auto [key, element] : HeldEntries(array)) {
        if (adds && addPlainly(total, plainNumber(element))) {
            continue;
        }
        const ValueHandle value = share(dereference(element));
        if (isArithmeticOperand(value.get())) {
            total = applyUpdate(operation, total, value.get());
            continue;
        }
        runningBuiltin().warn(adds ? "Addition" : "Multiplication", " is not supported on type ",
                              describeValue(value.get()));
        if (value.tag() == Tag::String || value.tag() == Tag::Resource) {
            total = applyUpdate(operation, total, intValue(toInt(value.get())));
        }
    }
    return total;
}

bool isBelow(Value left, Value right) {
    return compareInline(left, right) < 0;
}

Value extremeElement(Value argument, bool wantsLargest) {
    if (argument.tag != Tag::Array) {
        requireArrays({&argument, 1}, 1);
    }
    const Value* best = nullptr;
    for (const auto [key, element] : HeldEntries(argument.array)) {
        const int order = best != nullptr ? compareInline(*best, element) : 0;
        if (best == nullptr || (wantsLargest ? order < 0 : order > 0)) {
            best = &element;
        }
    }
    if (best == nullptr) {
        runningBuiltin().failValue(0, "must contain at least one element");
    }
    return readOwned(*best);
}

bool isExactFloat(Value value) {
    if (value.tag != Tag::Int) {
        return value.tag == Tag::Float;
    }
    const auto rounded = static_cast<double>(value.integer);
    return rounded < 0x1p63 && static_cast<int64_t>(rounded) == value.integer;
}

/// PHP's max() compares these as machine numbers. From the first other pair on it uses the general
/// comparison, in which NAN is greater whichever side it is on.
bool areMachineNumbers(Value left, Value right) {
    return (left.tag == Tag::Int && right.tag == Tag::Int) ||
           (isExactFloat(left) && isExactFloat(right));
}

/// PHP has a shorter path for a direct call with two arguments, which settles ties and NAN
/// differently.
bool isDirectPair(std::span<const Value> others) {
    return others.size() == 1 && hw_frame->self != calledDynamically;
}

} // namespace

HOWDAH_FUNCTION(array_sum, "(array $array): int|float") {
    return accumulate(arguments.array(0), abi::Update::Add, intValue(0));
}

HOWDAH_FUNCTION(array_product, "(array $array): int|float") {
    return accumulate(arguments.array(0), abi::Update::Multiply, intValue(1));
}

HOWDAH_FUNCTION(min, "(mixed $value, mixed ...$values): mixed") {
    Value least = arguments[0];
    const std::span<const Value> others = arguments.rest();
    if (others.empty()) {
        return extremeElement(least, false);
    }
    if (isDirectPair(others)) {
        return retain(isBelow(least, others[0]) ? least : others[0]);
    }
    for (const Value other : others) {
        least = isBelow(other, least) ? other : least;
    }
    return retain(least);
}

HOWDAH_FUNCTION(max, "(mixed $value, mixed ...$values): mixed") {
    Value most = arguments[0];
    const std::span<const Value> others = arguments.rest();
    if (others.empty()) {
        return extremeElement(most, true);
    }
    if (isDirectPair(others)) {
        const bool takesOther = areMachineNumbers(most, others[0])
                                    ? compareValues(others[0], most) > 0
                                    : isBelow(most, others[0]);
        return retain(takesOther ? others[0] : most);
    }
    bool isNumeric = true;
    for (const Value other : others) {
        isNumeric = isNumeric && areMachineNumbers(most, other);
        most = (isNumeric ? isBelow(most, other) : compareValues(other, most) > 0) ? other : most;
    }
    return retain(most);
}

} // namespace howdah::runtime
