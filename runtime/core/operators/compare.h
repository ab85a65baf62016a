// PHP's comparisons. Operands are borrowed and may be References; Undefined counts as null.
#pragma once

#include "runtime/core/values/handles.h"

#include <string_view>

namespace howdah::runtime {

/// -1, 0 or 1; 1 when the two are unordered, as NAN is.
template <typename T>
constexpr int threeWay(T left, T right) {
    if (left == right) {
        return 0;
    }
    return left < right ? -1 : 1;
}

/// `<=>`. Values that cannot be compared give 1 in either order. It may warn, run code and throw.
int compareValues(Value left, Value right);

/// `compareValues`, with no call for two ints or two floats.
[[gnu::always_inline]] inline int compareInline(Value left, Value right) {
    if (left.tag == Tag::Int && right.tag == Tag::Int) {
        return static_cast<int>(left.integer > right.integer) -
               static_cast<int>(left.integer < right.integer);
    }
    if (left.tag == Tag::Float && right.tag == Tag::Float) {
        return threeWay(left.real, right.real);
    }
    return compareValues(left, right);
}

/// `==`. It may warn, run code and throw.
bool looselyEqual(Value left, Value right);

/// `===`. It throws only for arrays that contain themselves.
bool identical(Value left, Value right);

/// As `<=>` compares strings: as numbers if both are numeric.
int compareSmartly(std::string_view left, std::string_view right);

/// Byte by byte, giving -1, 0 or 1.
inline int compareBytes(std::string_view left, std::string_view right) {
    return threeWay(left.compare(right), 0);
}

/// Likewise, with ASCII letters in lower case.
int compareIgnoringCase(std::string_view left, std::string_view right);

/// As `strnatcmp` and `strnatcasecmp`.
int compareNaturally(std::string_view left, std::string_view right, bool ignoresCase);

/// `<=>` on arrays, and on objects by class and properties whatever their native hook says.
int compareArrays(Array* left, Array* right);
int compareProperties(Object* left, Object* right);

} // namespace howdah::runtime
