// PHP's arithmetic, bitwise and string operators. Operands are borrowed and are no References;
// results are owned. Any of them may warn, run user code and throw.
#pragma once

#include "runtime/abi/modes.h"
#include "runtime/core/values/handles.h"

#include <cstdint>

namespace howdah::runtime {

Value add(Value left, Value right);
Value subtract(Value left, Value right);
Value multiply(Value left, Value right);
Value divide(Value left, Value right);
int64_t modulo(Value left, Value right);
Value power(Value left, Value right);

Value bitAnd(Value left, Value right);
Value bitOr(Value left, Value right);
Value bitXor(Value left, Value right);
Value bitNot(Value value);
int64_t shiftLeft(Value left, Value right);
int64_t shiftRight(Value left, Value right);

/// The value after `++` or `--`.
Value increment(Value value);
Value decrement(Value value);

/// The next string in Perl's order: "az" gives "ba". It does not warn.
String* incrementAlphanumeric(const String* string);

/// `.` on any values.
String* concatenate(Value left, Value right);

constexpr bool isPostfix(abi::Update update) {
    return update == abi::Update::PostIncrement || update == abi::Update::PostDecrement;
}

/// The value that a compound assignment or increment stores.
Value applyUpdate(abi::Update update, Value old, Value operand);

/// Applies the update if that needs no warning, error, type change or user code, and says whether
/// it did. `.=` appends in place. `slot` holds no Reference; `result` gets the expression's value,
/// owned. As the tag stays the same, it is safe in a typed property too.
bool tryUpdateInPlace(abi::Update update, Value& slot, Value operand, Value& result);

/// Applies any update to a variable, through its Reference with the type check if it holds one, and
/// gives the expression's value. Undefined reads as null. The caller keeps `slot` at its address
/// while user code runs.
Value updateVariable(abi::Update update, Value& slot, Value operand);

} // namespace howdah::runtime
