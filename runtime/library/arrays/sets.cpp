// Differences, intersections and duplicates that are found by hashing.
#include "runtime/core/arrays/held_walk.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/operators/convert.h"
#include "runtime/library/arrays/hybrid_sort.h"
#include "runtime/library/arrays/set_operands.h"
#include "runtime/library/arrays/support.h"
#include "runtime/library/builtin.h"

#include <algorithm>
#include <vector>

namespace howdah::runtime {
namespace {

/// A set of values that are the same when they convert to the same string.
class StringSet {
public:
    /// A large array often has few distinct values, so room is made for only so many at first.
    explicit StringSet(size_t expected)
        : members(adopt(newHash(std::min<size_t>(expected, 256)))) {}

    /// Tells whether the value is new.
    bool add(Value value) {
        const uint32_t before = arraySize(members.get());
        arraySlot(members.get(), plainKey(keyFor(value).get()));
        return arraySize(members.get()) != before;
    }

    void addAll(const Array* array) {
        for (const auto [key, element] : HeldEntries(array)) {
            add(element);
        }
    }

    bool contains(Value value) const {
        return arrayFind(members.get(), plainKey(keyFor(value).get())) != nullptr;
    }

    bool isEmpty() const { return arraySize(members.get()) == 0; }

private:
    static ValueHandle keyFor(Value element) {
        const Value value = dereference(element);
        return adopt(value.tag == Tag::Int ? value : stringValue(toString(value)));
    }

    ArrayHandle members;
};

template <typename Keeps>
Value keepEntries(const Array* array, Keeps keeps) {
    ArrayHandle kept = adopt(newList());
    for (const auto [key, element] : HeldEntries(array)) {
        if (keeps(key, element)) {
            arrayAddNew(kept.get(), key, copyElement(element));
        }
    }
    return kept.takeValue();
}

/// Keeps the entries whose key, and with `comparesElements` whose value, is in every other array or
/// in none of them.
Value matchByKey(const SetOperands& operands, SetOperation operation, bool comparesElements) {
    return keepEntries(operands.arrays[0].array, [&](Key key, Value element) {
        const auto hasEntry = [&](Value other) {
            const Value* match = arrayFind(other.array, key);
            return match != nullptr &&
                   (!comparesElements || operands.compareElements(element, *match) == 0);
        };
        const auto others = operands.arrays.subspan(1);
        return operation == SetOperation::Intersection ? std::ranges::all_of(others, hasEntry)
                                                       : std::ranges::none_of(others, hasEntry);
    });
}

/// Converting such an element to a string warns or runs code, so it matters how often that happens.
bool holdsArrayOrObject(Value array) {
    for (const auto [key, element] : entriesOf(array.array)) {
        const Tag tag = dereference(element).tag;
        if (tag == Tag::Array || tag == Tag::Object) {
            return true;
        }
    }
    return false;
}

/// With one element there is no need for a set, and the search ends at the first match.
Value differenceOfOne(std::span<const Value> arrays) {
    const Array* first = arrays[0].array;
    const StringHandle sought =
        adopt(toString(dereference(arrayValueAt(first, arrayNext(first, noPosition)))));
    for (const Value other : arrays.subspan(1)) {
        for (const auto [key, element] : entriesOf(other.array)) {
            if (view(adopt(toString(dereference(element)))) == view(sought)) {
                return arrayValue(emptyArray());
            }
        }
    }
    return retain(arrays[0]);
}

Value uniqueBySorting(const Array* array, int64_t flags) {
    const Comparison comparison = comparisonFor(flags);
    const auto compare = [comparison](const SortItem& left, const SortItem& right) {
        return comparison(dereference(left.subject), dereference(right.subject));
    };
    std::vector<SortItem> items = sortItemsOf(array, SortBy::Element);
    hybridSort(std::span(items), [&](const SortItem& left, const SortItem& right) {
        return compare(left, right) > 0;
    });
    ArrayHandle unique = adopt(copyArray(array));
    SortItem kept = items.front();
    for (SortItem item : std::span(items).subspan(1)) {
        if (compare(kept, item) != 0) {
            kept = item;
            continue;
        }
        if (item.position < kept.position) {
            std::swap(item, kept);
        }
        arrayRemove(unique.get(), arrayKeyAt(array, item.position));
    }
    return unique.takeValue();
}

} // namespace

HOWDAH_FUNCTION(array_unique, "(array $array, int $flags = SORT_STRING): array") {
    const Array* array = arguments.array(0);
    if (arraySize(array) <= 1) {
        return retain(arguments[0]);
    }
    if (arguments.integer(1) != sort_flag::string) {
        return uniqueBySorting(array, arguments.integer(1));
    }
    StringSet seen(arraySize(array));
    return keepEntries(array, [&](Key /*key*/, Value element) { return seen.add(element); });
}

HOWDAH_FUNCTION(array_diff, "(array $array, array ...$arrays): array") {
    const Array* array = arguments.array(0);
    if (arraySize(array) <= 1) {
        return arraySize(array) == 0 ? arrayValue(emptyArray())
                                     : differenceOfOne(argumentsOf(hw_frame));
    }
    StringSet excluded(arguments.rest().empty() ? 0 : arraySize(arguments.rest().front().array));
    for (const Value other : arguments.rest()) {
        excluded.addAll(other.array);
    }
    if (excluded.isEmpty()) {
        return retain(arguments[0]);
    }
    return keepEntries(array,
                       [&](Key /*key*/, Value element) { return !excluded.contains(element); });
}

HOWDAH_FUNCTION(array_intersect, "(array $array, array ...$arrays): array") {
    const SetOperands operands(Callbacks::None);
    if (std::ranges::any_of(operands.arrays, holdsArrayOrObject)) {
        return intersectBySorting(operands, MatchOn::Elements);
    }
    ArrayHandle common = adopt(copyArray(arguments.array(0)));
    for (const Value other : arguments.rest()) {
        StringSet present(arraySize(other.array));
        present.addAll(other.array);
        for (const auto [key, element] : entriesOf(arguments.array(0))) {
            if (!present.contains(element)) {
                arrayRemove(common.get(), key);
            }
        }
    }
    return common.takeValue();
}

HOWDAH_FUNCTION(array_diff_key, "(array $array, array ...$arrays): array") {
    return matchByKey(SetOperands(Callbacks::None), SetOperation::Difference, false);
}

HOWDAH_FUNCTION(array_diff_assoc, "(array $array, array ...$arrays): array") {
    return matchByKey(SetOperands(Callbacks::None), SetOperation::Difference, true);
}

HOWDAH_FUNCTION(array_udiff_assoc, "(array $array, ...$rest): array") {
    return matchByKey(SetOperands(Callbacks::ForElements), SetOperation::Difference, true);
}

HOWDAH_FUNCTION(array_intersect_key, "(array $array, array ...$arrays): array") {
    return matchByKey(SetOperands(Callbacks::None), SetOperation::Intersection, false);
}

HOWDAH_FUNCTION(array_intersect_assoc, "(array $array, array ...$arrays): array") {
    return matchByKey(SetOperands(Callbacks::None), SetOperation::Intersection, true);
}

HOWDAH_FUNCTION(array_uintersect_assoc, "(array $array, ...$rest): array") {
    return matchByKey(SetOperands(Callbacks::ForElements), SetOperation::Intersection, true);
}

} // namespace howdah::runtime
