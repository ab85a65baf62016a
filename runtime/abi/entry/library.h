// What optimized code calls for builtins and new values, once it has checked the types itself.
#pragma once

#include "runtime/abi/builtin_record.h"
#include "runtime/abi/frame.h"

#include <array>

namespace howdah::abi {

/// Stack memory for the text of a scalar. Like a literal it is immortal, but nothing may keep it.
struct ScratchString {
    String string;
    std::array<char, 32> bytes;
};

extern "C" {

/// Runs a builtin in a frame whose slots hold a borrowed argument of the declared type, or the
/// default, for each parameter. With `hw_exception` set, the result is Undefined.
Value hw_enter_builtin(BuiltinFunction* builtin, Frame* frame, uint64_t argumentCountAndFlags);

/// Gives the text of null, a bool, an int or a float. It is null where the text does not fit, and
/// for NAN, which warns.
String* hw_scratch_text(Value scalar, ScratchString* scratch);
String* hw_int_to_string(int64_t number);

/// The same as the C library's `fmod`.
double hw_fmod(double dividend, double divisor);

/// Like `hw_concat` and `hw_add`. If the first operand has `dyingCount`, all of which the caller
/// releases next, it may be changed in place and given with one more count.
String* hw_extend_string(Value* strings, uint64_t count, int64_t dyingCount);
Array* hw_extend_array(Array* array, Array* more, int64_t dyingCount);

/// A cell that consumes the value. Undefined becomes null.
Reference* hw_new_reference(Value value);

/// Whether the value is a closure or the name of a function, and so is callable from any scope.
bool hw_is_plain_callable(Value value);

/// Each drops an element, whose count the caller has taken, from an unshared list.
void hw_pop_list(Array* list);
void hw_shift_list(Array* list);

} // extern "C"

} // namespace howdah::abi
