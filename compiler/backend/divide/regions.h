// Finds the parts of a huge function that are to become functions of their own.
#pragma once

#include <vector>

namespace llvm {
class BasicBlock;
class Function;
} // namespace llvm

namespace howdah::backend {

/// Blocks in the function's order. It may have several ways in and out.
using CodeRegion = std::vector<llvm::BasicBlock*>;

/// One for each outermost loop, or several if that loop is itself huge. No two share a block.
std::vector<CodeRegion> findLoopRegions(llvm::Function& function);

bool isWorthCutting(const llvm::Function& function);
/// Runs of blocks that together hold all but the entry and the blocks that return.
std::vector<CodeRegion> findPieces(llvm::Function& function);

} // namespace howdah::backend
