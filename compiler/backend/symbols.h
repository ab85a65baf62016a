// The names that compiled functions have in LLVM IR, in assembly and in a debugger.
#pragma once

#include "compiler/ir/module.h"

#include <string>

namespace howdah::backend {

/// `php.main`, `php.Cart.add`: unique, and free of what an assembler would need quoted.
std::vector<std::string> functionSymbols(const ir::Module& module);

/// The letters and digits of some text, with one `.` for each run of anything else.
std::string symbolPart(std::string_view text);

} // namespace howdah::backend
