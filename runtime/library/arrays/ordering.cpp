// The comparisons behind the sort flags, and stable sorting with them.
#include "runtime/library/arrays/ordering.h"

#include "runtime/core/arrays/held_walk.h"
#include "runtime/core/arrays/tracked_position.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/calls/repeated_call.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/operators/compare.h"
#include "runtime/core/operators/convert.h"
#include "runtime/library/arrays/hybrid_sort.h"
#include "runtime/library/arrays/support.h"
#include "runtime/library/builtin.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

namespace howdah::runtime {
namespace {

/// Enum cases have no order, but equal ones must end up together for `array_unique`.
int compareRegularly(Value left, Value right) {
    const int order = compareValues(left, right);
    if (order == 1 && right.tag == Tag::Object && right.object->type->isEnum()) {
        return left.tag == Tag::Object ? threeWay(left.block->extra, right.block->extra) : -1;
    }
    return order;
}

int compareAsFloats(Value left, Value right) {
    const double first = toFloat(left);
    return threeWay(first, toFloat(right));
}

template <int (*compare)(std::string_view, std::string_view)>
int compareAsStrings(Value left, Value right) {
    if (left.tag == Tag::String && right.tag == Tag::String) {
        return compare(view(left.string), view(right.string));
    }
    const StringHandle first = adopt(toString(left));
    return compare(view(first), view(adopt(toString(right))));
}

/// The views are of whole strings, which end in a NUL.
int byLocale(std::string_view left, std::string_view right) {
    return std::strcoll(left.data(),
                        right.data()); // NOLINT(bugprone-suspicious-stringview-data-usage)
}

template <bool foldsCase>
int byNaturalOrder(std::string_view left, std::string_view right) {
    return compareNaturally(left, right, foldsCase);
}

template <typename Compare>
void sortStably(std::span<SortItem> items, Compare compare) {
    hybridSort(items, [&](const SortItem& left, const SortItem& right) {
        const int order = compare(left.subject, right.subject);
        return order != 0 ? order > 0 : left.position > right.position;
    });
}

/// For a comparator's result that is no int.
[[gnu::noinline]] int orderOfAnswer(const ValueHandle& answer, const Callable& comparator,
                                    std::pair<Value, Value> asked, bool& hasReportedBool) {
    checkException();
    if (answer.tag() != Tag::Bool) {
        return threeWay<int64_t>(toInt(answer.get()), 0);
    }
    if (!std::exchange(hasReportedBool, true)) {
        deprecate(infoOf(hw_frame->function).name,
                  "(): Returning bool from comparison function is deprecated, return an "
                  "integer less than, equal to, or greater than zero");
    }
    // False does not tell "less" from "equal", so the pair is asked about the other way round.
    return answer->integer != 0 ? 1 : -callComparator(comparator, asked.second, asked.first);
}

/// An item with 64 bits whose unsigned order is that of its subject.
struct RankedItem {
    uint64_t rank;
    uint32_t index;
};

/// A stable radix sort, which skips the bytes that all ranks share.
void sortByRank(std::vector<RankedItem>& items) {
    uint64_t varyingBits = 0;
    for (const RankedItem& item : items) {
        varyingBits |= item.rank ^ items.front().rank;
    }
    std::vector<RankedItem> sorted(items.size());
    for (int shift = 0; shift < 64; shift += 8) {
        if ((varyingBits >> shift & 0xff) == 0) {
            continue;
        }
        std::array<uint32_t, 256> starts{};
        for (const RankedItem& item : items) {
            ++starts[item.rank >> shift & 0xff];
        }
        uint32_t total = 0;
        for (uint32_t& start : starts) {
            total += std::exchange(start, total);
        }
        for (const RankedItem& item : items) {
            sorted[starts[item.rank >> shift & 0xff]++] = item;
        }
        items.swap(sorted);
    }
}

/// A string's rank holds only its first eight bytes.
uint64_t rankOf(Value subject) {
    constexpr uint64_t signBit = uint64_t{1} << 63;
    if (subject.tag == Tag::Int) {
        return static_cast<uint64_t>(subject.integer) ^ signBit;
    }
    if (subject.tag == Tag::Float) {
        const auto bits = std::bit_cast<uint64_t>(subject.real == 0 ? 0.0 : subject.real);
        return (bits & signBit) != 0 ? ~bits : bits | signBit;
    }
    uint64_t prefix = 0;
    std::memcpy(&prefix, bytesOf(subject.string), std::min<size_t>(subject.string->length, 8));
    return __builtin_bswap64(prefix);
}

/// Whether all subjects have one type and a total order that `rankOf` follows. Then no program can
/// tell which pairs were compared.
bool canBeRanked(std::span<const SortItem> items, int64_t flags) {
    const Tag tag = items.front().subject.tag;
    return std::ranges::all_of(items, [&](const SortItem& item) {
        const Value subject = item.subject;
        if (subject.tag != tag) {
            return false;
        }
        if (tag == Tag::String) {
            const bool mayBeNumeric = static_cast<unsigned char>(*bytesOf(subject.string)) <= '9';
            return flags == sort_flag::string || (flags == sort_flag::regular && !mayBeNumeric);
        }
        return flags == sort_flag::regular &&
               (tag == Tag::Int || (tag == Tag::Float && !std::isnan(subject.real)));
    });
}

void sortRanked(std::span<SortItem> items, bool descends) {
    const std::vector<SortItem> unsorted(items.begin(), items.end());
    std::vector<RankedItem> ranked(items.size());
    for (uint32_t index = 0; index < items.size(); ++index) {
        const uint64_t rank = rankOf(items[index].subject);
        ranked[index] = {descends ? ~rank : rank, index};
    }
    sortByRank(ranked);
    std::ranges::transform(ranked, items.begin(),
                           [&](const RankedItem& item) { return unsorted[item.index]; });
    if (items.front().subject.tag != Tag::String) {
        return;
    }
    for (size_t start = 0, end = 1; start < items.size(); start = end++) {
        while (end < items.size() && ranked[end].rank == ranked[start].rank) {
            ++end;
        }
        sortStably(items.subspan(start, end - start), [descends](Value left, Value right) {
            return descends ? compareBytes(view(right.string), view(left.string))
                            : compareBytes(view(left.string), view(right.string));
        });
    }
}

} // namespace

Comparison comparisonFor(int64_t flags) {
    const bool foldsCase = (flags & sort_flag::foldCase) != 0;
    switch (flags & ~sort_flag::foldCase) {
    case sort_flag::numeric:
        return compareAsFloats;
    case sort_flag::string:
        return foldsCase ? compareAsStrings<compareIgnoringCase> : compareAsStrings<compareBytes>;
    case sort_flag::localeString:
        return compareAsStrings<byLocale>;
    case sort_flag::natural:
        return foldsCase ? compareAsStrings<byNaturalOrder<true>>
                         : compareAsStrings<byNaturalOrder<false>>;
    default:
        return compareRegularly;
    }
}

int callComparator(const Callable& comparator, Value left, Value right) {
    return threeWay<int64_t>(toInt(adopt(comparator({left, right})).get()), 0);
}

std::vector<SortItem> sortItemsOf(const Array* array, SortBy by) {
    std::vector<SortItem> items;
    items.reserve(arraySize(array));
    for (HeldEntries walk(array); walk != HeldEntries::end(); ++walk) {
        const auto [key, element] = *walk;
        items.push_back({by == SortBy::Key ? key.value() : element, walk.currentPosition()});
    }
    return items;
}

void sortByFlags(std::span<SortItem> items, int64_t flags, bool descends) {
    constexpr size_t fewestWorthRanking = 64;
    if (items.size() >= fewestWorthRanking && canBeRanked(items, flags)) {
        sortRanked(items, descends);
        return;
    }
    const Comparison compare = comparisonFor(flags);
    sortStably(items, [=](Value left, Value right) {
        const bool isPlain = left.tag == right.tag && flags == sort_flag::regular;
        int order = 0;
        if (isPlain && left.tag == Tag::Int) {
            order = threeWay(left.integer, right.integer);
        } else if (isPlain && left.tag == Tag::Float) {
            order = threeWay(left.real, right.real);
        } else {
            order = compare(dereference(left), dereference(right));
        }
        return descends ? -order : order;
    });
}

void sortByCallback(std::span<SortItem> items, const Callable& comparator) {
    bool hasReportedBool = false;
    RepeatedCall<2> compare(comparator);
    sortStably(items, [&](Value left, Value right) {
        const Value answer = compare(left, right);
        return answer.tag == Tag::Int
                   ? threeWay<int64_t>(answer.integer, 0)
                   : orderOfAnswer(adopt(answer), comparator, {left, right}, hasReportedBool);
    });
}

ArrayHandle inOrderOf(Array* array, std::span<const SortItem> items, SortedKeys keys) {
    Array* sorted = keys == SortedKeys::Keep ? newHash(items.size()) : newList(items.size());
    for (const SortItem& item : items) {
        const Key key = arrayKeyAt(array, item.position);
        const Value element = retain(arrayValueAt(array, item.position));
        if (keys == SortedKeys::Keep || (keys == SortedKeys::RenumberInts && key.isString())) {
            arrayAddNew(sorted, key, element);
        } else {
            arrayAppend(sorted, element);
        }
    }
    if (keys == SortedKeys::Keep && !isDense(array) && isHashed(sorted)) {
        sorted->nextKey = array->nextKey;
    }
    if (array->iterators != 0) {
        TrackedPosition::copyAll(array, sorted);
    }
    return adopt(sorted);
}

} // namespace howdah::runtime
