// Follows each count of one block from holder to holder.
#include "compiler/triage/history.h"

#include "compiler/triage/instruction_index.h"
#include "compiler/triage/trace_reader.h"

#include <algorithm>
#include <array>

namespace howdah::triage {

namespace {

using abi::TraceKind;
using Kind = HistoryEntry::Kind;

constexpr size_t mostEntries = 100'000;
constexpr std::string_view temporary = "a temporary";

/// Where an instruction puts the count that it consumes, or takes the one that it produces from.
std::string holderAt(const InstructionIndex& index, ir::InstructionId id) {
    const ir::Instruction* instruction = index.find(id);
    if (!instruction) {
        return "the runtime";
    }
    const ir::Function& function = index.functionOf(id);
    const std::string_view op = ir::info(instruction->op).spelling;
    if (instruction->variable) {
        return "$" + function[instruction->variable].name;
    }
    if (op.find("property.") != op.npos && instruction->operands.size() > 1) {
        const abi::Constant* name = function.literalOf(instruction->operands[1]);
        return name ? (op.starts_with("static") ? "::$" : "->") + name->text : "a property";
    }
    if (op.starts_with("element.") || op.starts_with("array.")) {
        return "an element";
    }
    if (op.starts_with("call")) {
        return "an argument";
    }
    return instruction->op == ir::Op::Return ? "the result" : "`" + std::string(op) + "`";
}

class HistoryRecorder {
public:
    HistoryRecorder(uint64_t serial, const ir::Module& module) : serial(serial), index(module) {}

    void apply(const abi::TraceEvent& event) {
        ++position;
        if (event.kind == TraceKind::Allocate && ++allocations == serial) {
            address = event.address;
        } else if (event.address != address || event.kind > TraceKind::Destruct) {
            return;
        }
        if (history.entries.size() >= mostEntries) {
            ++history.leftOut;
        } else {
            record(event);
        }
        if (event.kind == TraceKind::Free) {
            isFreed = true;
        }
    }

    bool isOver(const abi::TraceEvent& event) const {
        return isFreed && event.kind == TraceKind::Allocate && event.address == address;
    }

    History finish() {
        for (const Count& open : counts) {
            history.entries[open.takenAt].isUnmatched = open.producer != 0 && history.leftOut == 0;
        }
        return std::move(history);
    }

private:
    struct Count {
        size_t takenAt;
        std::string holder;
        ir::InstructionId producer = 0; ///< While it is an instruction's result.
        ir::InstructionId handler = 0;  ///< The instruction that took or consumed it last.
    };

    size_t add(Kind kind, const abi::TraceEvent& event, std::string holder) {
        history.entries.push_back(
            {kind, position, index.siteOf(event.instruction), count, std::move(holder)});
        return history.entries.size() - 1;
    }

    template <typename... Tests>
    Count* latest(Tests... tests) {
        auto found = counts.rend();
        ((found =
              found != counts.rend() ? found : std::find_if(counts.rbegin(), counts.rend(), tests)),
         ...);
        return found == counts.rend() ? nullptr : &*found;
    }

    /// The count that an instruction most likely works on, of those that are no result.
    Count* heldCount(ir::InstructionId instruction) {
        const std::string holder = holderAt(index, instruction);
        return latest(
            [&](const Count& open) { return open.producer == 0 && open.handler == instruction; },
            [&](const Count& open) { return open.producer == 0 && open.holder == holder; },
            [&](const Count& open) { return open.producer == 0 && open.holder == "an argument"; },
            [](const Count& open) { return open.producer == 0; });
    }

    void take(Kind kind, const abi::TraceEvent& event) {
        const bool inBuiltin = (event.details & abi::TraceEvent::inBuiltin) != 0;
        const std::string holder = inBuiltin ? "a builtin" : holderAt(index, event.instruction);
        counts.push_back({add(kind, event, holder), holder, 0, event.instruction});
    }

    void giveBack(const abi::TraceEvent& event) {
        Count* given = heldCount(event.instruction);
        given = given ? given : latest([](const Count& /*any*/) { return true; });
        const size_t entry = add(Kind::Release, event, given ? given->holder : "nobody");
        if (given) {
            history.entries[entry].partner = given->takenAt;
            history.entries[given->takenAt].partner = entry;
            counts.erase(counts.begin() + (given - counts.data()));
        }
    }

    void produce(const abi::TraceEvent& event) {
        Count* produced = heldCount(event.instruction);
        if (!produced) {
            return;
        }
        produced->producer = event.instruction;
        if (history.entries[produced->takenAt].site.instruction == event.instruction) {
            produced->holder = temporary;
            history.entries[produced->takenAt].holder = temporary;
        }
    }

    void consume(const abi::TraceEvent& event) {
        const std::vector<ir::InstructionId>& sources =
            index.sourcesOf(event.instruction, event.number);
        Count* consumed = latest(
            [&](const Count& open) { return std::ranges::count(sources, open.producer) != 0; });
        if (!consumed) {
            return;
        }
        consumed->producer = 0;
        consumed->handler = event.instruction;
        if (index.find(event.instruction)->op != ir::Op::Release) {
            consumed->holder = holderAt(index, event.instruction);
            add(Kind::Move, event, consumed->holder);
        }
    }

    void record(const abi::TraceEvent& event) {
        switch (event.kind) {
        case TraceKind::Allocate:
            count = 1;
            return take(Kind::Allocate, event);
        case TraceKind::Retain:
            count = event.number;
            return take(Kind::Retain, event);
        case TraceKind::Release:
            count = event.number;
            return giveBack(event);
        case TraceKind::Produce:
            return produce(event);
        case TraceKind::Consume:
            return consume(event);
        case TraceKind::Split:
            add(Kind::Split, event, {});
            return;
        case TraceKind::Destruct:
            add(Kind::Destruct, event, {});
            return;
        case TraceKind::Free:
            count = 0;
            counts.clear();
            add(Kind::Free, event, {});
            return;
        default:
            return;
        }
    }

    const uint64_t serial;
    const InstructionIndex index;
    uint64_t position = 0;
    uint64_t allocations = 0;
    uint64_t address = UINT64_MAX;
    bool isFreed = false;
    int64_t count = 0;
    std::vector<Count> counts;
    History history;
};

} // namespace

std::string_view nameOf(HistoryEntry::Kind kind) {
    constexpr std::array<std::string_view, 7> names{"allocate",      "retain",   "release", "move",
                                                    "copy on write", "destruct", "free"};
    return names.at(static_cast<size_t>(kind));
}

History historyOf(uint64_t serial, const std::string& tracePath, const ir::Module& module,
                  const driver::Cancellation& cancellation) {
    HistoryRecorder recorder(serial, module);
    bool isOver = false;
    const auto take = [&](std::span<const abi::TraceEvent> events) {
        for (const abi::TraceEvent& event : events) {
            isOver = isOver || recorder.isOver(event);
            if (!isOver) {
                recorder.apply(event);
            }
        }
    };
    readTrace(tracePath, take, cancellation);
    return recorder.finish();
}

} // namespace howdah::triage
