// Finds the parts of a huge function that repeat, in pieces small enough to optimize.
#pragma once

#include <vector>

namespace llvm {
class BasicBlock;
class Function;
} // namespace llvm

namespace howdah::backend {

/// Blocks in the function's order. It may have several ways in and out.
using LoopRegion = std::vector<llvm::BasicBlock*>;

/// One for each outermost loop, or several if that loop is itself huge. No two share a block.
std::vector<LoopRegion> findLoopRegions(llvm::Function& function);

} // namespace howdah::backend
