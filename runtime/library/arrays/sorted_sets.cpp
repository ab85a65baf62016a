// Differences and intersections that are found by sorting. Comparators see the pairs that PHP shows
// them, so even one that only tells "equal" from "different" gives PHP's result.
#include "runtime/core/calls/function.h"
#include "runtime/library/arrays/hybrid_sort.h"
#include "runtime/library/arrays/set_operands.h"
#include "runtime/library/arrays/support.h"
#include "runtime/library/builtin.h"

#include <string>
#include <vector>

namespace howdah::runtime {
namespace {

Callable comparatorArgument(std::span<const Value> arguments, size_t index) {
    std::string error;
    std::optional<Callable> comparator = Callable::resolve(arguments[index], &error);
    if (!comparator) {
        runningBuiltin().failType(index, "must be a valid callback, ", error);
    }
    return *comparator;
}

int compareWith(const Callable& comparator, Value left, Value right) {
    return comparator ? callComparator(comparator, left, right)
                      : comparisonFor(sort_flag::string)(dereference(left), dereference(right));
}

/// One array in sorted order, and how far it has been read.
struct SortedRun {
    const Array* array;
    std::vector<SortItem> items;
    size_t index = 0;

    bool isDone() const { return index == items.size(); }
    const SortItem& head() const { return items[index]; }
};

class SortedWalk {
public:
    SortedWalk(const SetOperands& operands, MatchOn match) : operands(operands), match(match) {
        for (const Value array : operands.arrays) {
            const SortBy by = match == MatchOn::Elements ? SortBy::Element : SortBy::Key;
            SortedRun& run =
                runs.emplace_back(SortedRun{array.array, sortItemsOf(array.array, by)});
            hybridSort(std::span(run.items), [this](const SortItem& left, const SortItem& right) {
                return compare(left, right) > 0;
            });
        }
        result = adopt(copyArray(first().array));
    }

    Value intersect() {
        while (!first().isDone()) {
            const SortedRun* lacking = findRunLackingHead();
            if (lacking == nullptr) {
                passEqualItems(false);
                continue;
            }
            do {
                advance(true);
            } while (!first().isDone() &&
                     (lacking->isDone() || compare(first().head(), lacking->head()) < 0));
        }
        return result.takeValue();
    }

    Value subtract() {
        while (!first().isDone()) {
            const auto others = std::span(runs).subspan(1);
            passEqualItems(std::ranges::any_of(others, [this](SortedRun& other) {
                return match == MatchOn::Elements ? takeMatch(other) : holdsHeadEntry(other);
            }));
        }
        return result.takeValue();
    }

private:
    SortedRun& first() { return runs.front(); }

    int compare(const SortItem& left, const SortItem& right) const {
        return match == MatchOn::Elements ? operands.compareElements(left.subject, right.subject)
                                          : operands.compareKeys(left.subject, right.subject);
    }

    /// For an item whose key matches the first run's head.
    bool elementsAgree(const SortedRun& other, const SortItem& item) {
        return match != MatchOn::Entries ||
               operands.compareElements(arrayValueAt(first().array, first().head().position),
                                        arrayValueAt(other.array, item.position)) == 0;
    }

    /// Passes the items below the first run's head, and then a matching one if there is one.
    bool takeMatch(SortedRun& other) {
        for (; !other.isDone(); ++other.index) {
            const int order = compare(first().head(), other.head());
            if (order < 0 || (order == 0 && !elementsAgree(other, other.head()))) {
                return false;
            }
            if (order == 0) {
                ++other.index;
                return true;
            }
        }
        return false;
    }

    const SortedRun* findRunLackingHead() {
        for (SortedRun& other : std::span(runs).subspan(1)) {
            if (!takeMatch(other)) {
                return &other;
            }
        }
        return nullptr;
    }

    bool holdsHeadEntry(const SortedRun& other) {
        for (const SortItem& item : other.items) {
            if (compare(first().head(), item) == 0) {
                return elementsAgree(other, item);
            }
        }
        return false;
    }

    void advance(bool removes) {
        if (removes) {
            arrayRemove(result.get(), arrayKeyAt(first().array, first().head().position));
        }
        ++first().index;
    }

    /// Elements can repeat; keys cannot.
    void passEqualItems(bool removes) {
        do {
            advance(removes);
        } while (match == MatchOn::Elements && !first().isDone() &&
                 compare(first().items[first().index - 1], first().head()) == 0);
    }

    const SetOperands& operands;
    MatchOn match;
    std::vector<SortedRun> runs;
    ArrayHandle result;
};

} // namespace

SetOperands::SetOperands(Callbacks callbacks) {
    const std::span<const Value> arguments = argumentsOf(hw_frame);
    const bool forElements = callbacks == Callbacks::ForElements || callbacks == Callbacks::ForBoth;
    const bool forKeys = callbacks == Callbacks::ForKeys || callbacks == Callbacks::ForBoth;
    const size_t callbackCount = (forElements ? 1 : 0) + (forKeys ? 1 : 0);
    if (arguments.size() <= callbackCount) {
        throwNew("ArgumentCountError", infoOf(hw_frame->function).name, "() expects at least ",
                 callbackCount + 1, " arguments, ", arguments.size(), " given");
    }
    arrays = arguments.first(arguments.size() - callbackCount);
    if (forElements) {
        elementComparator = comparatorArgument(arguments, arrays.size());
    }
    if (forKeys) {
        keyComparator = comparatorArgument(arguments, arguments.size() - 1);
    }
    requireArrays(arrays, 1);
}

int SetOperands::compareElements(Value left, Value right) const {
    return compareWith(elementComparator, left, right);
}

int SetOperands::compareKeys(Value left, Value right) const {
    return compareWith(keyComparator, left, right);
}

Value intersectBySorting(const SetOperands& operands, MatchOn match) {
    return SortedWalk(operands, match).intersect();
}

Value differenceBySorting(const SetOperands& operands, MatchOn match) {
    return SortedWalk(operands, match).subtract();
}

HOWDAH_FUNCTION(array_udiff, "(array $array, ...$rest): array") {
    return differenceBySorting(SetOperands(Callbacks::ForElements), MatchOn::Elements);
}

HOWDAH_FUNCTION(array_diff_ukey, "(array $array, ...$rest): array") {
    return differenceBySorting(SetOperands(Callbacks::ForKeys), MatchOn::Keys);
}

HOWDAH_FUNCTION(array_diff_uassoc, "(array $array, ...$rest): array") {
    return differenceBySorting(SetOperands(Callbacks::ForKeys), MatchOn::Entries);
}

HOWDAH_FUNCTION(array_udiff_uassoc, "(array $array, ...$rest): array") {
    return differenceBySorting(SetOperands(Callbacks::ForBoth), MatchOn::Entries);
}

HOWDAH_FUNCTION(array_uintersect, "(array $array, ...$rest): array") {
    return intersectBySorting(SetOperands(Callbacks::ForElements), MatchOn::Elements);
}

HOWDAH_FUNCTION(array_intersect_ukey, "(array $array, ...$rest): array") {
    return intersectBySorting(SetOperands(Callbacks::ForKeys), MatchOn::Keys);
}

HOWDAH_FUNCTION(array_intersect_uassoc, "(array $array, ...$rest): array") {
    return intersectBySorting(SetOperands(Callbacks::ForKeys), MatchOn::Entries);
}

HOWDAH_FUNCTION(array_uintersect_uassoc, "(array $array, ...$rest): array") {
    return intersectBySorting(SetOperands(Callbacks::ForBoth), MatchOn::Entries);
}

} // namespace howdah::runtime
