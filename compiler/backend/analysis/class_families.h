// Decides which families of built-in classes a program must carry.
#pragma once

#include "compiler/ir/module.h"

#include <optional>
#include <set>
#include <string_view>

namespace howdah::backend {

/// The families of the classes that the program names, or nothing if it hands a builtin the name of
/// a class. A program that `needsBuiltinTable` can reach every class too.
std::optional<std::set<std::string_view>> namedClassFamilies(const ir::Module& module);

} // namespace howdah::backend
