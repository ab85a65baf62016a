// Which statements count under `declare(ticks)`.
#pragma once

#include "compiler/syntax/ast.h"

#include <unordered_map>

namespace howdah::lower {

/// For each statement that is followed by a tick, the interval that is declared there.
using TickIntervals = std::unordered_map<const syntax::Node*, int64_t>;

void findTicks(const syntax::File& file, TickIntervals& intervals);

} // namespace howdah::lower
