// Turns the loops of a huge function into functions of their own.
//
// LLVM's optimizer and register allocator take far more than linear time on one function. With its
// loops gone, what is left runs once for each call and can do without them.
#pragma once

#include <vector>

namespace llvm {
class Function;
} // namespace llvm

namespace howdah::backend {

/// The new functions are in the same module, and `function` calls them. LLVM's CodeExtractor would
/// not do: it walks the whole function for each region, and allows a region only one way in.
std::vector<llvm::Function*> outlineLoops(llvm::Function& function);

} // namespace howdah::backend
