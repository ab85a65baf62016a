// Says in a sentence what a step, or a whole statement, did to the heap and why.
#pragma once

#include "compiler/teach/timeline.h"

#include <string>

namespace howdah::teach {

/// The instruction that stands for the current step or statement: the one with the widest span. 0
/// before the run and during shutdown.
ir::InstructionId leadingInstruction(const Timeline& timeline, bool isWholeStatement);

// Code in a sentence stands between backquotes. The timeline ends where it was.

/// The current step.
std::string narrateStep(Timeline& timeline);

/// The steps since the last end of a statement, without the counts that come and go within them.
std::string narrateStatement(Timeline& timeline);

} // namespace howdah::teach
