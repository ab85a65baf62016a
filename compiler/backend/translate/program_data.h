// The module that holds `main` and the data that units share.
//
// Whatever depends on the rest of the program, such as an index or an instruction's id, is here and
// not in the units. This module alone is compiled on every build.
#pragma once

#include "compiler/backend/plan/plan.h"

namespace howdah::backend {

void defineProgramData(const Plan& plan, const Demands& demands, llvm::Module& output);

} // namespace howdah::backend
