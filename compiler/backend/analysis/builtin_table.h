// Decides whether a program must carry every built-in function.
#pragma once

#include "compiler/ir/module.h"

namespace howdah::backend {

/// Whether the program may look a function up by a name that it computes. If not, it is linked with
/// only the functions that it names.
bool needsBuiltinTable(const ir::Module& module);

} // namespace howdah::backend
