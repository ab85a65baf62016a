// Reads a step recording, and derives from its events the temporaries of each frame.
#include "compiler/teach/recording.h"

#include "compiler/teach/state.h"
#include "compiler/teach/statements.h"

#include <algorithm>
#include <charconv>
#include <fmt/core.h>
#include <unordered_set>

namespace howdah::teach {

namespace {

using abi::NodeKind;
using abi::TraceKind;

/// The tab-separated fields of one record. A missing or malformed number reads as 0.
class Fields {
public:
    explicit Fields(std::string_view line) : rest(line) {}

    std::string_view text() {
        const std::string_view field = rest.substr(0, rest.find('\t'));
        rest.remove_prefix(std::min(field.size() + 1, rest.size()));
        return field;
    }

    template <typename Number = uint32_t>
    Number number() {
        return parse<Number>(text());
    }

    template <typename Number = uint32_t>
    static Number parse(std::string_view field) {
        Number value = 0;
        std::from_chars(field.data(), field.data() + field.size(), value);
        return value;
    }

private:
    std::string_view rest;
};

/// The results that some path which is not unwinding consumes. Any other is lost as it is made.
std::unordered_set<ir::InstructionId> findConsumedResults(const ir::Module& module,
                                                          const triage::InstructionIndex& index) {
    std::unordered_set<ir::InstructionId> consumed;
    for (const ir::Function& function : module.functions) {
        for (const ir::Block& block : function.blocks) {
            for (const ir::Instruction& instruction : block.instructions) {
                for (uint32_t operand = 0; operand < instruction.operands.size(); ++operand) {
                    const bool isUnwinding = block.isCleanup && instruction.op == ir::Op::Release;
                    if (!isUnwinding && ir::info(instruction.op).consumes(operand)) {
                        const auto& sources = index.sourcesOf(instruction.id, operand);
                        consumed.insert(sources.begin(), sources.end());
                    }
                }
            }
        }
    }
    return consumed;
}

class RecordingReader {
public:
    explicit RecordingReader(Recording& recording)
        : recording(recording),
          consumedResults(findConsumedResults(*recording.compilation->module, *recording.index)) {
        intern("");
        recording.steps.push_back({.phase = Step::Phase::Start, .endsStatement = true});
    }

    void read(std::string_view line) {
        Fields fields(line);
        const std::string_view word = fields.text();
        switch (word.empty() ? ' ' : word.front()) {
        case 's':
            return beginInstruction(fields.number());
        case 'e':
            return readEvent(fields);
        case 'n':
            return readHeader(fields);
        case 'c':
            return readCell(fields);
        case 'g':
            return remove(fields.number());
        case 'o':
            printed = fields.number();
            return;
        case 'S':
            return beginStep(Step::Phase::Shutdown, 0);
        case 'E':
            recording.isWhole = true;
            return;
        default:
            return;
        }
    }

    void finish() {
        closeStep();
        recording.steps.back().endsStatement = true;
        recording.nodeLimit = state.nodeLimit();
    }

private:
    uint32_t intern(std::string_view text) {
        const auto [entry, isNew] = textIndexes.try_emplace(std::string(text), textIndexes.size());
        if (isNew) {
            recording.texts.emplace_back(text);
        }
        return entry->second;
    }

    Atom readAtom(std::string_view field) {
        if (field.starts_with('#')) {
            return {.isNode = 1, .index = Fields::parse(field.substr(1))};
        }
        return {.index = intern(field.substr(std::min<size_t>(1, field.size())))};
    }

    void add(Change change) {
        // Ids and cells are handed out one at a time, so a damaged record cannot claim much memory.
        constexpr uint32_t slack = 1U << 20;
        const size_t bound = recording.events.size() + 2 * recording.changes.size() + slack;
        if (change.node < bound && (change.index == Change::ofHeader || change.index < bound)) {
            recording.changes.push_back(change);
            state.apply(change);
        }
    }

    void setHeader(NodeId node, NodeHeader header) {
        if (state.header(node) != header) {
            add({.node = node, .header = header});
        }
    }

    void readHeader(Fields& fields) {
        const NodeId node = fields.number();
        NodeHeader header{.kind = static_cast<NodeKind>(fields.number<uint8_t>())};
        header.count = fields.number<int32_t>();
        header.size = fields.number();
        header.label = intern(fields.text());
        if (header.kind == NodeKind::Frame) {
            header.count = state.header(node).count;
        }
        setHeader(node, header);
    }

    void readCell(Fields& fields) {
        Change change{.node = fields.number(), .index = fields.number(), .cell = {}};
        change.cell.flags = fields.number();
        change.cell.key = readAtom(fields.text());
        change.cell.value = readAtom(fields.text());
        add(change);
    }

    void remove(NodeId node) {
        if (state.header(node).kind == NodeKind::Frame) {
            setHeader(temporariesOf(node), {});
        }
        setHeader(node, {});
    }

    void closeStep() {
        Step& step = recording.steps.back();
        step.changesEnd = static_cast<uint32_t>(recording.changes.size());
        step.eventsEnd = static_cast<uint32_t>(recording.events.size());
        step.outputEnd = printed;
    }

    void beginStep(Step::Phase phase, ir::InstructionId instruction) {
        closeStep();
        recording.steps.push_back({.phase = phase, .instruction = instruction});
        if (phase == Step::Phase::Shutdown) {
            std::prev(recording.steps.end(), 2)->endsStatement = true;
            place = {};
        }
    }

    void beginInstruction(ir::InstructionId id) {
        const ir::Instruction* instruction = recording.index->find(id);
        if (!instruction) {
            return;
        }
        const NodeId frame = state.runningFrame();
        const std::pair next(frame, recording.statements.at(id).begin);
        if (canStartStatement(instruction->op) && next != place) {
            if (next.first == place.first) {
                dropTemporaries(frame, [this](const Cell& held) {
                    return !consumedResults.contains(held.flags) && !isUnwinding();
                });
            }
            recording.steps.back().endsStatement = hasBegun || recording.steps.size() == 1;
            hasBegun = true;
            place = next;
        }
        beginStep(Step::Phase::Runs, id);
        NodeHeader header = state.header(frame);
        header.count = static_cast<int32_t>(id);
        setHeader(frame, header);
    }

    bool isUnwinding() const {
        return std::ranges::any_of(state.cells(abi::staticsNode), [this](const Cell& cell) {
            return recording.texts[cell.key.index] == "exception in flight";
        });
    }

    /// The innermost frame that is running the instruction. Frames above it may have ended since
    /// the last record of the stack.
    NodeId frameRunning(ir::InstructionId instruction) const {
        const std::span<const Cell> stack = state.cells(abi::stackNode);
        for (auto cell = stack.rbegin(); cell != stack.rend(); ++cell) {
            const NodeHeader header = state.header(cell->value.node());
            if (header.kind == NodeKind::Frame &&
                static_cast<uint32_t>(header.count) == instruction) {
                return cell->value.node();
            }
        }
        return 0;
    }

    void setTemporaries(NodeId frame, const std::vector<Cell>& cells) {
        const NodeId node = temporariesOf(frame);
        for (uint32_t index = 0; index < cells.size(); ++index) {
            if (index >= state.cells(node).size() || state.cells(node)[index] != cells[index]) {
                add({.node = node, .index = index, .cell = cells[index]});
            }
        }
        setHeader(node,
                  {.kind = NodeKind::Temporaries, .size = static_cast<uint32_t>(cells.size())});
    }

    template <typename Test>
    void dropTemporaries(NodeId frame, Test isDropped) {
        const std::span<const Cell> held = state.cells(temporariesOf(frame));
        if (frame != 0 && std::ranges::any_of(held, isDropped)) {
            std::vector<Cell> kept(held.begin(), held.end());
            std::erase_if(kept, isDropped);
            setTemporaries(frame, kept);
        }
    }

    void produce(NodeId block, ir::InstructionId id) {
        const ir::Instruction* instruction = recording.index->find(id);
        const NodeId frame = frameRunning(id);
        if (frame == 0 || !instruction) {
            return;
        }
        const std::span<const Cell> held = state.cells(temporariesOf(frame));
        std::vector<Cell> cells(held.begin(), held.end());
        std::erase_if(cells, [id](const Cell& cell) { return cell.flags == id; });
        const Atom name{.index = intern(fmt::format("%{}", instruction->result.index))};
        cells.push_back({name, {.isNode = 1, .index = block}, id});
        setTemporaries(frame, cells);
    }

    void consume(NodeId block, ir::InstructionId id, uint32_t operand) {
        const std::vector<ir::InstructionId>& sources = recording.index->sourcesOf(id, operand);
        const NodeId frame = frameRunning(id);
        const std::span<const Cell> held = state.cells(temporariesOf(frame));
        const auto found = std::find_if(held.rbegin(), held.rend(), [&](const Cell& cell) {
            return cell.value.node() == block && std::ranges::count(sources, cell.flags) != 0;
        });
        if (found != held.rend()) {
            dropTemporaries(frame,
                            [consumed = *found](const Cell& cell) { return cell == consumed; });
        }
    }

    /// The heap is recorded only between instructions, so what a caller does once its callee has
    /// returned takes the place of the `return`.
    void resume(ir::InstructionId caller) {
        Step& step = recording.steps.back();
        step.phase = caller == 0 ? Step::Phase::Shutdown : Step::Phase::Resumes;
        step.instruction = caller;
        std::prev(recording.steps.end(), 2)->endsStatement = true;
        place = {frameRunning(caller), caller == 0 ? 0 : recording.statements.at(caller).begin};
    }

    void readEvent(Fields& fields) {
        Event event{.kind = static_cast<TraceKind>(fields.number<uint8_t>()),
                    .node = fields.number()};
        const ir::InstructionId instruction = fields.number();
        event.number = fields.number();
        event.inCollector = fields.number() != 0;
        const Step& step = recording.steps.back();
        if (instruction != step.instruction && step.phase != Step::Phase::Start) {
            resume(recording.index->find(instruction) ? instruction : 0);
        }
        if (event.kind == TraceKind::Produce) {
            produce(event.node, instruction);
        } else if (event.kind == TraceKind::Consume) {
            consume(event.node, instruction, event.number);
        }
        if (event.kind != TraceKind::Write) {
            recording.events.push_back(event);
            recording.steps.back().countsSomething = recording.steps.size() > 1;
        }
    }

    Recording& recording;
    const std::unordered_set<ir::InstructionId> consumedResults;
    std::unordered_map<std::string, uint32_t> textIndexes;
    State state;
    std::pair<NodeId, uint32_t> place; ///< The frame and statement of the last instruction.
    bool hasBegun = false;
    uint32_t printed = 0;
};

template <typename Element>
std::span<const Element> partOf(const std::vector<Element>& all, const std::vector<Step>& steps,
                                size_t step, uint32_t Step::* end) {
    const uint32_t begin = step == 0 ? 0 : steps[step - 1].*end;
    return std::span(all).subspan(begin, steps[step].*end - begin);
}

} // namespace

std::span<const Event> Recording::eventsOf(size_t step) const {
    return partOf(events, steps, step, &Step::eventsEnd);
}

std::span<const Change> Recording::changesOf(size_t step) const {
    return partOf(changes, steps, step, &Step::changesEnd);
}

Recording readRecording(std::istream& text, std::shared_ptr<const driver::Compilation> compilation,
                        const driver::Cancellation& cancellation) {
    Recording recording{.compilation = std::move(compilation)};
    std::string line;
    std::getline(text, line);
    Fields title(line);
    if (title.text() != abi::stepsTitle) {
        recording.error = "The run left no recording of its steps.";
        return recording;
    }
    if (const uint32_t version = title.number(); version > abi::stepsVersion) {
        recording.error = fmt::format("The recording has version {}, and this Howdah reads up to "
                                      "version {}.",
                                      version, abi::stepsVersion);
        return recording;
    }
    recording.index = std::make_unique<triage::InstructionIndex>(*recording.compilation->module);
    recording.statements = statementsOf(*recording.compilation);
    RecordingReader reader(recording);
    while (std::getline(text, line) && !text.eof() && !cancellation.isCancelled()) {
        reader.read(line);
    }
    reader.finish();
    return recording;
}

} // namespace howdah::teach
