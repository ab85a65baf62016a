// Decides how much work each function's machine code is worth.
#pragma once

#include "compiler/backend/plan/plan.h"

namespace howdah::backend {

/// By function. It reads the plan's source, options and analyses.
std::vector<Effort> chooseEfforts(const Plan& plan);

} // namespace howdah::backend
