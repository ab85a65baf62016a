// The state behind warnings and errors: the level, the handlers and the last error.
#pragma once

#include "runtime/core/calls/callable.h"
#include "runtime/core/process/errors.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace howdah::runtime {

/// What `set_error_handler` or `set_exception_handler` was given. It is empty for null.
struct Handler {
    ValueHandle callback;
    Callable target;
    int64_t levels = -1;
};

struct HandlerStack {
    Handler current;
    std::vector<Handler> earlier;

    /// Owned, or null.
    Value currentCallback() const {
        return current.target ? retain(current.callback.get()) : nullValue();
    }
    /// Gives the callback that was current.
    Value push(Value callback, int64_t levels = -1);
    void pop();
};

struct LastError {
    ErrorLevel level;
    std::string message;
    SourceLocation location;
};

enum class ErrorDisplay : uint8_t { Off, StandardOutput, StandardError };

struct Diagnostics {
    int64_t reportedLevels = -1;
    ErrorDisplay display = ErrorDisplay::StandardOutput;
    HandlerStack errorHandlers;
    HandlerStack exceptionHandlers;
    std::optional<LastError> lastError;
};

Diagnostics& diagnostics();

/// What PHP does with an error that no handler takes, short of ending the script.
void displayError(ErrorLevel level, SourceLocation location, const std::string& message);

[[noreturn]] void fatalWithLevel(ErrorLevel level, SourceLocation location,
                                 const std::string& message) noexcept;

} // namespace howdah::runtime
