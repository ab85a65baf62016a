// Takes the cycles of the control flow, and cuts the largest where the fewest loops cross.
#include "compiler/backend/divide/regions.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Function.h>
#include <numeric>

namespace howdah::backend {
namespace {

// In LLVM's instructions. Passing from one piece of a loop to another costs a return and a call, so
// a loop is cut only once LLVM's time on it would be far from linear.
constexpr size_t largestWholeLoop = 60'000;
constexpr size_t smallestPiece = 3'000;

using Positions = llvm::DenseMap<const llvm::BasicBlock*, size_t>;

template <typename Blocks>
Positions positionsOf(const Blocks& blocks) {
    Positions positions;
    for (const llvm::BasicBlock* block : blocks) {
        positions.try_emplace(block, positions.size());
    }
    return positions;
}

/// For each block, how many edges lead back over the gap before it.
std::vector<int> backEdgesOver(const LoopRegion& loop) {
    const Positions positions = positionsOf(loop);
    std::vector<int> counts(loop.size() + 1);
    for (size_t source = 0; source < loop.size(); ++source) {
        for (const llvm::BasicBlock* successor : llvm::successors(loop[source])) {
            const auto target = positions.find(successor);
            if (target != positions.end() && target->second < source) {
                ++counts[target->second + 1];
                --counts[source + 1];
            }
        }
    }
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    return counts;
}

/// Where the piece that starts at `first` ends.
size_t findCut(const LoopRegion& loop, const std::vector<int>& backEdges, size_t first) {
    size_t best = loop.size();
    size_t size = 0;
    for (size_t end = first + 1; end < loop.size(); ++end) {
        size += loop[end - 1]->size();
        if (size >= smallestPiece && (best == loop.size() || backEdges[end] < backEdges[best])) {
            best = end;
        }
        if (size >= 3 * smallestPiece) {
            return best;
        }
    }
    return loop.size();
}

void addLoop(LoopRegion loop, std::vector<LoopRegion>& regions) {
    size_t size = 0;
    for (const llvm::BasicBlock* block : loop) {
        size += block->size();
    }
    if (size <= largestWholeLoop) {
        regions.push_back(std::move(loop));
        return;
    }
    const std::vector<int> backEdges = backEdgesOver(loop);
    for (size_t first = 0; first < loop.size(); first += regions.back().size()) {
        const auto piece = llvm::ArrayRef(loop).take_front(findCut(loop, backEdges, first));
        regions.push_back(piece.drop_front(first).vec());
    }
}

} // namespace

std::vector<LoopRegion> findLoopRegions(llvm::Function& function) {
    const Positions positions = positionsOf(llvm::make_pointer_range(function));
    const auto position = [&positions](const llvm::BasicBlock* block) {
        return positions.lookup(block);
    };
    std::vector<LoopRegion> regions;
    for (auto component = llvm::scc_begin(&function); !component.isAtEnd(); ++component) {
        if (component.hasCycle()) {
            LoopRegion loop = *component;
            std::ranges::sort(loop, {}, position);
            addLoop(std::move(loop), regions);
        }
    }
    std::ranges::sort(regions, {}, [&](const LoopRegion& region) { return position(region[0]); });
    return regions;
}

} // namespace howdah::backend
