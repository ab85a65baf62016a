// The start and the ends of a run under heap debugging.
#pragma once

#include "runtime/abi/heap_report.h"

namespace howdah::runtime {

struct BlockRecord;

void startHeapDebugging();

/// Beside a trace, reports what the globals and statics reach. Call it before the shutdown.
void reportScriptEnd();

/// Writes the `HEAP DEBUG` lines and completes the report and the trace.
void finishHeapDebugging(abi::HeapReport::Ending ending);

/// Reports the misuse and ends the process. The record is null if the block was freed long ago.
[[noreturn]] void endAfterMisuse(abi::HeapMisuse::Kind kind, BlockRecord* record);

} // namespace howdah::runtime
