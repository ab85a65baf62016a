// Functions that look into an array: counting, searching, and its first and last entries.
#include "runtime/core/arrays/held_walk.h"
#include "runtime/core/calls/call.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/operators/compare.h"
#include "runtime/core/operators/convert.h"
#include "runtime/library/arrays/support.h"
#include "runtime/library/builtin.h"

#include <algorithm>
#include <optional>
#include <span>

namespace howdah::runtime {
namespace {

bool matchesNeedle(Value needle, Value element, bool strict) {
    const Value value = dereference(element);
    if (needle.tag == Tag::Int && value.tag == Tag::Int) {
        return needle.integer == value.integer;
    }

    return strict ? identical(needle, value) : looselyEqual(needle, value);
}

std::optional<Key> searchArray(Value needle, const Array* haystack, bool strict) {
    // A string that starts above the digits is not numeric, so it equals only the same string.
    if (needle.tag == Tag::String &&
        (strict || static_cast<uint8_t>(*bytesOf(needle.string)) > '9')) {
        for (const auto [key, element] : HeldEntries(haystack)) {
            if (element.tag == Tag::String ? sameKeyBytes(needle.string, element.string)
                                           : matchesNeedle(needle, element, strict)) {
                return key;
            }
        }
        return std::nullopt;
    }
    if (needle.tag == Tag::Int && isDense(haystack)) {
        const std::span<const Value> values(haystack->values, haystack->listSize);
        const auto found = std::ranges::find_if(values, [=](const Value& value) {
            return value.tag == Tag::Int ? value.integer == needle.integer
                                         : matchesNeedle(needle, value, strict);
        });
        return found != values.end() ? std::optional(Key::ofInt(found - values.begin()))
                                     : std::nullopt;
    }
    for (const auto [key, element] : HeldEntries(haystack)) {
        if (matchesNeedle(needle, element, strict)) {
            return key;
        }
    }
    return std::nullopt;
}

int64_t lastPosition(const Array* array) {
    return arrayPrevious(array, arrayEnd(array));
}

Value keyOrNull(const Array* array, int64_t position) {
    return position != noPosition ? retain(arrayKeyAt(array, position).value()) : nullValue();
}

Value elementOrNull(const Array* array, int64_t position) {
    return position != noPosition ? readOwned(arrayValueAt(array, position)) : nullValue();
}

} // namespace

HOWDAH_CONSTANT(COUNT_NORMAL, "0")
HOWDAH_CONSTANT(COUNT_RECURSIVE, "1")

HOWDAH_FUNCTION(count, "(Countable|array $value, int $mode = COUNT_NORMAL): int") {
    const Value value = arguments[0];
    const int64_t mode = arguments.integer(1);
    if (mode != 0 && mode != 1) {
        arguments.failValue(1, "must be either COUNT_NORMAL or COUNT_RECURSIVE");
    }
    if (value.tag == Tag::Array) {
        return intValue(mode == 0 ? arraySize(value.array) : countRecursively(value.array));
    }
    const Class* type = value.object->type;
    if (type->native.count != nullptr) {
        return intValue(type->native.count(value.object));
    }
    return intValue(toInt(adopt(callMethod(value.object, type->magic.count)).get()));
}

HOWDAH_ALIAS(sizeof, count)

HOWDAH_FUNCTION(in_array, "(mixed $needle, array $haystack, bool $strict = false): bool") {
    return boolValue(
        searchArray(arguments[0], arguments.array(1), arguments.boolean(2)).has_value());
}

HOWDAH_FUNCTION(array_search,
                "(mixed $needle, array $haystack, bool $strict = false): string|int|false") {
    const auto key = searchArray(arguments[0], arguments.array(1), arguments.boolean(2));
    return key ? retain(key->value()) : boolValue(false);
}

HOWDAH_FUNCTION(array_key_exists, "($key, array $array): bool") {
    Value key = arguments[0];
    if (isPlainKey(key)) [[likely]] {
        return findQuickly(arguments.array(1), key, nullptr) != nullptr;
    }
    if (key.tag == Tag::Null) {
        deprecate("Using null as the key parameter for array_key_exists() is deprecated, "
                  "use an empty string instead");
        key = stringValue(emptyString());
    } else if (key.tag == Tag::Array || key.tag == Tag::Object) {
        // PHP compiles a direct call to an instruction, which has the wording of `$array[$key]`.
        const bool isDirect = hw_frame->self != calledDynamically &&
                              view(infoOf(hw_frame->function).name) == "array_key_exists";
        if (!isDirect) {
            arguments.failType(0, "must be a valid array offset type");
        }
    }
    return boolValue(arrayFind(arguments.array(1), toKey(key)) != nullptr);
}

HOWDAH_ALIAS(key_exists, array_key_exists)

HOWDAH_FUNCTION(array_keys,
                "(array $array, mixed $filter_value = UNKNOWN, bool $strict = false): array") {
    const Array* array = arguments.array(0);
    if (arguments[1].tag == Tag::Undefined) {
        return newListFrom(arraySize(array), HeldEntries(array),
                           [](const ArrayEntry& entry) { return retain(entry.key.value()); });
    }
    ArrayHandle keys = adopt(newList());
    for (const auto [key, element] : HeldEntries(array)) {
        if (matchesNeedle(arguments[1], element, arguments.boolean(2))) {
            arrayAppend(keys.get(), retain(key.value()));
        }
    }
    return keys.takeValue();
}

HOWDAH_FUNCTION(array_is_list, "pure (array $array): bool") {
    return boolValue(arrayIsList(arguments.array(0)));
}

HOWDAH_FUNCTION(array_key_first, "(array $array): string|int|null") {
    return keyOrNull(arguments.array(0), firstPosition(arguments.array(0)));
}

HOWDAH_FUNCTION(array_key_last, "(array $array): string|int|null") {
    return keyOrNull(arguments.array(0), lastPosition(arguments.array(0)));
}

HOWDAH_FUNCTION(array_first, "(array $array): mixed") {
    return elementOrNull(arguments.array(0), firstPosition(arguments.array(0)));
}

HOWDAH_FUNCTION(array_last, "(array $array): mixed") {
    return elementOrNull(arguments.array(0), lastPosition(arguments.array(0)));
}

} // namespace howdah::runtime
