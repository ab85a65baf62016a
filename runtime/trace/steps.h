// Writes the step recording of runtime/abi/steps_format.h.
#pragma once

#include "runtime/abi/trace_format.h"
#include "runtime/core/values/handles.h"

namespace howdah::runtime {

[[gnu::visibility("hidden")]] extern bool stepsAreRecorded;

/// Starts the recording if the environment asks for one. The rest may be called only while
/// `stepsAreRecorded`.
void startSteps();

/// Records what has changed, and then that this instruction is next.
void recordStep(uint32_t instruction);
void recordStepEvent(abi::TraceKind kind, const Header* block, uint64_t number);
/// The instruction borrows the block, and may change it.
void noteStepOperand(Header* block);
void recordShutdownStep();
/// After a fatal error or a misuse the heap is not safe to look into.
void finishSteps(bool isHeapSound);

} // namespace howdah::runtime
