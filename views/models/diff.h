// Lines up two stages of a function by the identity of their instructions.
#pragma once

#include "views/models/listing.h"

#include <vector>

namespace howdah::views {

/// A line and its counterpart. One of them is null where a line was added or removed.
struct DiffRow {
    Line* before = nullptr;
    Line* after = nullptr;
};

/// Gives the lines that differ the roles Removed and Added. IR is matched by instruction id; LLVM
/// IR and assembly, where many lines share an id, by id and by text without its numbering.
std::vector<DiffRow> diffLines(std::vector<Line>& before, std::vector<Line>& after,
                               Language language);

/// Puts a ghost opposite each retain or release that a pass after `baseStage`, up to `stage`,
/// removed. The rows point into the result.
std::vector<Line> raiseGhosts(std::vector<DiffRow>& rows, const Snapshot& snapshot, int baseStage,
                              int stage);

} // namespace howdah::views
