// The cycle collector, and what the code that frees objects must tell it.
//
// At a count of zero the heap takes a block out of the possible roots and calls `destroyArray` or
// `destroyObject`. Those may release children by plain recursion: the heap moves to a fresh stack
// when this one runs low.
#pragma once

#include "runtime/core/values/handles.h"

#include <cstdint>

namespace howdah::runtime {

/// Frees unreachable cycles, running their destructors first, and gives PHP's count of them.
int64_t collectCycles() noexcept;

/// Clears the WeakReferences and WeakMap entries of an object with `block_flag::weaklyReferenced`.
/// It is called after the destructor, when the properties have been released.
void forgetWeakReferences(Object* object) noexcept;

} // namespace howdah::runtime
