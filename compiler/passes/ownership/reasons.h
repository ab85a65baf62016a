// The words that say why a retain or release exists. They avoid the words "retain" and "release",
// so that searching IR text for those finds only the ops.
#pragma once

#include "compiler/ir/module.h"

#include <string>

namespace howdah::passes {

/// What the instruction does with an operand: "stored in $row", "converted to string".
std::string describeUse(const ir::Module& module, const ir::Function& function,
                        const ir::Instruction& user, int32_t operand);

/// Why a result that nothing uses is released: "old value of $x".
std::string describeUnusedResult(const ir::Function& function, const ir::Instruction& source);

/// The result is what a write displaced.
bool givesOldValue(ir::Op op);

} // namespace howdah::passes
