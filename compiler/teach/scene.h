// The picture of one step: frames, blocks and the arrows between them, with large parts folded.
#pragma once

#include "compiler/teach/timeline.h"

#include <set>
#include <string>
#include <vector>

namespace howdah::teach {

enum class Pointer : uint8_t { Counted, Weak, Borrowed };

struct Row {
    std::string key;
    std::string value; ///< Empty where an arrow says it all.
    NodeId target = 0;
    Pointer pointer = Pointer::Counted;
    bool isTemporary = false;
    bool isChanged = false;

    bool operator==(const Row&) const = default;
};

struct Box {
    NodeId node = 0;
    abi::NodeKind kind = abi::NodeKind::None;
    std::string title;
    std::vector<Row> rows;
    size_t foldedRows = 0;
    size_t foldedBoxes = 0; ///< Like blocks that this one stands for, besides itself.

    // For a block.
    int64_t count = 0;
    /// The counted pointers into it from all nodes, drawn or folded.
    int64_t arrows = 0;
    bool isImmortal = false;
    bool isUnreachable = false;
    /// It has counts that no pointer explains, and the runtime does not hold them either.
    bool isLost = false;
    bool isChanged = false;
    uint32_t depth = 0; ///< The fewest arrows from a frame, less one.

    bool operator==(const Box&) const = default;
};

struct Scene {
    std::vector<Box> frames; ///< Statics first, then the calls from the outermost in.
    std::vector<Box> blocks; ///< In order of allocation.
    size_t foldedBlocks = 0; ///< Beyond the most that are drawn.

    bool operator==(const Scene&) const = default;
};

struct SceneOptions {
    size_t mostRows = 8;
    size_t mostBlocks = 40;
    size_t mostAlike = 5; ///< Blocks of one class or kind at one depth.
    NodeId focus = 0;     ///< Show only this block, what holds it and what it holds.
    std::set<NodeId> unfolded;
    /// What changed after this step and up to the current one is marked.
    size_t changedSince = SIZE_MAX;
};

Scene sceneOf(const Timeline& timeline, const SceneOptions& options = {});

} // namespace howdah::teach
