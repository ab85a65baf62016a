// What the runtime knows about the objects of Exception and Error.
#pragma once

#include "runtime/core/process/errors.h"
#include "runtime/core/values/handles.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace howdah::runtime {

/// The slots that both classes declare, in order.
enum class ThrowableSlot : uint8_t { Message, Text, Code, File, Line, Trace, Previous };

/// As PHP's own methods do it, so that a subclass's hooks and types apply. The result is owned.
Value readThrowable(Object* throwable, std::string_view property, bool quiet = false);
void writeThrowable(Object* throwable, std::string_view property, Value value);

/// Consumes a value and stores it with no check.
void setThrowableSlot(Object* throwable, ThrowableSlot slot, Value value);

/// Gives a new object its file, line and trace.
void recordOrigin(Object* throwable);

/// Consumes `previous` and hangs it at the end of the chain, unless that would close a loop.
void chainPrevious(Object* exception, Object* previous) noexcept;

/// What the built-in `__toString` gives.
std::string describeThrowable(Object* throwable);

/// Prints PHP's fatal error for an exception that nothing caught. Its `__toString` may throw.
void displayUncaught(Object* throwable, ErrorLevel level = ErrorLevel::Error);

/// Starts the unwinding for `exit`, which no catch or finally block sees.
[[noreturn]] void throwExit();
bool isExit(const Object* exception);

} // namespace howdah::runtime
