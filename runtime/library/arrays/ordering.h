// Sorting arrays, by PHP's sort flags or by a callback.
#pragma once

#include "runtime/core/calls/callable.h"
#include "runtime/core/values/handles.h"

#include <cstdint>
#include <span>
#include <vector>

namespace howdah::runtime {

namespace sort_flag {
constexpr int64_t regular = 0;
constexpr int64_t numeric = 1;
constexpr int64_t string = 2;
constexpr int64_t descending = 3;
constexpr int64_t ascending = 4;
constexpr int64_t localeString = 5;
constexpr int64_t natural = 6;
constexpr int64_t foldCase = 8;
} // namespace sort_flag

/// Gives a negative number, zero or a positive number for two values that are no References.
using Comparison = int (*)(Value, Value);

Comparison comparisonFor(int64_t flags);

/// Calls a comparator and takes the sign of its result as an int.
int callComparator(const Callable& comparator, Value left, Value right);

/// An entry to be sorted. The subject is its key or its element, borrowed from the array.
struct SortItem {
    Value subject;
    uint32_t position;
};

enum class SortBy : uint8_t { Element, Key };

std::vector<SortItem> sortItemsOf(const Array* array, SortBy by);

/// Each is stable. The array of the items must be kept alive and unchanged.
void sortByFlags(std::span<SortItem> items, int64_t flags, bool descends = false);
void sortByCallback(std::span<SortItem> items, const Callable& comparator);

enum class SortedKeys : uint8_t { Keep, Renumber, RenumberInts };

/// The array's entries in the order of the items. Loops over the array go on in the new one.
ArrayHandle inOrderOf(Array* array, std::span<const SortItem> items, SortedKeys keys);

} // namespace howdah::runtime
