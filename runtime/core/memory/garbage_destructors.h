// Runs the destructors of objects that the collector has found to be garbage.
#pragma once

#include "runtime/core/values/handles.h"

#include <span>

namespace howdah::runtime {

/// Each object becomes a possible root again, so that a later run sees whether it was revived. With
/// `isRunAgain`, one whose destructor breaks its cycle is left for that run to free and count.
void destructGarbage(std::span<Object* const> objects, bool isRunAgain);

} // namespace howdah::runtime
