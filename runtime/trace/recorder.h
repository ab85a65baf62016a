// Writes the trace of heap events.
#pragma once

#include "runtime/abi/trace_format.h"
#include "runtime/core/values/handles.h"

#include <cstdint>

namespace howdah::runtime {

[[gnu::visibility("hidden")]] extern bool heapIsTraced;

/// Starts the trace if the environment asks for one.
void startTrace();

void recordEvent(abi::TraceKind kind, const Header* block, uint64_t number) noexcept;

/// The block's header is not written yet, so the event has no tag.
void recordAllocation(const Header* block, uint64_t size) noexcept;

/// Literals have no events.
inline void traceBlock(abi::TraceKind kind, const Header* block, uint64_t number = 0) noexcept {
    if (heapIsTraced && !isImmortal(block)) [[unlikely]] {
        recordEvent(kind, block, number);
    }
}

void traceScriptEnd();
void finishTrace();

} // namespace howdah::runtime
