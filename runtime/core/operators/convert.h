// PHP's casts. Operands are borrowed and may be References; Undefined counts as null. A returned
// block is owned. Any cast may warn, and so run user code and throw.
#pragma once

#include "runtime/core/operators/numbers.h"
#include "runtime/core/values/handles.h"

#include <cstdint>
#include <string_view>

namespace howdah::runtime {

/// `(bool)` with no warning for NAN.
bool isTruthy(Value value);

bool toBoolSlowly(Value value);
int64_t toIntSlowly(Value value);
double toFloatSlowly(Value value);
String* toStringSlowly(Value value);

inline bool toBool(Value value) {
    return value.tag == Tag::Bool ? value.integer != 0 : toBoolSlowly(value);
}

inline int64_t toInt(Value value) {
    return value.tag == Tag::Int ? value.integer : toIntSlowly(value);
}

inline double toFloat(Value value) {
    return value.tag == Tag::Float ? value.real : toFloatSlowly(value);
}

inline String* toString(Value value) {
    return value.tag == Tag::String ? retain(value.string) : toStringSlowly(value);
}

Array* toArray(Value value);
Object* toObject(Value value);

/// An int or float, with no warning for a string that is not numeric.
Value toNumber(Value value);

/// `(int) $real`, which warns when the float is out of range.
int64_t castFloatToInt(double real);

/// A float where an int is needed, as for `%` or an array key: it warns like the cast, and a lost
/// fraction is deprecated.
int64_t narrowFloatToInt(double real);

/// Reports "Implicit conversion from float 1.5 to int loses precision", or from a float-string.
void deprecateLostPrecision(double real);
void deprecateLostPrecision(std::string_view floatString);

/// Reports `unexpected NAN value was coerced to <type>`.
void warnNanCoerced(std::string_view type);

/// The type as operator errors give it: `null`, `bool`, `int` and so on, or an object's class.
std::string_view typeName(Value value);

} // namespace howdah::runtime
