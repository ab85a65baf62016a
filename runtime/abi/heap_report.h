// The report that a program built with heap debugging writes as it ends. docs/runtime.md gives the
// text format.
#pragma once

#include "runtime/abi/layout.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::abi {

/// The environment variable that says where the report goes: a path, or `fd:N` for an open
/// descriptor. While it is set, stdout is written as it is produced.
constexpr const char* heapReportVariable = "HOWDAH_HEAP_REPORT";
/// The environment variable that sets the memory limit, as in `512M`; -1 lifts it.
constexpr const char* memoryLimitVariable = "HOWDAH_MEMORY_LIMIT";

constexpr std::string_view heapReportTitle = "howdah-heap-report";
constexpr uint32_t heapReportVersion = 1;

/// The exit status after a use after free or a double release.
constexpr int heapMisuseStatus = 70;

/// The instruction of the nearest compiled frame. Line 0: no PHP code was running.
struct HeapSite {
    uint32_t file = 0; ///< An index into `HeapReport::files`.
    uint32_t line = 0;
    uint32_t instruction = 0;
};

/// A counted pointer from one block, or from a global or static, to another block.
struct HeapEdge {
    uint64_t target = 0; ///< A serial.
    std::string label;   ///< As in `->next`, `['key']`, `$rows` or `Cache::$items`; may be empty.
};

struct HeapBlock {
    enum class State : uint8_t { Lost, Cycle, Reachable, Freed };

    State state = State::Lost;
    uint64_t serial = 0;  ///< Blocks are numbered from 1 in order of allocation.
    uint64_t address = 0; ///< How the trace names the block while it lives.
    Tag kind = Tag::String;
    uint64_t bytes = 0;
    int64_t count = 0;
    /// The pointers to it from listed blocks. A lost block with more counts than this is a root
    /// cause; the others are only held by one.
    int64_t references = 0;
    uint64_t length = 0; ///< A string's bytes or an array's elements.
    HeapSite allocatedAt;
    std::string type;    ///< `string`, `array`, `reference`, `resource` or a class name.
    std::string preview; ///< As in `"name-0"`, `array(2)` or `Invoice #3`.
    std::vector<HeapEdge> edges;
};

struct HeapSummary {
    uint64_t allocations = 0;
    uint64_t frees = 0;
    uint64_t liveBlocks = 0;
    uint64_t liveBytes = 0;
    uint64_t peakLiveBytes = 0;
    uint64_t lostBlocks = 0;
    uint64_t cycleBlocks = 0;
};

/// The blocks from one allocation site that the cycle collector freed.
struct CollectedSite {
    HeapSite allocatedAt;
    uint64_t blocks = 0;
    uint64_t bytes = 0;
};

/// An operation on a block that had been freed, which ends the run.
struct HeapMisuse {
    enum class Kind : uint8_t { UseAfterFree, DoubleRelease };

    Kind kind = Kind::UseAfterFree;
    HeapSite at;
    HeapSite freedAt;
    HeapBlock block;
};

struct HeapReport {
    /// After a fatal error or a misuse no frame is unwound, so no block gets a verdict.
    enum class Ending : uint8_t { CutShort, Finished, FatalError, Misuse };

    Ending ending = Ending::CutShort;
    HeapSummary summary;
    std::vector<std::string> files;
    std::vector<HeapBlock> leaks; ///< Every block that is live at exit, in order of allocation.
    std::vector<CollectedSite> collected;
    std::optional<HeapMisuse> misuse;

    /// Only beside a trace: the globals and statics when the script ended, and what they reached.
    std::vector<HeapEdge> roots;
    std::vector<HeapBlock> reachable;
};

struct ParsedHeapReport {
    HeapReport report;
    std::string error; ///< Empty on success. Text that stops early is no error, but `CutShort`.
};

ParsedHeapReport parseHeapReport(std::string_view text);

} // namespace howdah::abi
