// Keeps a copy of each node as it was last recorded, and writes the differences before each step.
//
// A small heap is compared whole at every step. A larger one is compared whole at intervals that
// keep the cost for each step constant; in between, only the nodes near recent events are.
#include "runtime/trace/steps.h"

#include "runtime/abi/entry/tracing.h"
#include "runtime/abi/frame_line.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/memory/roots.h"
#include "runtime/core/process/descriptor.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/process/program.h"
#include "runtime/core/values/string.h"
#include "runtime/trace/cells.h"
#include "runtime/trace/ledger.h"
#include "runtime/trace/sink.h"

#include <algorithm>
#include <cstdlib>
#include <unordered_map>

namespace howdah::runtime {

bool stepsAreRecorded = false;

namespace {

using abi::NodeKind;

constexpr size_t cellsComparedForEachStep = 600;

struct Node {
    uint32_t id = 0;
    int64_t count = INT64_MIN; ///< Until it is first written.
    std::string label;
    Cells cells;
};

struct FrameNode : Node {
    abi::Frame* frame = nullptr;
    const abi::Function* function = nullptr;
    std::vector<abi::NamedSlot> variables;
    /// It is releasing its variables, so the chain of frames from a destructor skips it.
    bool isSkipped = false;
};

class StepRecorder {
public:
    StepRecorder(int descriptor, uint64_t limit) : descriptor(descriptor), bytesLeft(limit) {
        write(abi::stepsTitle, abi::stepsVersion);
    }

    template <typename... Fields>
    void write(const Fields&... fields) {
        ((Piece(fields).appendTo(waiting), waiting += '\t'), ...);
        waiting.back() = '\n';
    }

    void flush(bool isLast) {
        constexpr size_t batch = 32 << 10;
        if (waiting.size() < batch && !isLast) {
            return;
        }
        stepsAreRecorded = waiting.size() <= bytesLeft && writeAll(descriptor, waiting) && !isLast;
        bytesLeft -= waiting.size();
        waiting.clear();
    }

    /// A compiled function starts or resumes in the running frame.
    void enter() {
        followStack(hw_frame->parent);
        pushFrame(hw_frame);
        if (hw_frame->parent == nullptr && !isShuttingDown) {
            mainFrame = frames.back();
        }
    }

    void announce(abi::NamedSlot variable) {
        frames.back().variables.push_back(variable);
        if (frames.back().id == mainFrame.id) {
            mainFrame.variables.push_back(variable);
        }
        knownVariables[hw_frame] = frames.back().variables;
    }

    void event(abi::TraceKind kind, const Header* block, uint64_t number) {
        auto* address = const_cast<Header*>(block);
        if (kind == abi::TraceKind::Destruct && hw_frame != nullptr &&
            (hw_frame->line & abi::frameIsLeft) != 0 && !isBuiltin(hw_frame->function)) {
            followStack(hw_frame);
            frames.back().isSkipped = true;
        } else if (kind == abi::TraceKind::Allocate) {
            blocks[address] = {.id = nextId++};
        }
        const auto found = blocks.find(address);
        if (found == blocks.end()) {
            return;
        }
        write('e', static_cast<int>(kind), found->second.id, currentHeapSite().instruction, number,
              collectorStatus.isFreeingGarbage ? 1 : 0);
        if (kind == abi::TraceKind::Free) {
            write('g', found->second.id);
            cellCount -= found->second.cells.size();
            blocks.erase(found);
        } else {
            touch(address);
        }
    }

    void touch(Header* block) {
        if (touched.empty() || touched.back() != block) {
            touched.push_back(block);
        }
    }

    /// Writes every difference between the run and what has been recorded of it.
    void synchronize(bool isThorough) {
        followStack(hw_frame);
        stepsSinceSweep += cellsComparedForEachStep;
        isThorough = isThorough || stepsSinceSweep >= cellCount + blocks.size();
        stepsSinceSweep = isThorough ? 0 : stepsSinceSweep;
        compareFrames(isThorough);
        compareRoots(isThorough);
        compareBlocks(isThorough);
        if (printed != standardOutputSize()) {
            printed = standardOutputSize();
            write('o', printed);
        }
    }

    bool isShuttingDown = false;

private:
    void pushFrame(abi::Frame* frame) {
        frames.push_back({{.id = nextId}, frame, frame->function});
        nextId += 2;
    }

    /// Makes `frames` end in this frame. Those that come into view are builtins' or a fiber's.
    void followStack(abi::Frame* top) {
        std::vector<abi::Frame*> added;
        auto known = frames.rend();
        for (; top != nullptr; top = top->parent) {
            known = std::find_if(frames.rbegin(), frames.rend(), [top](const FrameNode& node) {
                return node.frame == top && node.function == top->function;
            });
            if (known != frames.rend()) {
                break;
            }
            added.push_back(top);
        }
        if (known != frames.rend()) {
            known->isSkipped = false;
        }
        while (known != frames.rbegin() && std::prev(known)->isSkipped) {
            --known;
        }
        for (auto left = frames.rbegin(); left != known; ++left) {
            write('g', left->id);
            cellCount -= left->cells.size();
        }
        frames.erase(known.base(), frames.end());
        for (auto frame = added.rbegin(); frame != added.rend(); ++frame) {
            pushFrame(*frame);
            if (!isBuiltin((*frame)->function)) {
                frames.back().variables = knownVariables[*frame];
            }
        }
    }

    void compareFrames(bool isThorough) {
        for (size_t depth = 0; depth < frames.size(); ++depth) {
            FrameNode& node = frames[depth];
            if (!isThorough && depth != 0 && depth + 2 < frames.size() && node.count == 0) {
                continue;
            }
            current.clear();
            appendFrameCells(node.frame, node.variables, current);
            if (node.count != 0) {
                node.label =
                    node.id == mainFrame.id ? "globals" : qualifiedName(node.function) + "()";
            }
            compare(node, isBuiltin(node.function) ? NodeKind::BuiltinFrame : NodeKind::Frame, 0);
        }
        size_t same = std::min(stack.size(), frames.size());
        while (same > 0 && stack[same - 1] != frames[same - 1].id) {
            --same;
        }
        if (same != stack.size() || same != frames.size()) {
            stack.resize(same);
            for (; same < frames.size(); ++same) {
                stack.push_back(frames[same].id);
                write('c', abi::stackNode, same, 0, "'", joined('#', stack.back()));
            }
            write('n', abi::stackNode, static_cast<int>(NodeKind::Stack), 0, stack.size(), "");
        }
    }

    void compareRoots(bool isThorough) {
        if (isThorough) {
            lastingRoots.clear();
            appendStaticCells(lastingRoots);
        }
        current = lastingRoots;
        if (frames.empty() || frames.front().id != mainFrame.id) {
            // The globals outlive the main script's frame.
            for (const abi::NamedSlot& global : mainFrame.variables) {
                if (!view(global.name).starts_with('.') && isCounted(*global.slot)) {
                    current.push_back({"$", stringValue(global.name), *global.slot});
                }
            }
        }
        if (hw_exception != nullptr) {
            current.push_back(
                {.prefix = "exception in flight", .value = objectValue(hw_exception)});
        }
        compare(statics, NodeKind::Roots, 0);
        if (isThorough) {
            current.clear();
            appendRuntimeCells(mainFrame.variables, current);
            compare(provided, NodeKind::Roots, 0);
        }
    }

    void compareBlocks(bool isThorough) {
        // A write changes its container's slot in the parent, which the step before touched.
        std::vector<Header*> pending = touchedEarlier;
        pending.insert(pending.end(), touched.begin(), touched.end());
        touchedEarlier = std::exchange(touched, {});
        if (isThorough) {
            pending.clear();
            for (const auto& [block, node] : blocks) {
                if (node.count != abi::immortalNodeCount) {
                    pending.push_back(block);
                }
            }
        } else if (!frames.empty()) {
            for (const Cell& cell : frames.back().cells) {
                if (cell.value.tag == Tag::Reference) {
                    pending.push_back(cell.value.block);
                }
            }
        }
        while (!pending.empty() || !newLiterals.empty()) {
            std::vector<Header*>& source = pending.empty() ? newLiterals : pending;
            compareBlock(source.back(), source);
        }
    }

    void compareBlock(Header* block, std::vector<Header*>& source) {
        source.pop_back();
        const auto found = blocks.find(block);
        if (found == blocks.end()) {
            return;
        }
        Node& node = found->second;
        if (node.count == INT64_MIN || kindOf(block) == Tag::String) {
            if (std::string label = labelOf(block); label != node.label) {
                node.label = std::move(label);
                node.count = INT64_MIN;
            }
        }
        current.clear();
        appendBlockCells(block, current);
        compare(node, nodeKindOf(block),
                isImmortal(block) ? abi::immortalNodeCount : std::max<int64_t>(block->count, 0));
    }

    /// Brings the node up to date with `current`.
    void compare(Node& node, NodeKind kind, int64_t count) {
        for (size_t index = 0; index < current.size(); ++index) {
            if (index >= node.cells.size() || !(node.cells[index] == current[index])) {
                const Cell& cell = current[index];
                write('c', node.id, index, cell.flags, keyAtom(cell), valueAtom(cell.value));
            }
        }
        if (node.count != count || node.cells.size() != current.size()) {
            write('n', node.id, static_cast<int>(kind), count, current.size(), oneLine(node.label));
        }
        cellCount += current.size() - node.cells.size();
        node.count = count;
        node.cells = current;
    }

    static std::string oneLine(std::string text) {
        std::ranges::replace_if(
            text, [](char letter) { return letter == '\t' || letter == '\n'; }, ' ');
        return text;
    }

    std::string keyAtom(const Cell& cell) {
        const bool isText = cell.key.tag == Tag::String;
        if (cell.prefix != nullptr) {
            return oneLine(
                joined('\'', cell.prefix,
                       isText ? std::string(view(cell.key.string)) : scalarText(cell.key)));
        }
        return isText && isImmortal(cell.key.block) ? "'" + labelOf(cell.key.block)
                                                    : valueAtom(cell.key);
    }

    std::string valueAtom(Value value) {
        if (!isCounted(value)) {
            return "'" + scalarText(value);
        }
        auto found = blocks.find(value.block);
        if (found == blocks.end()) {
            // Freed memory is held back under heap debugging, so its header can still be read.
            if (!isImmortal(value.block)) {
                return "'(freed)";
            }
            found = blocks.emplace(value.block, Node{.id = nextId++}).first;
            newLiterals.push_back(value.block);
        }
        return joined('#', found->second.id);
    }

    const int descriptor;
    uint64_t bytesLeft;
    std::string waiting;
    uint64_t printed = 0;

    uint32_t nextId = abi::runtimeNode + 1;
    std::unordered_map<Header*, Node> blocks;
    std::vector<FrameNode> frames;
    std::vector<uint32_t> stack; ///< As last written.
    std::unordered_map<abi::Frame*, std::vector<abi::NamedSlot>> knownVariables;
    FrameNode mainFrame;
    Node statics{.id = abi::staticsNode, .label = "statics"};
    Node provided{.id = abi::runtimeNode, .label = "provided by PHP"};
    Cells lastingRoots;

    std::vector<Header*> touched;
    std::vector<Header*> touchedEarlier;
    std::vector<Header*> newLiterals;
    Cells current;
    size_t cellCount = 0;
    size_t stepsSinceSweep = 0;
};

StepRecorder* stepRecorder = nullptr;

} // namespace

void startSteps() {
    const int descriptor = openSink(abi::stepsVariable);
    if (descriptor >= 0) {
        const char* limit = std::getenv(abi::traceLimitVariable);
        stepRecorder = new StepRecorder(
            descriptor, limit != nullptr ? std::strtoull(limit, nullptr, 10) : UINT64_MAX);
        stepsAreRecorded = true;
    }
}

void recordStep(uint32_t instruction) {
    stepRecorder->synchronize(false);
    stepRecorder->write('s', instruction);
    stepRecorder->flush(false);
}

void recordStepEvent(abi::TraceKind kind, const Header* block, uint64_t number) {
    stepRecorder->event(kind, block, number);
}

void noteStepOperand(Header* block) {
    stepRecorder->touch(block);
}

void recordShutdownStep() {
    stepRecorder->synchronize(true);
    stepRecorder->write('S');
    stepRecorder->isShuttingDown = true;
}

void finishSteps(bool isHeapSound) {
    if (isHeapSound) {
        stepRecorder->synchronize(true);
    }
    stepRecorder->write('o', standardOutputSize());
    stepRecorder->write('E');
    stepRecorder->flush(true);
}

extern "C" {

void hw_trace_enter() {
    if (stepsAreRecorded) {
        stepRecorder->enter();
    }
}

void hw_trace_variable(String* name, Value* slot) {
    if (stepsAreRecorded) {
        stepRecorder->announce({name, slot});
    }
}
}

} // namespace howdah::runtime
