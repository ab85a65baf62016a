// Takes the cycles of the control flow, and cuts what is too large where the fewest loops cross.
#include "compiler/backend/divide/regions.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Function.h>
#include <numeric>

namespace howdah::backend {
namespace {

// In LLVM's instructions. Passing from one piece to another costs a return and a call, so
// code is cut only once LLVM's time on it would be far from linear.
constexpr size_t largestWhole = 60'000;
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
std::vector<int> backEdgesOver(const CodeRegion& loop) {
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
size_t findCut(const CodeRegion& loop, const std::vector<int>& backEdges, size_t first) {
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

void addPieces(const CodeRegion& blocks, std::vector<CodeRegion>& regions) {
    const std::vector<int> backEdges = backEdgesOver(blocks);
    for (size_t first = 0; first < blocks.size(); first += regions.back().size()) {
        const auto piece = llvm::ArrayRef(blocks).take_front(findCut(blocks, backEdges, first));
        regions.push_back(piece.drop_front(first).vec());
    }
}

void addLoop(CodeRegion loop, std::vector<CodeRegion>& regions) {
    size_t size = 0;
    for (const llvm::BasicBlock* block : loop) {
        size += block->size();
    }
    if (size <= largestWhole) {
        regions.push_back(std::move(loop));
        return;
    }
    addPieces(loop, regions);
}

} // namespace

std::vector<CodeRegion> findLoopRegions(llvm::Function& function) {
    const Positions positions = positionsOf(llvm::make_pointer_range(function));
    const auto position = [&positions](const llvm::BasicBlock* block) {
        return positions.lookup(block);
    };
    std::vector<CodeRegion> regions;
    for (auto component = llvm::scc_begin(&function); !component.isAtEnd(); ++component) {
        if (component.hasCycle()) {
            CodeRegion loop = *component;
            std::ranges::sort(loop, {}, position);
            addLoop(std::move(loop), regions);
        }
    }
    std::ranges::sort(regions, {}, [&](const CodeRegion& region) { return position(region[0]); });
    return regions;
}

bool isWorthCutting(const llvm::Function& function) {
    return function.getInstructionCount() > largestWhole;
}

std::vector<CodeRegion> findPieces(llvm::Function& function) {
    CodeRegion blocks;
    for (llvm::BasicBlock& block : llvm::drop_begin(function)) {
        if (!llvm::isa<llvm::ReturnInst>(block.getTerminator())) {
            blocks.push_back(&block);
        }
    }
    std::vector<CodeRegion> regions;
    addPieces(blocks, regions);
    return regions;
}

} // namespace howdah::backend
