// The globals that PHP defines. Each starts as a literal, so that none shows in a heap report.
#pragma once

#include "runtime/core/values/handles.h"

#include <functional>
#include <span>
#include <string_view>

namespace howdah::runtime {

/// The first argument is replaced with the path of the script.
void defineSuperglobals(std::span<char*> arguments);

/// The strings that `$argv` began with, whatever the program has done to it.
const Array* programArguments();

/// PHP makes `$_ENV` and `$_REQUEST` only for a program that names them.
void defineLateSuperglobal(std::string_view name);

/// Calls `visit(name, value)` for each environment variable.
void visitEnvironment(const std::function<void(std::string_view, std::string_view)>& visit);

} // namespace howdah::runtime
