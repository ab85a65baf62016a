// The end of a program.
#pragma once

#include "runtime/core/calls/callable.h"
#include "runtime/core/values/handles.h"

#include <span>

namespace howdah::runtime {

void setExitStatus(int status);

/// The arguments are borrowed.
void addShutdownFunction(Callable function, std::span<const Value> arguments);

/// Deals with the exception that the script left, if any, and then shuts down in PHP's order: the
/// shutdown functions, the destructors and the output buffers. It gives the exit status.
int finishProgram() noexcept;

/// Goes on with the steps that have not started yet, and ends the process.
[[noreturn]] void endAfterFatalError() noexcept;

} // namespace howdah::runtime
