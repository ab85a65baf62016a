// Runs code on a stack of its own: the script, a deep destruction, or the end after a fatal error.
#pragma once

#include <cstddef>

/// Calls `body(argument)` with the stack pointer at `top`, and does nothing else.
extern "C" void hw_call_on_stack(void* argument, void (*body)(void*), char* top);

namespace howdah::runtime {

constexpr size_t scriptStackSize = size_t{256} << 20;
constexpr size_t spareStackSize = size_t{16} << 20;

/// The size of the stack that is in use, for the message when it overflows.
extern size_t runningStackSize;

/// Calls `body(argument)` on a fresh stack, with `hw_stack_limit` to match. It is false, and
/// nothing has run, if there is no memory for one.
[[nodiscard]] bool runOnNewStack(size_t size, void (*body)(void*) noexcept,
                                 void* argument) noexcept;

} // namespace howdah::runtime
