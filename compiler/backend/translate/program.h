// Translates a whole IR module into LLVM IR.
#pragma once

#include "compiler/backend/native_module.h"

#include <string>

namespace llvm {
class Module;
} // namespace llvm

namespace howdah::backend {

/// Fills `output`, and says what could not be translated or gives an empty string.
std::string translateProgram(const ir::Module& module, const CodeOptions& options, Purpose purpose,
                             llvm::Module& output);

} // namespace howdah::backend
