// Moves functions out of a module into small modules of their own.
#pragma once

#include <functional>
#include <vector>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace howdah::backend {

/// Hands over each new module, which lasts for that call. The private data that the functions use
/// stays with `owner`, under names that start with its own.
void extractFunctions(llvm::Function& owner, const std::vector<llvm::Function*>& functions,
                      const std::function<void(const llvm::Module&)>& take);

} // namespace howdah::backend
