// What a run with heap debugging left behind, grouped by the instruction that allocated it.
#pragma once

#include "compiler/ir/module.h"
#include "runtime/abi/heap_report.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::driver {

enum class Verdict : uint8_t { Lost, Cycle };

struct LeakedBlock {
    std::string type;    ///< "string", "array", "reference", "resource" or "object".
    std::string preview; ///< The start of a string, an array's size or an object's class.
    uint64_t bytes = 0;
    int64_t count = 0;
};

/// The blocks with one verdict from one instruction.
struct LeakSite {
    Verdict verdict = Verdict::Lost;
    ir::InstructionId instruction = 0; ///< 0 for a block made outside compiled code.
    // From the instruction, if the module has it.
    uint32_t function = abi::noFunction;
    syntax::Span span{};
    std::string file;
    uint32_t line = 0;

    uint64_t blocks = 0;
    uint64_t bytes = 0;
    std::vector<LeakedBlock> examples; ///< The first few; never empty.
};

/// The totals that the program reported, and what is behind them.
struct HeapSummary : abi::HeapSummary {
    std::vector<LeakSite> sites; ///< Lost before cycle, then the largest first.
    /// A double release or use after free that ended the run, as a sentence.
    std::string misuse;

    bool isClean() const { return liveBlocks == 0 && misuse.empty(); }
    /// "No leaks: all 35 blocks were freed." or "4 blocks (160 bytes) are held only by cycles."
    std::string sentence() const;
};

/// Empty if the report was cut short.
std::optional<HeapSummary> summarizeHeapReport(const abi::HeapReport& report,
                                               const ir::Module& module);

} // namespace howdah::driver
