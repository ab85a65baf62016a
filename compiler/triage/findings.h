// What a traced run leaked and why: plain data for the window, the command line and reports.
#pragma once

#include "compiler/ir/module.h"

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace howdah::triage {

enum class Verdict : uint8_t { Lost, Cycle, Growth };

/// "lost", "cycle" or "growth".
std::string_view nameOf(Verdict verdict);

/// An instruction of the IR that ran.
struct Site {
    ir::InstructionId instruction = 0; ///< 0 for the runtime's own work, such as making `$argv`.
    uint32_t function = abi::noFunction;
    syntax::Span span{};
    std::string file;
    uint32_t line = 0;
    std::string op;
    std::string pass; ///< The one that made the instruction.
};

/// Who holds a leak: one of its cycles, the path from its global or static, or a lost block with
/// what it holds. A large graph is cut off.
struct HolderGraph {
    struct Node {
        uint64_t serial = 0; ///< 0 for a global or static.
        std::string label;
        int64_t count = 0;
        Site allocatedAt;
    };
    struct Edge {
        size_t from = 0;
        size_t to = 0;
        std::string label; ///< A property or key.
        Site storedAt;
    };

    std::vector<Node> nodes;
    std::vector<Edge> edges;
    bool isCutOff = false;
};

/// The leaked blocks that have one root cause. No block is in two findings of lost or cycle.
struct Finding {
    Verdict verdict = Verdict::Lost;
    std::string sentence;
    uint64_t blocks = 0; ///< With those that are merely held.
    uint64_t bytes = 0;
    uint64_t heldBlocks = 0;  ///< Those that would be freed with the others.
    uint64_t occurrences = 0; ///< Unmatched counts, separate cycles, or stores.
    /// The unmatched retain, the stores that close the cycle, or the store that keeps growing; the
    /// likeliest first, one for each line, and never empty.
    std::vector<Site> blame;
    std::vector<Site> allocatedAt; ///< One for each line, in source order.
    uint64_t example = 0;          ///< The serial of a block at the root.
    std::string examplePreview;
    HolderGraph holders;
};

/// Blocks of cycles that the collector freed during the run. They are no leak.
struct Collected {
    Site allocatedAt;
    uint64_t blocks = 0;
    uint64_t bytes = 0;
};

/// A use after free or a double release, which ended the run.
struct Misuse {
    std::string sentence;
    uint64_t block = 0; ///< Its serial.
    Site at;
    Site allocatedAt;
    Site freedAt;
};

struct UsageSample {
    uint64_t event = 0;
    uint64_t blocks = 0;
    uint64_t bytes = 0;
};

struct Analysis {
    std::vector<Finding> findings; ///< Lost, then cycle, then growth; the largest first.
    std::vector<Collected> collected;
    std::optional<Misuse> misuse;
    std::unordered_map<ir::InstructionId, uint64_t> executions;
    std::vector<UsageSample> usage;
    uint64_t events = 0;
    /// Why the picture is incomplete, as a sentence; empty for a run that was recorded to its end.
    std::string caveat;

    /// A misuse, or a finding that is lost or a cycle.
    bool hasLeak() const;
    /// One sentence on the whole run.
    std::string summary() const;
};

} // namespace howdah::triage
