// PHP's comparisons.
#include "runtime/core/operators/compare.h"

#include "runtime/core/arrays/array.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/operators/ascii.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/operators/text_words.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/string.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace howdah::runtime {
namespace {

constexpr int uncomparable = 1;

bool isIntOrFloat(Value value) {
    return value.tag == Tag::Int || value.tag == Tag::Float;
}

int compareNumbers(Value left, Value right) {
    if (left.tag == Tag::Int && right.tag == Tag::Int) {
        return threeWay(left.integer, right.integer);
    }
    return threeWay(realOf(left), realOf(right));
}

/// `direction` is 1 when the number is the left operand and -1 when it is the right one.
int compareNumberWithString(Value number, const String* string, int direction) {
    if (number.tag == Tag::Float && std::isnan(number.real)) {
        return uncomparable;
    }
    const Value parsed = parseNumeric(view(string));
    if (parsed.tag != Tag::Undefined) {
        return direction * compareNumbers(number, parsed);
    }
    return direction * compareBytes(view(adopt(toString(number))), view(string));
}

/// The object is converted to the type of the other operand, if it can be.
int compareObjectWithOther(Object* object, Value other, int direction) {
    const ValueHandle kept = share(other);
    const auto ordered = [&](Value converted) {
        return direction > 0 ? compareValues(converted, other) : compareValues(other, converted);
    };
    if (other.tag == Tag::Bool) {
        return ordered(boolValue(true));
    }
    if (object->type->isEnum()) {
        return uncomparable;
    }
    if (isIntOrFloat(other)) {
        notice("Object of class ", object->type->displayName(), " could not be converted to ",
               typeName(other));
        return ordered(intValue(1));
    }
    if (other.tag == Tag::String && object->type->magic.toString != nullptr) {
        return ordered(adopt(toString(objectValue(object))).value());
    }
    return direction;
}

int compareObjects(Object* left, Object* right) {
    if (left == right) {
        return 0;
    }
    const ObjectHandle keptLeft = share(left);
    const ObjectHandle keptRight = share(right);
    if (left->type->native.compare != nullptr) {
        return left->type->native.compare(left, right);
    }
    return left->type->isEnum() ? uncomparable : compareProperties(left, right);
}

int compareWithNull(Value other) {
    return other.tag == Tag::String ? threeWay<uint64_t>(other.string->length, 0)
                                    : static_cast<int>(isTruthy(other));
}

int compareDifferentTypes(Value left, Value right) {
    if (isNull(left) || isNull(right)) {
        return compareWithNull(left) - compareWithNull(right);
    }
    if (left.tag == Tag::Object || right.tag == Tag::Object) {
        return left.tag == Tag::Object ? compareObjectWithOther(left.object, right, 1)
                                       : compareObjectWithOther(right.object, left, -1);
    }
    if (left.tag == Tag::Bool || right.tag == Tag::Bool) {
        return threeWay(isTruthy(left), isTruthy(right));
    }
    if (left.tag == Tag::Array || right.tag == Tag::Array) {
        return left.tag == Tag::Array ? 1 : -1;
    }
    if (isIntOrFloat(left) && right.tag == Tag::String) {
        return compareNumberWithString(left, right.string, 1);
    }
    if (left.tag == Tag::String && isIntOrFloat(right)) {
        return compareNumberWithString(right, left.string, -1);
    }
    return compareNumbers(toNumber(left), toNumber(right));
}

void refuseRecursion(const RecursionGuard& guard) {
    checkStack();
    if (guard.isRecursive()) {
        throwError("Nesting level too deep - recursive dependency?");
    }
}

bool arraysIdentical(Array* left, Array* right) {
    if (left == right) {
        return true;
    }
    const RecursionGuard guard(&left->header);
    refuseRecursion(guard);
    if (arraySize(left) != arraySize(right)) {
        return false;
    }
    int64_t position = noPosition;
    for (const auto [key, value] : entriesOf(left)) {
        position = arrayNext(right, position);
        if (!identical(key.value(), arrayKeyAt(right, position).value()) ||
            !identical(value, arrayValueAt(right, position))) {
            return false;
        }
    }
    return true;
}

/// The order of two lists of one length, if their leading numbers and strings settle it.
std::optional<int> compareTuples(const Array* left, const Array* right) {
    if (!isDense(left) || !isDense(right) || left->listSize != right->listSize || heapIsWatched) {
        return std::nullopt;
    }
    for (uint32_t index = 0; index < left->listSize; ++index) {
        const Value first = left->values[index];
        const Value second = right->values[index];
        if (first.tag != second.tag || first.tag > Tag::String) {
            return std::nullopt;
        }
        const int order = compareInline(first, second);
        if (order != 0) {
            return order;
        }
    }
    return 0;
}

int compareSlots(Value left, Value right) {
    if (left.tag == Tag::Undefined || right.tag == Tag::Undefined) {
        return left.tag == right.tag ? 0 : uncomparable;
    }
    return compareValues(left, right);
}

Array* dynamicPropertiesOf(const Object* object) {
    return object->dynamicProperties != nullptr ? object->dynamicProperties : emptyArray();
}

/// Most strings are ruled out as numbers by their first byte.
bool cannotBeNumeric(std::string_view text) {
    return text.empty() || static_cast<unsigned char>(text.front()) > '9';
}

} // namespace

int compareValues(Value left, Value right) {
    // Most comparisons that get here are of two words.
    if (left.tag == Tag::String && right.tag == Tag::String &&
        (cannotBeNumeric(view(left.string)) || cannotBeNumeric(view(right.string)))) {
        return threeWay(stringDifference(left.string, right.string), 0);
    }
    left = dereference(left);
    right = dereference(right);
    if (isIntOrFloat(left) && isIntOrFloat(right)) {
        return compareNumbers(left, right);
    }
    if (left.tag == right.tag) {
        switch (left.tag) {
        case Tag::String:
            return compareSmartly(view(left.string), view(right.string));
        case Tag::Array:
            return compareArrays(left.array, right.array);
        case Tag::Object:
            return compareObjects(left.object, right.object);
        default:
            break;
        }
    }
    return compareDifferentTypes(left, right);
}

bool looselyEqual(Value left, Value right) {
    if (left.tag == Tag::String && right.tag == Tag::String && cannotBeNumeric(view(left.string))) {
        return stringsEqual(left.string, right.string);
    }
    return compareValues(left, right) == 0;
}

bool identical(Value left, Value right) {
    left = dereference(left);
    right = dereference(right);
    if (left.tag != right.tag || isNull(left)) {
        return isNull(left) && isNull(right);
    }
    switch (left.tag) {
    case Tag::Float:
        return left.real == right.real;
    case Tag::String:
        return stringsEqual(left.string, right.string);
    case Tag::Array:
        return arraysIdentical(left.array, right.array);
    default:
        return left.integer == right.integer;
    }
}

int compareSmartly(std::string_view left, std::string_view right) {
    if (cannotBeNumeric(left) || cannotBeNumeric(right)) {
        return compareBytes(left, right);
    }
    const NumericPrefix first = parseNumericPrefix(left);
    const NumericPrefix second = first.isWhole ? parseNumericPrefix(right) : NumericPrefix();
    if (!second.isWhole) {
        return compareBytes(left, right);
    }
    if (first.overflowed && second.number.tag == Tag::Int) {
        return first.number.real > 0 ? 1 : -1;
    }
    if (second.overflowed && first.number.tag == Tag::Int) {
        return second.number.real > 0 ? -1 : 1;
    }
    // Numbers too large to be told apart as floats are compared as text.
    const int order = compareNumbers(first.number, second.number);
    const bool isImprecise =
        (first.overflowed && second.overflowed) || std::isinf(realOf(first.number));
    return order == 0 && isImprecise ? compareBytes(left, right) : order;
}

int compareIgnoringCase(std::string_view left, std::string_view right) {
    const size_t common = std::min(left.size(), right.size());
    for (size_t index = 0; index < common; ++index) {
        const int order =
            threeWay<unsigned char>(ascii::toLower(left[index]), ascii::toLower(right[index]));
        if (order != 0) {
            return order;
        }
    }
    return threeWay(left.size(), right.size());
}

int compareArrays(Array* left, Array* right) {
    if (left == right) {
        return 0;
    }
    if (const std::optional<int> order = compareTuples(left, right)) {
        return *order;
    }
    const ArrayHandle keptLeft = share(left);
    const ArrayHandle keptRight = share(right);
    const RecursionGuard guard(&left->header);
    refuseRecursion(guard);
    if (arraySize(left) != arraySize(right)) {
        return threeWay(arraySize(left), arraySize(right));
    }
    for (const auto [key, value] : entriesOf(left)) {
        const Value* other = arrayFind(right, key);
        const int order = other != nullptr ? compareValues(value, *other) : uncomparable;
        if (order != 0) {
            return order;
        }
    }
    return 0;
}

int compareProperties(Object* left, Object* right) {
    if (left->type != right->type) {
        return uncomparable;
    }
    const RecursionGuard guard(&left->header);
    refuseRecursion(guard);
    for (size_t slot = 0; slot < left->type->slotCount; ++slot) {
        if (const int order = compareSlots(slotsOf(left)[slot], slotsOf(right)[slot]); order != 0) {
            return order;
        }
    }
    return compareArrays(dynamicPropertiesOf(left), dynamicPropertiesOf(right));
}

} // namespace howdah::runtime
