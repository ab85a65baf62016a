// A run as a list of steps, each with the changes that lead to its state.
#pragma once

#include "compiler/driver/cancellation.h"
#include "compiler/driver/compilation.h"
#include "compiler/teach/statements.h"
#include "compiler/triage/instruction_index.h"
#include "runtime/abi/steps_format.h"
#include "runtime/abi/trace_format.h"

#include <istream>
#include <memory>
#include <string>
#include <vector>

namespace howdah::teach {

using NodeId = uint32_t; ///< 0 is none. An id is never used twice.

/// A pointer to a node, or the index of a text.
struct Atom {
    uint32_t isNode : 1 = 0;
    uint32_t index : 31 = 0;

    NodeId node() const { return isNode != 0 ? index : 0; }
    bool operator==(const Atom&) const = default;
};

struct Cell {
    Atom key;
    Atom value;
    uint32_t flags = 0; ///< `abi::cell_flag`; in a frame's temporaries, the producing instruction.

    bool operator==(const Cell&) const = default;
};

struct NodeHeader {
    abi::NodeKind kind : 8 = abi::NodeKind::None; ///< None before it appears and once it is gone.
    uint32_t label : 24 = 0;
    int32_t count = 0; ///< In a frame, the instruction that it is running.
    uint32_t size = 0;

    bool operator==(const NodeHeader&) const = default;
};

/// One header or cell. Applying it swaps its contents with the state's, so applying it again undoes
/// it, and a step costs the same in both directions.
struct Change {
    static constexpr uint32_t ofHeader = UINT32_MAX;

    NodeId node = 0;
    uint32_t index = ofHeader;
    union {
        NodeHeader header{};
        Cell cell;
    };
};

struct Event {
    abi::TraceKind kind = abi::TraceKind::Allocate;
    bool inCollector = false;
    NodeId node = 0;
    uint32_t number = 0;
};

/// What one instruction did. An instruction that calls out has another step when it goes on.
struct Step {
    enum class Phase : uint8_t { Start, Runs, Resumes, Shutdown };

    Phase phase = Phase::Runs;
    bool endsStatement = false;
    bool countsSomething = false; ///< It allocates, retains, releases, moves, splits or frees.
    ir::InstructionId instruction = 0;
    // Where this step's entries end in the recording's lists.
    uint32_t changesEnd = 0;
    uint32_t eventsEnd = 0;
    uint32_t outputEnd = 0;
};

/// Step 0 is the state before the first instruction.
struct Recording {
    std::shared_ptr<const driver::Compilation> compilation;
    std::unique_ptr<triage::InstructionIndex> index;
    Statements statements;

    std::vector<Step> steps;
    std::vector<Change> changes;
    std::vector<Event> events;
    std::vector<std::string> texts;
    NodeId nodeLimit = 0;
    std::string output;
    bool isWhole = false;
    std::string error; ///< Why there are no steps, as a sentence.

    std::span<const Event> eventsOf(size_t step) const;
    std::span<const Change> changesOf(size_t step) const;
};

/// `compilation` is the one that ran, compiled with `keepSyntax`.
Recording readRecording(std::istream& text, std::shared_ptr<const driver::Compilation> compilation,
                        const driver::Cancellation& cancellation = {});

} // namespace howdah::teach
