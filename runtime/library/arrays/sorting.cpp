// The sorting functions.
#include "runtime/core/calls/function.h"
#include "runtime/core/values/reference.h"
#include "runtime/library/arrays/hybrid_sort.h"
#include "runtime/library/arrays/ordering.h"
#include "runtime/library/arrays/support.h"
#include "runtime/library/builtin.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace howdah::runtime {
namespace {

/// The array is held while it is sorted, so code that runs meanwhile changes a copy.
template <typename Sort>
Value sortArgument(Value argument, SortBy by, SortedKeys keys, Sort sort) {
    const ArrayHandle array = share(writableArray(argument));
    std::vector<SortItem> items = sortItemsOf(array.get(), by);
    sort(std::span(items));
    assignReference(argument.reference, inOrderOf(array.get(), items, keys).takeValue());
    return boolValue(true);
}

Value sortWithFlags(Value argument, SortBy by, SortedKeys keys, int64_t flags, bool descends) {
    return sortArgument(argument, by, keys,
                        [=](std::span<SortItem> items) { sortByFlags(items, flags, descends); });
}

Value sortWithCallback(Value argument, SortBy by, SortedKeys keys, Value callback) {
    const Callable comparator(callback);
    return sortArgument(argument, by, keys,
                        [&](std::span<SortItem> items) { sortByCallback(items, comparator); });
}

/// One array of `array_multisort`, with the flags that follow it.
struct SortColumn {
    Value argument;
    ArrayHandle array;
    std::vector<SortItem> items;
    Comparison compare = nullptr;
    int direction = 0;
};

void applyColumnFlag(std::vector<SortColumn>& columns, int64_t flag, uint32_t position) {
    const int64_t kind = flag & ~sort_flag::foldCase;
    if (kind < sort_flag::regular || kind > sort_flag::natural) {
        runningBuiltin().failValue(position - 1, "must be a valid sort flag");
    }
    const bool isDirection = kind == sort_flag::ascending || kind == sort_flag::descending;
    if (columns.empty() ||
        (isDirection ? columns.back().direction != 0 : columns.back().compare != nullptr)) {
        runningBuiltin().failType(
            position - 1, "must be an array or a sort flag that has not already been specified");
    }
    if (isDirection) {
        columns.back().direction = flag == sort_flag::descending ? -1 : 1;
    } else {
        columns.back().compare = comparisonFor(flag);
    }
}

std::vector<SortColumn> readColumns(std::span<const Value> arguments) {
    std::vector<SortColumn> columns;
    uint32_t position = 0;
    for (const Value argument : arguments) {
        const Value value = dereference(argument);
        ++position;
        if (value.tag == Tag::Array) {
            columns.push_back(
                {argument, share(value.array), sortItemsOf(value.array, SortBy::Element)});
        } else if (value.tag == Tag::Int) {
            applyColumnFlag(columns, value.integer, position);
        } else {
            runningBuiltin().failType(position - 1, "must be an array or a sort flag");
        }
    }
    for (SortColumn& column : columns) {
        if (column.items.size() != columns.front().items.size()) {
            throwValueError("Array sizes are inconsistent");
        }
        if (column.compare == nullptr) {
            column.compare = comparisonFor(sort_flag::regular);
        }
    }
    return columns;
}

bool rowFollows(std::span<const SortColumn> columns, uint32_t left, uint32_t right) {
    for (const SortColumn& column : columns) {
        const int order = column.compare(dereference(column.items[left].subject),
                                         dereference(column.items[right].subject));
        if (order != 0) {
            return column.direction < 0 ? order < 0 : order > 0;
        }
    }
    return left > right;
}

} // namespace

HOWDAH_CONSTANT(SORT_REGULAR, "0")
HOWDAH_CONSTANT(SORT_NUMERIC, "1")
HOWDAH_CONSTANT(SORT_STRING, "2")
HOWDAH_CONSTANT(SORT_DESC, "3")
HOWDAH_CONSTANT(SORT_ASC, "4")
HOWDAH_CONSTANT(SORT_LOCALE_STRING, "5")
HOWDAH_CONSTANT(SORT_NATURAL, "6")
HOWDAH_CONSTANT(SORT_FLAG_CASE, "8")

HOWDAH_FUNCTION(sort, "(array &$array, int $flags = SORT_REGULAR): true") {
    return sortWithFlags(arguments[0], SortBy::Element, SortedKeys::Renumber, arguments.integer(1),
                         false);
}

HOWDAH_FUNCTION(rsort, "(array &$array, int $flags = SORT_REGULAR): true") {
    return sortWithFlags(arguments[0], SortBy::Element, SortedKeys::Renumber, arguments.integer(1),
                         true);
}

HOWDAH_FUNCTION(asort, "(array &$array, int $flags = SORT_REGULAR): true") {
    return sortWithFlags(arguments[0], SortBy::Element, SortedKeys::Keep, arguments.integer(1),
                         false);
}

HOWDAH_FUNCTION(arsort, "(array &$array, int $flags = SORT_REGULAR): true") {
    return sortWithFlags(arguments[0], SortBy::Element, SortedKeys::Keep, arguments.integer(1),
                         true);
}

HOWDAH_FUNCTION(ksort, "(array &$array, int $flags = SORT_REGULAR): true") {
    return sortWithFlags(arguments[0], SortBy::Key, SortedKeys::Keep, arguments.integer(1), false);
}

HOWDAH_FUNCTION(krsort, "(array &$array, int $flags = SORT_REGULAR): true") {
    return sortWithFlags(arguments[0], SortBy::Key, SortedKeys::Keep, arguments.integer(1), true);
}

HOWDAH_FUNCTION(natsort, "(array &$array): true") {
    return sortWithFlags(arguments[0], SortBy::Element, SortedKeys::Keep, sort_flag::natural,
                         false);
}

HOWDAH_FUNCTION(natcasesort, "(array &$array): true") {
    return sortWithFlags(arguments[0], SortBy::Element, SortedKeys::Keep,
                         sort_flag::natural | sort_flag::foldCase, false);
}

HOWDAH_FUNCTION(usort, "(array &$array, callable $callback): true") {
    return sortWithCallback(arguments[0], SortBy::Element, SortedKeys::Renumber, arguments[1]);
}

HOWDAH_FUNCTION(uasort, "(array &$array, callable $callback): true") {
    return sortWithCallback(arguments[0], SortBy::Element, SortedKeys::Keep, arguments[1]);
}

HOWDAH_FUNCTION(uksort, "(array &$array, callable $callback): true") {
    return sortWithCallback(arguments[0], SortBy::Key, SortedKeys::Keep, arguments[1]);
}

HOWDAH_FUNCTION(array_multisort, "(&?$array, &?...$rest): true") {
    const std::vector<SortColumn> columns = readColumns(argumentsOf(hw_frame));
    std::vector<uint32_t> rows(columns.front().items.size());
    std::iota(rows.begin(), rows.end(), 0);
    hybridSort(std::span(rows),
               [&](uint32_t left, uint32_t right) { return rowFollows(columns, left, right); });
    std::vector<SortItem> items(rows.size());
    for (const SortColumn& column : columns) {
        if (column.argument.tag == Tag::Reference) {
            std::ranges::transform(rows, items.begin(),
                                   [&](uint32_t row) { return column.items[row]; });
            ArrayHandle sorted = inOrderOf(column.array.get(), items, SortedKeys::RenumberInts);
            assignReference(column.argument.reference, sorted.takeValue());
        }
    }
    return boolValue(true);
}

} // namespace howdah::runtime
