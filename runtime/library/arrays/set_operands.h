// The arguments of the functions that take differences and intersections of arrays.
#pragma once

#include "runtime/core/calls/callable.h"
#include "runtime/core/values/handles.h"
#include "runtime/library/arrays/ordering.h"

#include <cstdint>
#include <span>

namespace howdah::runtime {

enum class SetOperation : uint8_t { Difference, Intersection };

/// The comparators that end the argument list. With both, the one for elements comes first.
enum class Callbacks : uint8_t { None, ForElements, ForKeys, ForBoth };

enum class MatchOn : uint8_t { Elements, Keys, Entries };

/// Reads and checks the arguments of the running builtin.
class SetOperands {
public:
    explicit SetOperands(Callbacks callbacks);

    /// Each compares with its callback, or else as strings.
    int compareElements(Value left, Value right) const;
    int compareKeys(Value left, Value right) const;

    std::span<const Value> arrays;

private:
    Callable elementComparator;
    Callable keyComparator;
};

/// Each sorts the arrays and walks them side by side, since a comparator only gives an order.
Value intersectBySorting(const SetOperands& operands, MatchOn match);
Value differenceBySorting(const SetOperands& operands, MatchOn match);

} // namespace howdah::runtime
