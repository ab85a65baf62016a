// Compares the state before and after some steps, and words the difference with their events.
#include "compiler/teach/narration.h"

#include "compiler/teach/statements.h"
#include "compiler/triage/wording.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>

namespace howdah::teach {

namespace {

using abi::NodeKind;
using abi::TraceKind;
using ir::Op;

/// What some steps did to one block.
struct Fate {
    std::string name;
    int64_t countBefore = 0;
    int64_t countAfter = 0;
    std::vector<std::string> holdersBefore;
    std::vector<std::string> holdersAfter;
    bool isNew = false;
    bool isFreed = false;
    bool isCollected = false;
    bool isSplit = false;
    bool isCopy = false;
    bool isDestructed = false;
};

std::string listed(std::vector<std::string> names) {
    constexpr size_t mostListed = 3;
    if (names.size() > mostListed) {
        const size_t others = names.size() - mostListed + 1;
        names.resize(mostListed);
        names.back() = fmt::format("{} more", others);
    }
    const std::string last = names.back();
    names.pop_back();
    return names.empty() ? last : fmt::format("{} and {}", fmt::join(names, ", "), last);
}

std::vector<std::string> without(std::vector<std::string> names,
                                 const std::vector<std::string>& removed) {
    for (const std::string& name : removed) {
        if (const auto found = std::ranges::find(names, name); found != names.end()) {
            names.erase(found);
        }
    }
    return names;
}

class Narrator {
public:
    Narrator(Timeline& timeline, size_t first)
        : timeline(timeline), recording(timeline.recording()), first(first),
          last(timeline.position()) {
        gatherEvents();
        timeline.seek(first - 1);
        look(&Fate::countBefore, &Fate::holdersBefore);
        timeline.seek(last);
        look(&Fate::countAfter, &Fate::holdersAfter);
    }

    std::string narrate(bool isWholeStatement) {
        std::vector<std::string> clauses;
        addControl(clauses);
        addSplits(clauses);
        addCounts(clauses);
        addDeaths(clauses);
        if (clauses.empty() && recording.steps[last].phase == Step::Phase::Shutdown) {
            clauses.emplace_back("the script has ended");
        } else if (clauses.empty()) {
            clauses.push_back(fmt::format("{} {}", subject(isWholeStatement),
                                          fates.empty() ? "changes no count"
                                                        : "leaves every count as it found it"));
        } else if (!namesSubject) {
            clauses.front() = fmt::format("{}: {}", subject(isWholeStatement), clauses.front());
        }
        std::string sentence = fmt::format("{}.", fmt::join(clauses, "; "));
        sentence.front() = static_cast<char>(std::toupper(sentence.front()));
        const ir::Instruction* only = instructionAt(last);
        if (!isWholeStatement && only && !only->reason.empty() &&
            (only->op == Op::Retain || only->op == Op::Release)) {
            sentence += fmt::format(" Reason: {}.", only->reason);
        }
        return sentence;
    }

private:
    const ir::Instruction* instructionAt(size_t step) const {
        return recording.index->find(recording.steps[step].instruction);
    }

    void gatherEvents() {
        constexpr size_t mostFates = 500;
        for (size_t step = first; step <= last; ++step) {
            for (const Event& event : recording.eventsOf(step)) {
                collected += event.kind == TraceKind::Free && event.inCollector ? 1 : 0;
                if (fates.size() == mostFates && !fates.contains(event.node)) {
                    continue;
                }
                Fate& fate = fates[event.node];
                fate.isNew = fate.isNew || event.kind == TraceKind::Allocate;
                fate.isFreed = fate.isFreed || event.kind == TraceKind::Free;
                fate.isCollected = fate.isFreed && event.inCollector;
                fate.isCopy = fate.isCopy || event.kind == TraceKind::Copy;
                fate.isDestructed = fate.isDestructed || event.kind == TraceKind::Destruct;
                if (event.kind == TraceKind::Split && !fate.isSplit) {
                    fate.isSplit = true;
                    splits.push_back(event.node);
                    splitStep = step;
                }
            }
        }
    }

    std::string nameOf(NodeId node) const {
        const NodeHeader header = timeline.state().header(node);
        const std::string& label = timeline.text(header.label);
        switch (header.kind) {
        case NodeKind::String:
            return "the string " + label;
        case NodeKind::Array:
            return "the array";
        case NodeKind::Reference:
            return "the reference cell";
        default:
            return label;
        }
    }

    std::string holderName(NodeId holder, const Cell& cell) const {
        const NodeKind kind = timeline.state().header(holder).kind;
        const std::string key = cell.key.isNode != 0 ? "" : timeline.text(cell.key.index);
        switch (kind) {
        case NodeKind::Temporaries:
            return fmt::format("the temporary `{}`", key);
        case NodeKind::Array:
            return key.empty() ? "an element" : fmt::format("the element `[{}]`", key);
        case NodeKind::Reference:
            return "the reference cell";
        case NodeKind::Object:
        case NodeKind::Closure:
            return key.starts_with("->") ? fmt::format("`{}` of {}", key, nameOf(holder))
                                         : nameOf(holder);
        default:
            return key.starts_with('$') || key.find("::") != key.npos ? "`" + key + "`"
                                                                      : "the " + key;
        }
    }

    /// Notes each block's count and holders in the current state.
    void look(int64_t Fate::* count, std::vector<std::string> Fate::* holders) {
        const State& state = timeline.state();
        for (auto& [node, fate] : fates) {
            fate.*count = state.header(node).count;
            fate.name = state.header(node).kind == NodeKind::None ? fate.name : nameOf(node);
        }
        constexpr size_t mostHolders = 16;
        const NodeId lowest = fates.empty() ? UINT32_MAX : fates.begin()->first;
        for (NodeId holder = abi::staticsNode; !fates.empty() && holder < state.nodeLimit();
             ++holder) {
            if (state.header(holder).size == 0) {
                continue;
            }
            const bool areTemporary = state.header(holder).kind == NodeKind::Temporaries;
            for (const Cell& cell : state.cells(holder)) {
                const auto fate =
                    cell.value.node() < lowest ? fates.end() : fates.find(cell.value.node());
                if (fate != fates.end() && (areTemporary || cell.flags == 0) &&
                    (fate->second.*holders).size() < mostHolders) {
                    (fate->second.*holders).push_back(holderName(holder, cell));
                }
            }
        }
    }

    std::string quoted(syntax::Span span) const {
        constexpr size_t longest = 48;
        const driver::Compilation& compilation = *recording.compilation;
        if (compilation.isIrText || span.end <= span.begin) {
            return "this step";
        }
        std::string_view text = compilation.sources.text(span);
        text = text.substr(0, text.find_first_of("\r\n"));
        text = text.substr(0, text.find_last_not_of(" {;") + 1);
        size_t end = std::min({text.find('`'), text.size(), longest});
        while (end > 0 && end < text.size() && (text[end] & 0xc0) == 0x80) {
            --end;
        }
        return fmt::format("`{}{}`", text.substr(0, end), end < text.size() ? "…" : "");
    }

    std::string subject(bool isWholeStatement) const {
        if (recording.steps[last].phase == Step::Phase::Shutdown) {
            return "the script has ended, and PHP lets go of its globals";
        }
        const ir::Instruction* widest =
            recording.index->find(leadingInstruction(timeline, isWholeStatement));
        if (!widest) {
            return "this step";
        }
        const ir::Function& function = recording.index->functionOf(widest->id);
        if (widest->span.end == function.span.end && widest->span.end - widest->span.begin <= 1) {
            return widest->span.begin == widest->span.end && function.span.begin == 0
                       ? "the end of the script"
                       : fmt::format("the end of `{}`", function.symbol);
        }
        return quoted(isWholeStatement ? recording.statements.at(widest->id) : widest->span);
    }

    void addControl(std::vector<std::string>& clauses) const {
        for (size_t step = first; step <= last && clauses.empty(); ++step) {
            const ir::Instruction* instruction = instructionAt(step);
            if (!instruction) {
                continue;
            }
            if (instruction->op == Op::Throw) {
                clauses.emplace_back("an exception is thrown, and unwinding begins");
            } else if (instruction->op == Op::ExceptionTake) {
                clauses.emplace_back("the exception is caught");
            } else if (instruction->reason.str().starts_with("unwinding")) {
                clauses.emplace_back(
                    "an exception is unwinding the frame, which lets go of what it holds");
            } else if (instruction->op == Op::Suspend) {
                clauses.emplace_back("the generator pauses, and keeps its variables");
            }
        }
    }

    void addSplits(std::vector<std::string>& clauses) {
        const ir::Instruction* write = instructionAt(splitStep);
        if (splits.empty() || !write) {
            return;
        }
        namesSubject = clauses.empty();
        for (const NodeId node : splits) {
            const Fate& fate = fates.at(node);
            const std::string sharers =
                fate.holdersAfter.empty() ? "something else" : listed(fate.holdersAfter);
            const std::string shared =
                fmt::format("an array that {} share{} (count {})", sharers,
                            fate.holdersAfter.size() > 1 ? "" : "s",
                            std::max<int64_t>(fate.countBefore, fate.countAfter + 1));
            clauses.push_back(node == splits.front()
                                  ? fmt::format("{} writes to {}, so it is copied first",
                                                quoted(write->span), shared)
                                  : fmt::format("it then reaches {}, and copies that too", shared));
        }
    }

    static std::string describeCount(const Fate& fate) {
        const std::vector<std::string> gained = without(fate.holdersAfter, fate.holdersBefore);
        const std::vector<std::string> lost = without(fate.holdersBefore, fate.holdersAfter);
        if (fate.isNew) {
            return fmt::format("{} is allocated{}", fate.name,
                               gained.empty() ? "" : ", and held by " + listed(gained));
        }
        const std::string counts =
            fmt::format("(count {} → {})", fate.countBefore, fate.countAfter);
        if (fate.countAfter > fate.countBefore) {
            return gained.empty() ? fmt::format("{} gains a count {}", fate.name, counts)
                                  : fmt::format("{} is now held by {} too {}", fate.name,
                                                listed(gained), counts);
        }
        if (fate.countAfter < fate.countBefore) {
            return lost.empty() ? fmt::format("{} loses a count {}", fate.name, counts)
                                : fmt::format("{} is no longer held by {} {}", fate.name,
                                              listed(lost), counts);
        }
        if (gained.empty() || lost.empty()) {
            return {};
        }
        return fmt::format("{} moves from {} to {}, with no counting", fate.name, listed(lost),
                           listed(gained));
    }

    void addCounts(std::vector<std::string>& clauses) const {
        constexpr size_t mostClauses = 3;
        size_t others = 0;
        const bool copies = splitStep != 0;
        for (const auto& [node, fate] : fates) {
            if (fate.isFreed || fate.isSplit || fate.isCopy || fate.isDestructed ||
                fate.name.empty()) {
                continue;
            }
            const std::string clause = describeCount(fate);
            if (!clause.empty() && clauses.size() < (copies ? 2 : mostClauses)) {
                clauses.push_back(clause);
            } else if (!clause.empty()) {
                ++others;
            }
        }
        if (others > 0) {
            clauses.push_back(fmt::format("{} change{} too", triage::counted(others, "other count"),
                                          others == 1 ? "s" : ""));
        }
    }

    void addDeaths(std::vector<std::string>& clauses) const {
        std::vector<std::string> freed;
        for (const auto& [node, fate] : fates) {
            if (fate.isDestructed && !fate.isFreed) {
                clauses.push_back(
                    fmt::format("{} is about to go, so its destructor runs", fate.name));
            } else if (fate.isFreed && !fate.isCollected && !fate.name.empty()) {
                freed.push_back(fate.name);
            }
        }
        if (!freed.empty()) {
            clauses.push_back(fmt::format("{} {} no holder left, and {} freed", listed(freed),
                                          freed.size() == 1 ? "has" : "have",
                                          freed.size() == 1 ? "is" : "are"));
        }
        if (collected > 0) {
            clauses.push_back(fmt::format("the cycle collector frees {} that nothing could reach",
                                          triage::counted(collected, "block")));
        }
    }

    Timeline& timeline;
    const Recording& recording;
    const size_t first;
    const size_t last;
    std::map<NodeId, Fate> fates;
    std::vector<NodeId> splits; ///< In the order they happened.
    size_t splitStep = 0;
    size_t collected = 0;
    bool namesSubject = false;
};

constexpr const char* beforeTheRun = "The program is about to start.";

} // namespace

ir::InstructionId leadingInstruction(const Timeline& timeline, bool isWholeStatement) {
    const Recording& recording = timeline.recording();
    const size_t last = timeline.position();
    if (!isWholeStatement || recording.steps[last].phase == Step::Phase::Shutdown) {
        return recording.steps[last].instruction;
    }
    // Counting ops have the span of the op that they serve, and a jump that of its construct.
    const auto rank = [](const ir::Instruction& instruction) {
        return std::tuple(canStartStatement(instruction.op),
                          instruction.span.end - instruction.span.begin,
                          instruction.origin == "lower");
    };
    const ir::Instruction* widest = nullptr;
    for (size_t step = timeline.nextStatement(Direction::Back) + 1; step <= last; ++step) {
        const ir::Instruction* each = recording.index->find(recording.steps[step].instruction);
        if (each && (!widest || rank(*each) >= rank(*widest))) {
            widest = each;
        }
    }
    return widest ? widest->id : 0;
}

std::string narrateStep(Timeline& timeline) {
    if (timeline.position() == 0) {
        return beforeTheRun;
    }
    return Narrator(timeline, timeline.position()).narrate(false);
}

std::string narrateStatement(Timeline& timeline) {
    if (timeline.position() == 0) {
        return beforeTheRun;
    }
    return Narrator(timeline, timeline.nextStatement(Direction::Back) + 1).narrate(true);
}

} // namespace howdah::teach
