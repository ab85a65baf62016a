// PHP's casts.
#include "runtime/core/operators/convert.h"

#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/call.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/resource.h"
#include "runtime/core/values/string.h"

#include <cmath>

namespace howdah::runtime {
namespace {

void warnIfNan(Value value, std::string_view type) {
    if (value.tag == Tag::Float && std::isnan(value.real)) {
        warnNanCoerced(type);
    }
}

void warnObjectIsNoNumber(const Object* object, std::string_view type) {
    warn("Object of class ", object->type->displayName(), " could not be converted to ", type);
}

String* objectToString(Object* object) {
    if (object->type->magic.toString == nullptr) {
        throwError("Object of class ", object->type->displayName(),
                   " could not be converted to string");
    }
    const ValueHandle result = adopt(callMethod(object, object->type->magic.toString));
    return toString(result.get());
}

} // namespace

bool isTruthy(Value value) {
    switch (value.tag) {
    case Tag::Undefined:
    case Tag::Null:
        return false;
    case Tag::Bool:
    case Tag::Int:
        return value.integer != 0;
    case Tag::Float:
        return value.real != 0;
    case Tag::String:
        return value.string->length > 1 ||
               (value.string->length == 1 && *bytesOf(value.string) != '0');
    case Tag::Array:
        return arraySize(value.array) != 0;
    case Tag::Reference:
        return isTruthy(value.reference->value);
    default:
        return true;
    }
}

bool toBoolSlowly(Value value) {
    const bool result = isTruthy(value);
    warnIfNan(dereference(value), "bool");
    return result;
}

int64_t toIntSlowly(Value value) {
    switch (value.tag) {
    case Tag::Int:
        return value.integer;
    case Tag::Float:
        return castFloatToInt(value.real);
    case Tag::String:
        return stringToInt(view(value.string));
    case Tag::Object:
        warnObjectIsNoNumber(value.object, "int");
        return 1;
    case Tag::Resource:
        return resourceId(resourceOf(value));
    case Tag::Reference:
        return toInt(value.reference->value);
    default:
        return isTruthy(value) ? 1 : 0;
    }
}

double toFloatSlowly(Value value) {
    switch (value.tag) {
    case Tag::Float:
        return value.real;
    case Tag::String:
        return stringToFloat(view(value.string));
    case Tag::Object:
        warnObjectIsNoNumber(value.object, "float");
        return 1;
    case Tag::Reference:
        return toFloat(value.reference->value);
    default:
        return static_cast<double>(toInt(value));
    }
}

String* toStringSlowly(Value value) {
    switch (value.tag) {
    case Tag::Int:
        return intToString(value.integer);
    case Tag::Float:
        warnIfNan(value, "string");
        return floatToString(value.real);
    case Tag::String:
        return retain(value.string);
    case Tag::Array:
        warn("Array to string conversion");
        return internString("Array");
    case Tag::Object:
        return objectToString(value.object);
    case Tag::Resource:
        return newString(joined("Resource id #", resourceId(resourceOf(value))));
    case Tag::Reference:
        return toString(value.reference->value);
    default:
        return isTruthy(value) ? byteString('1') : emptyString();
    }
}

Array* toArray(Value value) {
    value = dereference(value);
    if (value.tag == Tag::Array) {
        return retain(value.array);
    }
    if (value.tag == Tag::Object) {
        return objectToArray(value.object);
    }
    if (isNull(value)) {
        return emptyArray();
    }
    warnIfNan(value, "array");
    retain(value);
    return newListOf({&value, 1});
}

Object* toObject(Value value) {
    value = dereference(value);
    if (value.tag == Tag::Object) {
        return retain(value.object);
    }
    if (value.tag == Tag::Array) {
        return arrayToObject(value.array);
    }
    if (isNull(value)) {
        return newStdClass();
    }
    warnIfNan(value, "object");
    Array* properties = newHash(1);
    arrayAddNew(properties, Key::exact(internString("scalar")), retain(value));
    return newStdClass(properties);
}

Value toNumber(Value value) {
    value = dereference(value);
    if (value.tag == Tag::String) {
        const Value number = parseNumericPrefix(view(value.string)).number;
        return number.tag == Tag::Undefined ? intValue(0) : number;
    }
    if (value.tag == Tag::Object) {
        warnObjectIsNoNumber(value.object, "number");
        return intValue(1);
    }
    return value.tag == Tag::Float ? value : intValue(toInt(value));
}

int64_t castFloatToInt(double real) {
    if (!fitsInt(real)) {
        warn("The float ", formatFloat(real), " is not representable as an int, cast occurred");
    }
    return wrapFloatToInt(real);
}

int64_t narrowFloatToInt(double real) {
    const int64_t integer = castFloatToInt(real);
    if (std::isnan(real) || (fitsInt(real) && static_cast<double>(integer) != real)) {
        deprecateLostPrecision(real);
    }
    return integer;
}

void deprecateLostPrecision(double real) {
    deprecate("Implicit conversion from float ", formatFloat(real), " to int loses precision");
}

void deprecateLostPrecision(std::string_view floatString) {
    deprecate("Implicit conversion from float-string \"", floatString, "\" to int loses precision");
}

void warnNanCoerced(std::string_view type) {
    warn("unexpected NAN value was coerced to ", type);
}

std::string_view typeName(Value value) {
    switch (value.tag) {
    case Tag::Bool:
        return "bool";
    case Tag::Int:
        return "int";
    case Tag::Float:
        return "float";
    case Tag::String:
        return "string";
    case Tag::Array:
        return "array";
    case Tag::Object:
        return value.object->type->displayName();
    case Tag::Resource:
        return "resource";
    case Tag::Reference:
        return typeName(value.reference->value);
    default:
        return "null";
    }
}

} // namespace howdah::runtime
