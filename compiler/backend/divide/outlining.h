// Turns parts of a huge function into functions of their own, in the same module.
//
// LLVM's CodeExtractor would not do: it walks the whole function for each region, and allows a
// region only one way in.
#pragma once

#include <vector>

namespace llvm {
class Function;
} // namespace llvm

namespace howdah::backend {

/// LLVM's optimizer and register allocator take far more than linear time on one function. With its
/// loops gone, what is left runs once for each call and can do without them.
std::vector<llvm::Function*> outlineLoops(llvm::Function& function);

/// For code that is not optimized. The code generator holds all of a function's machine
/// instructions at once, and each of its passes over a huge one would wait on memory.
void cutIfHuge(llvm::Function& function);

} // namespace howdah::backend
