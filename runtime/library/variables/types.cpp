// Asking for and changing the type of a value.
#include "runtime/core/objects/class.h"
#include "runtime/core/operators/ascii.h"
#include "runtime/core/values/resource.h"
#include "runtime/library/strings/pieces.h"

#include <cmath>
#include <cstdlib>
#include <string>

namespace howdah::runtime {
namespace {

/// Undefined for a name that is no type.
Value castByName(std::string_view type, Value value) {
    if (type == "int" || type == "integer") {
        return intValue(toInt(value));
    }
    if (type == "float" || type == "double") {
        return floatValue(toFloat(value));
    }
    if (type == "bool" || type == "boolean") {
        return boolValue(toBool(value));
    }
    if (type == "string") {
        return stringValue(toString(value));
    }
    if (type == "array") {
        return arrayValue(toArray(value));
    }
    if (type == "object") {
        return objectValue(toObject(value));
    }
    if (type == "null" && value.tag == Tag::Float && std::isnan(value.real)) {
        warnNanCoerced("null");
    }
    return type == "null" ? nullValue() : undefinedValue();
}

/// As `strtoll`, which also learns the prefixes `0b` and `0o`.
int64_t readInBase(std::string_view text, int base) {
    std::string digits(text.substr(ascii::skip(text, 0, ascii::isSpace)));
    const size_t start = digits.starts_with('-') || digits.starts_with('+') ? 1 : 0;
    const char letter = digits[start] == '0' ? ascii::toLower(ascii::at(digits, start + 1)) : '\0';
    const int prefixBase = letter == 'b' ? 2 : 8;
    if ((letter == 'b' || letter == 'o') && (base == 0 || base == prefixBase)) {
        digits.erase(start, 2);
        base = prefixBase;
    }
    return std::strtoll(digits.c_str(), nullptr, base);
}

std::string_view legacyTypeName(Value value) {
    switch (value.tag) {
    case Tag::Null:
        return "NULL";
    case Tag::Bool:
        return "boolean";
    case Tag::Int:
        return "integer";
    case Tag::Float:
        return "double";
    case Tag::Object:
        return "object";
    case Tag::Resource:
        return resourceOf(value)->type != nullptr ? "resource" : "resource (closed)";
    default:
        return typeName(value);
    }
}

const Resource* resourceArgument(Arguments arguments) {
    if (!arguments.is(0, Tag::Resource)) {
        arguments.failExpected(0, "resource");
    }
    return resourceOf(arguments[0]);
}

} // namespace

HOWDAH_FUNCTION(gettype, "pure (mixed $value): string") {
    return internString(legacyTypeName(arguments[0]));
}

HOWDAH_FUNCTION(get_debug_type, "pure (mixed $value): string") {
    if (!arguments.is(0, Tag::Resource)) {
        return internString(typeName(arguments[0]));
    }
    const ResourceType* type = resourceOf(arguments[0])->type;
    return joined("resource (", type != nullptr ? type->name : "closed", ")");
}

HOWDAH_FUNCTION(settype, "(mixed &$var, string $type): bool") {
    const std::string type = ascii::lowered(arguments.text(1));
    const ValueHandle old = share(arguments.value(0));
    if (type == "string" && old.tag() == Tag::Object &&
        old->object->type->magic.toString == nullptr) {
        // The cast below throws, and PHP leaves an empty string behind.
        arguments.assign(0, stringValue(emptyString()));
    }
    const Value converted = castByName(type, old.get());
    if (type == "resource") {
        throwValueError("Cannot convert to resource type");
    }
    if (converted.tag == Tag::Undefined) {
        arguments.failValue(1, "must be a valid type");
    }
    arguments.assign(0, converted);
    return true;
}

HOWDAH_FUNCTION(intval, "(mixed $value, int $base = 10): int") {
    if (arguments.integer(1) == 10 || !arguments.is(0, Tag::String)) {
        return toInt(arguments[0]);
    }
    return readInBase(arguments.text(0), static_cast<int>(arguments.integer(1)));
}

HOWDAH_FUNCTION(floatval, "pure (mixed $value): float") {
    return toFloat(arguments[0]);
}
HOWDAH_ALIAS(doubleval, floatval)

HOWDAH_FUNCTION(boolval, "(mixed $value): bool") {
    return toBool(arguments[0]);
}

HOWDAH_FUNCTION(strval, "(mixed $value): string") {
    return toString(arguments[0]);
}

HOWDAH_FUNCTION(is_null, "pure (mixed $value): bool") {
    return arguments.isNull(0);
}

HOWDAH_FUNCTION(is_bool, "pure (mixed $value): bool") {
    return arguments.is(0, Tag::Bool);
}

HOWDAH_FUNCTION(is_int, "pure (mixed $value): bool") {
    return arguments.is(0, Tag::Int);
}
HOWDAH_ALIAS(is_integer, is_int)
HOWDAH_ALIAS(is_long, is_int)

HOWDAH_FUNCTION(is_float, "pure (mixed $value): bool") {
    return arguments.is(0, Tag::Float);
}
HOWDAH_ALIAS(is_double, is_float)

HOWDAH_FUNCTION(is_string, "pure (mixed $value): bool") {
    return arguments.is(0, Tag::String);
}

HOWDAH_FUNCTION(is_array, "pure (mixed $value): bool") {
    return arguments.is(0, Tag::Array);
}

HOWDAH_FUNCTION(is_object, "pure (mixed $value): bool") {
    return arguments.is(0, Tag::Object);
}

HOWDAH_FUNCTION(is_resource, "pure (mixed $value): bool") {
    return arguments.is(0, Tag::Resource) && resourceOf(arguments[0])->type != nullptr;
}

HOWDAH_FUNCTION(is_scalar, "pure (mixed $value): bool") {
    return arguments[0].tag >= Tag::Bool && arguments[0].tag <= Tag::String;
}

HOWDAH_FUNCTION(is_numeric, "pure (mixed $value): bool") {
    if (arguments.is(0, Tag::String)) {
        return parseNumericPrefix(arguments.text(0)).isWhole;
    }
    return arguments.is(0, Tag::Int) || arguments.is(0, Tag::Float);
}

HOWDAH_FUNCTION(is_iterable, "pure (mixed $value): bool") {
    return arguments.is(0, Tag::Array) ||
           (arguments.is(0, Tag::Object) && arguments.object(0)->type->isTraversable);
}

HOWDAH_FUNCTION(is_countable, "pure (mixed $value): bool") {
    return arguments.is(0, Tag::Array) ||
           (arguments.is(0, Tag::Object) && instanceOf(arguments.object(0), "Countable"));
}

HOWDAH_FUNCTION(get_resource_type, "($resource): string") {
    return resourceTypeName(resourceArgument(arguments));
}

HOWDAH_FUNCTION(get_resource_id, "($resource): int") {
    return resourceId(resourceArgument(arguments));
}

} // namespace howdah::runtime
