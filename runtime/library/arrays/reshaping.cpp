// Functions that make an array from the entries of another.
#include "runtime/core/arrays/gaps.h"
#include "runtime/core/arrays/held_walk.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/operators/convert.h"
#include "runtime/library/arrays/support.h"
#include "runtime/library/builtin.h"

#include <algorithm>
#include <cctype>
#include <ranges>

namespace howdah::runtime {
namespace {

void addCopy(Array* target, Key key, Value element, bool preservesKeys) {
    if (preservesKeys) {
        arrayAddNew(target, key, copyElement(element));
    } else {
        addRenumbered(target, key, copyElement(element));
    }
}

int64_t positionOfIndex(const Array* array, size_t index) {
    if (arrayEnd(array) == arraySize(array)) {
        return static_cast<int64_t>(index);
    }
    int64_t position = arrayNext(array, noPosition);
    for (; index > 0; --index) {
        position = arrayNext(array, position);
    }
    return position;
}

/// A row's column for `array_column`, or Undefined.
ValueHandle columnOf(Value row, Value name) {
    if (row.tag == Tag::Array) {
        const Value* element = arrayFind(row.array, plainKey(name));
        return element != nullptr ? share(dereference(*element)) : ValueHandle();
    }
    if (row.tag != Tag::Object) {
        return {};
    }
    const StringHandle property = adopt(toString(name));
    Class* scope = callingScope();
    const bool isThere = hasProperty(row.object, property.get(), PropertyTest::Exists, scope) ||
                         hasProperty(row.object, property.get(), PropertyTest::IsSet, scope);
    return isThere ? adopt(readProperty(row.object, property.get(), scope)) : ValueHandle();
}

} // namespace

HOWDAH_CONSTANT(CASE_LOWER, "0")
HOWDAH_CONSTANT(CASE_UPPER, "1")

HOWDAH_FUNCTION(array_values, "(array $array): array") {
    const Array* array = arguments.array(0);
    if (isDense(array)) {
        return retain(arguments[0]);
    }
    return newListFrom(arraySize(array), HeldEntries(array),
                       [](const ArrayEntry& entry) { return copyElement(entry.value); });
}

HOWDAH_FUNCTION(
    array_slice,
    "(array $array, int $offset, ?int $length = null, bool $preserve_keys = false): array") {
    const Array* array = arguments.array(0);
    const auto [offset, length] = clampRange(arraySize(array), arguments.integer(1), arguments[2]);
    const bool preservesKeys = arguments.boolean(3);
    Array* slice = newList(length);
    if (isDense(array) && (offset == 0 || !preservesKeys)) {
        appendCopies(slice, {array->values + offset, length});
        return slice;
    }
    int64_t position = positionOfIndex(array, offset);
    for (size_t count = 0; count < length; ++count) {
        addCopy(slice, arrayKeyAt(array, position), arrayValueAt(array, position), preservesKeys);
        position = arrayNext(array, position);
    }
    return arrayValue(slice);
}

HOWDAH_FUNCTION(array_reverse, "(array $array, bool $preserve_keys = false): array") {
    const Array* array = arguments.array(0);
    if (isDense(array) && !arguments.boolean(1)) {
        const std::span<const Value> values(array->values, array->listSize);
        return newListFrom(values.size(), std::views::reverse(values), copyElement);
    }
    Array* reversed = newList(arraySize(array));
    for (int64_t position = arrayPrevious(array, arrayEnd(array)); position != noPosition;
         position = arrayPrevious(array, position)) {
        addCopy(reversed, arrayKeyAt(array, position), arrayValueAt(array, position),
                arguments.boolean(1));
    }
    return arrayValue(reversed);
}

HOWDAH_FUNCTION(array_chunk, "(array $array, int $length, bool $preserve_keys = false): array") {
    const Array* array = arguments.array(0);
    const int64_t length = arguments.integer(1);
    if (length < 1) {
        arguments.failValue(1, "must be greater than 0");
    }
    Array* chunks = newList();
    Array* chunk = nullptr;
    for (const auto [key, element] : HeldEntries(array)) {
        if (chunk == nullptr || arraySize(chunk) == length) {
            chunk = newList(static_cast<size_t>(std::min<int64_t>(length, arraySize(array))));
            arrayAppend(chunks, arrayValue(chunk));
        }
        arrayAddNew(chunk, arguments.boolean(2) ? key : Key::ofInt(arraySize(chunk)),
                    copyElement(element));
    }
    return arrayValue(chunks);
}

HOWDAH_FUNCTION(array_pad, "(array $array, int $length, mixed $value): array") {
    const Array* array = arguments.array(0);
    const int64_t length = arguments.integer(1);
    if (length < -int64_t{maxArraySize} || length > int64_t{maxArraySize}) {
        arguments.failValue(1, "must not exceed the maximum allowed array size");
    }
    const int64_t missing = std::abs(length) - arraySize(array);
    if (missing <= 0) {
        return retain(arguments[0]);
    }
    Array* padded = newList(static_cast<size_t>(std::abs(length)));
    const auto pad = [&](int64_t count) {
        for (; count > 0; --count) {
            arrayAppend(padded, retain(arguments[2]));
        }
    };
    pad(length < 0 ? missing : 0);
    for (const auto [key, element] : HeldEntries(array)) {
        addRenumbered(padded, key, retain(element));
    }
    pad(length < 0 ? 0 : missing);
    return arrayValue(padded);
}

HOWDAH_FUNCTION(array_flip, "(array $array): array") {
    ArrayHandle flipped = adopt(newHash(arraySize(arguments.array(0))));
    for (const auto [key, element] : HeldEntries(arguments.array(0))) {
        if (const Value value = dereference(element); isPlainKey(value)) {
            arraySet(flipped.get(), plainKey(value), retain(key.value()));
        } else {
            arguments.warn("Can only flip string and integer values, entry skipped");
        }
    }
    return flipped.takeValue();
}

HOWDAH_FUNCTION(array_count_values, "(array $array): array") {
    ArrayHandle counts = adopt(newList());
    for (const auto [key, element] : HeldEntries(arguments.array(0))) {
        if (const Value value = dereference(element); isPlainKey(value)) {
            Value& count = *arraySlot(counts.get(), plainKey(value));
            count = intValue(count.integer + 1);
        } else {
            arguments.warn("Can only count string and integer values, entry skipped");
        }
    }
    return counts.takeValue();
}

HOWDAH_FUNCTION(array_change_key_case, "(array $array, int $case = CASE_LOWER): array") {
    const bool raises = arguments.boolean(1);
    ArrayHandle changed = newArrayLike(arguments.array(0));
    for (const auto [key, element] : HeldEntries(arguments.array(0))) {
        if (!key.isString()) {
            arraySet(changed.get(), key, copyElement(element));
            continue;
        }
        std::string name(view(key.string));
        for (char& byte : name) {
            const auto code = static_cast<unsigned char>(byte);
            byte = static_cast<char>(raises ? std::toupper(code) : std::tolower(code));
        }
        arraySet(changed.get(), name, copyElement(element));
    }
    return changed.takeValue();
}

HOWDAH_FUNCTION(array_column, "(array $array, string|int|null $column_key, "
                              "string|int|null $index_key = null): array") {
    ArrayHandle result = adopt(newList(arguments.isNull(2) ? arraySize(arguments.array(0)) : 0));
    abi::SiteCache site{};
    for (const auto [key, element] : HeldEntries(arguments.array(0))) {
        if (element.tag == Tag::Array && !arguments.isNull(1) && arguments.isNull(2)) {
            if (const Value* found = findQuickly(element.array, arguments[1], &site)) {
                arrayAppend(result.get(), readOwned(*found));
            }
            continue;
        }
        const ValueHandle row = share(dereference(element));
        ValueHandle value = arguments.isNull(1) ? row : columnOf(row.get(), arguments[1]);
        if (value.tag() == Tag::Undefined) {
            continue;
        }
        const ValueHandle index =
            arguments.isNull(2) ? ValueHandle() : columnOf(row.get(), arguments[2]);
        if (index.tag() == Tag::Undefined) {
            arrayAppend(result.get(), value.take());
        } else {
            const Key converted = toKey(index.get());
            arraySet(result.get(), converted, value.take());
        }
    }
    return result.takeValue();
}

HOWDAH_FUNCTION(array_combine, "(array $keys, array $values): array") {
    const Array* values = arguments.array(1);
    if (arraySize(arguments.array(0)) != arraySize(values)) {
        arguments.failValue(0, "and argument #2 ($values) must have the same number of elements");
    }
    ArrayHandle combined = adopt(newHash(arraySize(values)));
    int64_t position = noPosition;
    for (const auto [index, key] : HeldEntries(arguments.array(0))) {
        position = arrayNext(values, position);
        setUnderStringifiedKey(combined.get(), key, arrayValueAt(values, position));
    }
    return combined.takeValue();
}

HOWDAH_FUNCTION(array_fill_keys, "(array $keys, mixed $value): array") {
    ArrayHandle filled = adopt(newHash(arraySize(arguments.array(0))));
    for (const auto [index, key] : HeldEntries(arguments.array(0))) {
        setUnderStringifiedKey(filled.get(), key, arguments[1]);
    }
    return filled.takeValue();
}

HOWDAH_FUNCTION(array_fill, "(int $start_index, int $count, mixed $value): array") {
    const int64_t start = arguments.integer(0);
    const int64_t count = arguments.integer(1);
    const Value value = arguments[2];
    if (count < 0) {
        arguments.failValue(1, "must be greater than or equal to 0");
    }
    if (count > INT32_MAX) {
        arguments.failValue(1, "is too large");
    }
    if (count > 0 && start > INT64_MAX - count + 1) {
        throwError("Cannot add element to the array as the next element is already occupied");
    }
    const auto size = static_cast<size_t>(count);
    const bool isCompact = start >= 0 && start <= count && start + count < maxArraySize;
    Array* filled = isCompact ? newList(start + size) : newHash(size);
    if (isCompact && !isCounted(value)) {
        std::fill_n(std::fill_n(filled->values, start, undefinedValue()), size, value);
        setListSize(filled, start + size);
        if (start != 0) {
            reserveWithGaps(filled, 0);
            filled->header.extra = static_cast<uint32_t>(size);
        }
        return arrayValue(filled);
    }
    for (int64_t index = 0; index < count; ++index) {
        arrayAddNew(filled, Key::ofInt(start + index), retain(value));
    }
    return arrayValue(filled);
}

} // namespace howdah::runtime
