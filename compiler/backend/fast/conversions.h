// The fast path of the casts to int and float, and of the square root.
#pragma once

#include "compiler/backend/fast/run.h"

namespace howdah::backend {

Fast convertNumber(Run& run);

} // namespace howdah::backend
