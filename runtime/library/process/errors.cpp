// Error levels and handlers, backtraces and the ways to end a script.
#include "runtime/core/arrays/array.h"
#include "runtime/core/process/backtrace.h"
#include "runtime/core/process/diagnostics.h"
#include "runtime/core/process/output.h"
#include "runtime/core/process/shutdown.h"
#include "runtime/core/process/throwable.h"
#include "runtime/library/builtin.h"

#include <algorithm>

namespace howdah::runtime {
namespace {

Array* captureCallerTrace(Arguments arguments) {
    const int64_t options = arguments.integer(0);
    const int64_t limit = arguments.integer(1);
    return captureTrace(
        arguments.frame()->parent,
        {.withObjects = (options & 1) != 0,
         .withArguments = (options & 2) == 0,
         .limit = limit == 0 ? UINT32_MAX
                             : static_cast<uint32_t>(std::clamp<int64_t>(limit, 0, UINT32_MAX))});
}

} // namespace

HOWDAH_CONSTANT(E_ERROR, "1")
HOWDAH_CONSTANT(E_WARNING, "2")
HOWDAH_CONSTANT(E_PARSE, "4")
HOWDAH_CONSTANT(E_NOTICE, "8")
HOWDAH_CONSTANT(E_CORE_ERROR, "16")
HOWDAH_CONSTANT(E_CORE_WARNING, "32")
HOWDAH_CONSTANT(E_COMPILE_ERROR, "64")
HOWDAH_CONSTANT(E_COMPILE_WARNING, "128")
HOWDAH_CONSTANT(E_USER_ERROR, "256")
HOWDAH_CONSTANT(E_USER_WARNING, "512")
HOWDAH_CONSTANT(E_USER_NOTICE, "1024")
HOWDAH_CONSTANT(E_RECOVERABLE_ERROR, "4096")
HOWDAH_CONSTANT(E_DEPRECATED, "8192")
HOWDAH_CONSTANT(E_USER_DEPRECATED, "16384")
HOWDAH_CONSTANT(E_ALL, "30719")
HOWDAH_CONSTANT(DEBUG_BACKTRACE_PROVIDE_OBJECT, "1")
HOWDAH_CONSTANT(DEBUG_BACKTRACE_IGNORE_ARGS, "2")
HOWDAH_DEPRECATED_CONSTANT(E_STRICT, "2048", "since 8.4, the error level was removed")

HOWDAH_FUNCTION(error_reporting, "(?int $error_level = null): int") {
    int64_t& levels = diagnostics().reportedLevels;
    return std::exchange(levels,
                         static_cast<int32_t>(arguments.optionalInteger(0).value_or(levels)));
}

HOWDAH_FUNCTION(trigger_error, "(string $message, int $error_level = E_USER_NOTICE): true") {
    const auto level =
        static_cast<ErrorLevel>(std::clamp<int64_t>(arguments.integer(1), 0, INT32_MAX));
    if (level == ErrorLevel::UserError) {
        deprecate("Passing E_USER_ERROR to trigger_error() is deprecated since 8.4, throw an "
                  "exception or call exit with a string message instead");
    } else if (level != ErrorLevel::UserWarning && level != ErrorLevel::UserNotice &&
               level != ErrorLevel::UserDeprecated) {
        arguments.failValue(
            1, "must be one of E_USER_ERROR, E_USER_WARNING, E_USER_NOTICE, or E_USER_DEPRECATED");
    }
    report(level, {arguments.text(0)});
    return true;
}

HOWDAH_ALIAS(user_error, trigger_error)

HOWDAH_FUNCTION(set_error_handler, "(?callable $callback, int $error_levels = E_ALL)") {
    return diagnostics().errorHandlers.push(arguments[0], arguments.integer(1));
}

HOWDAH_FUNCTION(restore_error_handler, "(): true") {
    diagnostics().errorHandlers.pop();
    return true;
}

HOWDAH_FUNCTION(get_error_handler, "(): ?callable") {
    return diagnostics().errorHandlers.currentCallback();
}

HOWDAH_FUNCTION(set_exception_handler, "(?callable $callback)") {
    return diagnostics().exceptionHandlers.push(arguments[0]);
}

HOWDAH_FUNCTION(restore_exception_handler, "(): true") {
    diagnostics().exceptionHandlers.pop();
    return true;
}

HOWDAH_FUNCTION(get_exception_handler, "(): ?callable") {
    return diagnostics().exceptionHandlers.currentCallback();
}

HOWDAH_FUNCTION(error_get_last, "(): ?array") {
    const std::optional<LastError>& last = diagnostics().lastError;
    if (!last) {
        return {};
    }
    Array* error = newHash(4);
    arraySet(error, "type", intValue(static_cast<int64_t>(last->level)));
    arraySet(error, "message", newStringValue(last->message));
    arraySet(error, "file", stringValue(last->location.file));
    arraySet(error, "line", intValue(last->location.line));
    return error;
}

HOWDAH_FUNCTION(error_clear_last, "(): void") {
    diagnostics().lastError.reset();
    return {};
}

HOWDAH_FUNCTION(error_log, R"((string $message, int $message_type = 0, ?string $destination = null,
    ?string $additional_headers = null): bool)") {
    if (arguments.integer(1) != 0 && arguments.integer(1) != 4) {
        arguments.failValue(1, "must be 0 or 4, as Howdah logs only to standard error");
    }
    writeStandardError(joined(arguments.text(0), '\n'));
    return true;
}

HOWDAH_FUNCTION(debug_backtrace,
                "(int $options = DEBUG_BACKTRACE_PROVIDE_OBJECT, int $limit = 0): array") {
    return captureCallerTrace(arguments);
}

HOWDAH_FUNCTION(debug_print_backtrace, "(int $options = 0, int $limit = 0): void") {
    writeOutput(describeTrace(adopt(captureCallerTrace(arguments)).get(), false));
    return {};
}

HOWDAH_FUNCTION(exit, "(string|int $status = 0): never") {
    if (arguments.is(0, Tag::Int)) {
        setExitStatus(static_cast<int>(arguments.integer(0)));
    } else {
        writeOutput(arguments.text(0));
    }
    throwExit();
}

HOWDAH_ALIAS(die, exit)

HOWDAH_FUNCTION(register_shutdown_function, "(callable $callback, mixed ...$args): void") {
    addShutdownFunction(Callable(arguments[0]), arguments.rest());
    return {};
}

} // namespace howdah::runtime
