// Entry points for operators and conversions; entry.h gives the rules.
#pragma once

#include "runtime/abi/frame.h"

namespace howdah::abi {

extern "C" {

Value hw_add(Value left, Value right);
Value hw_subtract(Value left, Value right);
Value hw_multiply(Value left, Value right);
Value hw_divide(Value left, Value right);
int64_t hw_modulo(Value left, Value right);
Value hw_power(Value left, Value right);
Value hw_bit_and(Value left, Value right);
Value hw_bit_or(Value left, Value right);
Value hw_bit_xor(Value left, Value right);
Value hw_bit_not(Value value);
int64_t hw_shift_left(Value left, Value right);
int64_t hw_shift_right(Value left, Value right);
Value hw_increment(Value value);
Value hw_decrement(Value value);
String* hw_concat(Value* strings, uint64_t count);

bool hw_equal(Value left, Value right);
bool hw_identical(Value left, Value right);
bool hw_less(Value left, Value right);
bool hw_less_equal(Value left, Value right);
int64_t hw_compare(Value left, Value right);

bool hw_to_bool(Value value);
int64_t hw_to_int(Value value);
double hw_to_float(Value value);
String* hw_to_string(Value value);
Array* hw_to_array(Value value);
Object* hw_to_object(Value value);
}

} // namespace howdah::abi
