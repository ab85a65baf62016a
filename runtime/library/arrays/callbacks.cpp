// Functions that call back for each entry of an array.
#include "runtime/core/arrays/held_walk.h"
#include "runtime/core/calls/repeated_call.h"
#include "runtime/core/operators/convert.h"
#include "runtime/library/arrays/support.h"
#include "runtime/library/builtin.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace howdah::runtime {
namespace {

constexpr int64_t filterUsesBoth = 1;

Value mapOne(const Callable& callback, const Array* array) {
    ArrayHandle mapped = newArrayLike(array);
    RepeatedCall<1> map(callback);
    for (const auto [key, element] : HeldEntries(array)) {
        const Value image = map(element);
        if (image.tag == Tag::Undefined) {
            return nullValue();
        }
        if (isDense(array)) {
            arrayAppend(mapped.get(), image);
        } else {
            arrayAddNew(mapped.get(), key, image);
        }
    }
    return mapped.takeValue();
}

/// For two lists of one length.
Value mapPairs(const Callable& callback, const Array* first, const Array* second) {
    ArrayHandle mapped = adopt(newList(first->listSize));
    RepeatedCall<2> map(callback);
    for (uint32_t index = 0; index < first->listSize; ++index) {
        const Value image = map(first->values[index], second->values[index]);
        if (image.tag == Tag::Undefined) {
            return nullValue();
        }
        arrayAppend(mapped.get(), image);
    }
    return mapped.takeValue();
}

/// Walks the arrays side by side; with no callback, each row becomes a list.
Value mapMany(const Callable& callback, std::span<const Value> arrays) {
    uint32_t longest = 0;
    for (const Value array : arrays) {
        longest = std::max(longest, arraySize(array.array));
    }
    ArrayHandle mapped = adopt(newList(longest));
    std::vector<int64_t> positions(arrays.size(), noPosition);
    std::vector<Value> row(arrays.size());
    for (uint32_t index = 0; index < longest; ++index) {
        for (size_t column = 0; column < arrays.size(); ++column) {
            const Array* array = arrays[column].array;
            row[column] = nullValue();
            if (index < arraySize(array)) {
                positions[column] = arrayNext(array, positions[column]);
                row[column] = arrayValueAt(array, positions[column]);
            }
        }
        if (!callback) {
            std::ranges::for_each(row, [](Value value) { retain(value); });
        }
        arrayAppend(mapped.get(), callback ? callback(row) : arrayValue(newListOf(row)));
    }
    return mapped.takeValue();
}

Callable optionalCallback(Value value) {
    return isNull(value) ? Callable() : Callable(value);
}

/// `test` gets a key and an element, and answers as a `RepeatedCall` does.
template <typename Test>
Value filterEntries(const Array* array, Test test) {
    ArrayHandle kept = adopt(newList());
    for (const auto [key, element] : HeldEntries(array)) {
        const Value answer = test(key.value(), element);
        if (answer.tag == Tag::Undefined) {
            return nullValue();
        }
        if (answer.tag == Tag::Bool ? answer.integer != 0 : toBool(adopt(answer).get())) {
            arrayAddNew(kept.get(), key, copyElement(element));
        }
    }
    return kept.takeValue();
}

/// The first entry for which the callback's answer is `wanted`.
std::optional<ArrayEntry> findEntry(const Array* array, Value predicate, bool wanted) {
    const Callable callback(predicate);
    for (const ArrayEntry entry : HeldEntries(array)) {
        if (callForTruth(callback, {entry.value, entry.key.value()}) == wanted) {
            return entry;
        }
    }
    return std::nullopt;
}

} // namespace

HOWDAH_CONSTANT(ARRAY_FILTER_USE_BOTH, "1")
HOWDAH_CONSTANT(ARRAY_FILTER_USE_KEY, "2")

HOWDAH_FUNCTION(array_map, "(?callable $callback, array $array, array ...$arrays): array") {
    const Callable callback = optionalCallback(arguments[0]);
    if (arguments.rest().empty()) {
        // An empty array comes back as it is, with its next key.
        const bool maps = callback && arraySize(arguments.array(1)) != 0;
        return maps ? mapOne(callback, arguments.array(1)) : retain(arguments[1]);
    }
    if (callback && arguments.rest().size() == 1 && isDense(arguments.array(1)) &&
        isDense(arguments.array(2)) &&
        arguments.array(1)->listSize == arguments.array(2)->listSize) {
        return mapPairs(callback, arguments.array(1), arguments.array(2));
    }
    std::vector<Value> arrays{arguments[1]};
    std::ranges::copy(arguments.rest(), std::back_inserter(arrays));
    return mapMany(callback, arrays);
}

HOWDAH_FUNCTION(array_filter, "(array $array, ?callable $callback = null, int $mode = 0): array") {
    const Callable callback = optionalCallback(arguments[1]);
    const Array* array = arguments.array(0);
    if (!callback) {
        return filterEntries(array, [](Value /*key*/, Value element) {
            return boolValue(toBool(dereference(element)));
        });
    }
    const int64_t mode = arguments.integer(2);
    if (mode == filterUsesBoth) {
        RepeatedCall<2> test(callback);
        return filterEntries(array, [&](Value key, Value element) { return test(element, key); });
    }
    RepeatedCall<1> test(callback);
    return filterEntries(array,
                         [&](Value key, Value element) { return test(mode != 0 ? key : element); });
}

HOWDAH_FUNCTION(array_reduce, "(array $array, callable $callback, mixed $initial = null): mixed") {
    const Callable callback(arguments[1]);
    ValueHandle carry = share(arguments[2]);
    RepeatedCall<2> combine(callback);
    for (const auto [key, element] : HeldEntries(arguments.array(0))) {
        const Value combined = combine(carry.get(), element);
        if (combined.tag == Tag::Undefined) {
            return {};
        }
        carry = adopt(combined);
    }
    return carry.take();
}

HOWDAH_FUNCTION(array_find, "(array $array, callable $callback): mixed") {
    const auto entry = findEntry(arguments.array(0), arguments[1], true);
    return entry ? readOwned(entry->value) : nullValue();
}

HOWDAH_FUNCTION(array_find_key, "(array $array, callable $callback): mixed") {
    const auto entry = findEntry(arguments.array(0), arguments[1], true);
    return entry ? retain(entry->key.value()) : nullValue();
}

HOWDAH_FUNCTION(array_any, "(array $array, callable $callback): bool") {
    return boolValue(findEntry(arguments.array(0), arguments[1], true).has_value());
}

HOWDAH_FUNCTION(array_all, "(array $array, callable $callback): bool") {
    return boolValue(!findEntry(arguments.array(0), arguments[1], false).has_value());
}

} // namespace howdah::runtime
