// Chooses the boxes and rows of a step's picture.
#include "compiler/teach/scene.h"

#include "compiler/teach/census.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <unordered_set>

namespace howdah::teach {

namespace {

using abi::NodeKind;

class SceneBuilder {
public:
    SceneBuilder(const Timeline& timeline, const SceneOptions& options)
        : timeline(timeline), state(timeline.state()), options(options), census(timeline) {
        findChanges();
    }

    Scene build() {
        for (const NodeId node : chooseBlocks()) {
            scene.blocks.push_back(boxOf(node));
        }
        Box statics = frameOf(abi::staticsNode);
        if (!statics.rows.empty()) {
            scene.frames.push_back(std::move(statics));
        }
        const std::vector<NodeId> frames = state.frames();
        constexpr size_t mostFrames = 8;
        for (size_t depth = 0; depth < frames.size(); ++depth) {
            if (depth == 0 || depth + mostFrames > frames.size()) {
                scene.frames.push_back(frameOf(frames[depth]));
            } else {
                ++scene.frames.back().foldedBoxes;
            }
        }
        return std::move(scene);
    }

private:
    void findChanges() {
        // After a long jump nearly everything has changed, and marking it would say nothing.
        constexpr size_t mostMarked = 2000;
        const Recording& recording = timeline.recording();
        const size_t since = std::min(options.changedSince, timeline.position());
        const size_t begin = recording.steps[since].changesEnd;
        const size_t end = recording.steps[timeline.position()].changesEnd;
        for (size_t index = begin; index < end && end - begin <= mostMarked; ++index) {
            // An applied change holds the old contents, and the first is the oldest.
            const Change& change = recording.changes[index];
            earlier.emplace(std::pair(change.node, change.index), change);
        }
    }

    bool hasChanged(NodeId node, uint32_t index) const {
        const auto header = earlier.find({node, Change::ofHeader});
        if (index == Change::ofHeader) {
            return header != earlier.end() && header->second.header != state.header(node);
        }
        const auto cell = earlier.find({node, index});
        return (header != earlier.end() && index >= header->second.header.size) ||
               (cell != earlier.end() && cell->second.cell != state.cells(node)[index]);
    }

    /// The focus, the blocks that point at it, and all that it reaches.
    std::unordered_set<NodeId> neighbourhood() const {
        std::unordered_set<NodeId> near{options.focus};
        std::vector<NodeId> queue{options.focus};
        for (size_t next = 0; next < queue.size() && near.size() < 4 * options.mostBlocks; ++next) {
            for (const Cell& cell : state.cells(queue[next])) {
                visitPointers(NodeKind::Array, cell, [&](NodeId target, bool /*isCounted*/) {
                    if (near.insert(target).second) {
                        queue.push_back(target);
                    }
                });
            }
        }
        for (const NodeId block : census.blocks) {
            if (std::ranges::any_of(state.cells(block), [this](const Cell& cell) {
                    return cell.value.node() == options.focus;
                })) {
                near.insert(block);
            }
        }
        return near;
    }

    /// It is written in its holder's row, since it has no count to show.
    bool isLiteralString(NodeId node) const {
        const NodeHeader header = state.header(node);
        return header.kind == NodeKind::String && header.count == abi::immortalNodeCount;
    }

    std::string_view familyOf(NodeHeader header) const {
        const std::string_view label = timeline.text(header.label);
        return header.kind == NodeKind::String ? "string" : label.substr(0, label.find(" #"));
    }

    /// Nearer blocks first, so that a long list shows its head.
    std::vector<NodeId> chooseBlocks() {
        std::vector<NodeId> candidates = census.blocks;
        std::erase_if(candidates, [this](NodeId block) { return isLiteralString(block); });
        if (state.header(options.focus).kind != NodeKind::None) {
            const std::unordered_set<NodeId> near = neighbourhood();
            std::erase_if(candidates, [&](NodeId block) { return !near.contains(block); });
        }
        const size_t total = candidates.size();
        const auto rank = [this](NodeId block) {
            const uint32_t depth = census.depths[block];
            return std::tuple(block != options.focus, depth == Census::unreached ? 1 : depth,
                              block);
        };
        const size_t examined = std::min<size_t>(total, options.mostBlocks + 2000);
        std::ranges::partial_sort(candidates, candidates.begin() + static_cast<ptrdiff_t>(examined),
                                  {}, rank);
        candidates.resize(examined);

        std::map<std::pair<uint32_t, std::string_view>, std::vector<NodeId>> families;
        std::vector<NodeId> chosen;
        size_t represented = 0;
        for (const NodeId block : candidates) {
            auto& family = families[{census.depths[block], familyOf(state.header(block))}];
            const bool folds = total > options.mostBlocks / 2 &&
                               family.size() >= options.mostAlike &&
                               !options.unfolded.contains(family[options.mostAlike - 1]);
            if (folds) {
                ++foldedBehind[family.back()];
                ++represented;
            } else if (chosen.size() < options.mostBlocks) {
                family.push_back(block);
                chosen.push_back(block);
            }
        }
        scene.foldedBlocks = total - chosen.size() - represented;
        std::ranges::sort(chosen);
        shown.insert(chosen.begin(), chosen.end());
        return chosen;
    }

    std::string textOf(Atom atom) const {
        if (atom.isNode == 0) {
            return timeline.text(atom.index);
        }
        const NodeHeader header = state.header(atom.node());
        if (isLiteralString(atom.node())) {
            return "∞ " + timeline.text(header.label);
        }
        return header.kind == NodeKind::None ? "(freed)" : timeline.text(header.label);
    }

    Row rowTo(std::string key, Atom value, Pointer pointer) const {
        const bool isDrawn = shown.contains(value.node());
        return {.key = std::move(key),
                .value = isDrawn ? "" : textOf(value),
                .target = isDrawn ? value.node() : 0,
                .pointer = pointer};
    }

    void addRows(Box& box, NodeId node, size_t most) const {
        const std::span<const Cell> cells = state.cells(node);
        const bool areTemporary = state.header(node).kind == NodeKind::Temporaries;
        constexpr size_t mostUnfolded = 200;
        most = std::max(most, options.unfolded.contains(node) ? mostUnfolded : 0);
        const size_t count = cells.size() > most + 1 ? most : cells.size();
        box.foldedRows += cells.size() - count;
        for (uint32_t index = 0; index < count; ++index) {
            const Cell& cell = cells[index];
            const uint32_t flags = areTemporary ? 0 : cell.flags;
            if (shown.contains(cell.key.node())) {
                const bool isWeak = (flags & abi::cell_flag::weakKey) != 0;
                box.rows.push_back(
                    rowTo("key", cell.key, isWeak ? Pointer::Weak : Pointer::Counted));
            }
            Pointer pointer = Pointer::Counted;
            if ((flags & (abi::cell_flag::weakValue | abi::cell_flag::borrowedValue)) != 0) {
                pointer =
                    (flags & abi::cell_flag::weakValue) != 0 ? Pointer::Weak : Pointer::Borrowed;
            }
            Row& row = box.rows.emplace_back(rowTo(textOf(cell.key), cell.value, pointer));
            row.isTemporary = areTemporary;
            row.isChanged = hasChanged(node, index);
        }
    }

    Box frameOf(NodeId node) const {
        constexpr size_t mostVariables = 24;
        const NodeHeader header = state.header(node);
        Box box{.node = node, .kind = header.kind, .title = timeline.text(header.label)};
        addRows(box, node, std::max(mostVariables, options.mostRows));
        if (header.kind == NodeKind::Frame) {
            addRows(box, temporariesOf(node), mostVariables);
        }
        if (node != census.busyHolder) {
            return box;
        }
        for (const NodeId block : census.unexplained) {
            for (int32_t held = census.arrows[block];
                 shown.contains(block) && held < state.header(block).count; ++held) {
                box.rows.push_back({.key = node == abi::staticsNode ? "the runtime" : "in use",
                                    .target = block,
                                    .isTemporary = true});
            }
        }
        return box;
    }

    Box boxOf(NodeId node) {
        const NodeHeader header = state.header(node);
        const bool isUnexplained = header.count > census.arrows[node];
        const uint32_t depth = census.depths[node];
        Box box{.node = node,
                .kind = header.kind,
                .title = timeline.text(header.label),
                .foldedBoxes = foldedBehind[node],
                .count = header.count,
                .arrows =
                    isUnexplained && census.busyHolder != 0 ? header.count : census.arrows[node],
                .isImmortal = header.count == abi::immortalNodeCount,
                .isUnreachable = depth == Census::unreached && header.count > 0,
                .isLost = isUnexplained && census.busyHolder == 0,
                .isChanged = hasChanged(node, Change::ofHeader),
                .depth = depth == Census::unreached ? 0 : depth - 1};
        if (header.kind == NodeKind::Array) {
            box.title = fmt::format("array({})", header.size);
        }
        addRows(box, node, options.mostRows);
        return box;
    }

    const Timeline& timeline;
    const State& state;
    const SceneOptions& options;
    const Census census;
    std::map<std::pair<NodeId, uint32_t>, Change> earlier;
    std::unordered_set<NodeId> shown;
    std::map<NodeId, size_t> foldedBehind;
    Scene scene;
};

} // namespace

Scene sceneOf(const Timeline& timeline, const SceneOptions& options) {
    return SceneBuilder(timeline, options).build();
}

} // namespace howdah::teach
