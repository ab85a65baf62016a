// Reports warnings and errors, through the program's handler or in PHP's format.
#include "runtime/core/process/diagnostics.h"

#include "runtime/abi/entry/process.h"
#include "runtime/abi/frame_line.h"
#include "runtime/abi/modes.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/operators/decimal.h"
#include "runtime/core/process/output.h"
#include "runtime/core/process/output_buffers.h"
#include "runtime/core/process/program.h"
#include "runtime/core/process/shutdown.h"
#include "runtime/core/values/string.h"

#include <array>
#include <charconv>

namespace howdah::runtime {
namespace {

template <typename... Levels>
constexpr int64_t maskOf(Levels... levels) {
    return (static_cast<int64_t>(levels) | ...);
}

/// These end the script unless a handler takes them, and `@` does not hide them.
constexpr int64_t fatalLevels =
    maskOf(ErrorLevel::Error, ErrorLevel::Parse, ErrorLevel::CoreError, ErrorLevel::CompileError,
           ErrorLevel::UserError, ErrorLevel::RecoverableError);

constexpr int64_t unhandledLevels =
    maskOf(ErrorLevel::Error, ErrorLevel::Parse, ErrorLevel::CoreError, ErrorLevel::CoreWarning,
           ErrorLevel::CompileError, ErrorLevel::CompileWarning);

std::string_view titleOf(ErrorLevel level) {
    switch (level) {
    case ErrorLevel::Parse:
        return "Parse error";
    case ErrorLevel::RecoverableError:
        return "Recoverable fatal error";
    case ErrorLevel::Notice:
    case ErrorLevel::UserNotice:
        return "Notice";
    case ErrorLevel::Deprecated:
    case ErrorLevel::UserDeprecated:
        return "Deprecated";
    default:
        return (maskOf(level) & fatalLevels) != 0 ? "Fatal error" : "Warning";
    }
}

String* fileOrUnknown(SourceLocation location) {
    return location.file != nullptr ? location.file : internString("Unknown");
}

/// Says whether the handler has dealt with the error. It is not in force while it runs.
bool callErrorHandler(ErrorLevel level, SourceLocation location, const std::string& message) {
    Handler& current = diagnostics().errorHandlers.current;
    if (!current.target || (current.levels & maskOf(level) & ~unhandledLevels) == 0) {
        return false;
    }
    const ExceptionSetAside setAside;
    Handler running = std::exchange(current, {});
    const Deferred reinstate([&] {
        if (!current.target) {
            current = std::move(running);
        }
    });
    const StringHandle text = adopt(newString(message));
    const ValueHandle result =
        adopt(running.target({intValue(maskOf(level)), text.value(),
                              stringValue(fileOrUnknown(location)), intValue(location.line)}));
    return result.tag() != Tag::Bool || result->integer != 0;
}

ErrorLevel levelOf(abi::Raise raise) {
    switch (raise) {
    case abi::Raise::ParseError:
        return ErrorLevel::Parse;
    case abi::Raise::CompileWarning:
        return ErrorLevel::CompileWarning;
    case abi::Raise::Warning:
        return ErrorLevel::Warning;
    case abi::Raise::Notice:
        return ErrorLevel::Notice;
    case abi::Raise::Deprecated:
        return ErrorLevel::Deprecated;
    default:
        return ErrorLevel::CompileError;
    }
}

} // namespace

Diagnostics& diagnostics() {
    static auto* state = new Diagnostics;
    return *state;
}

Value HandlerStack::push(Value callback, int64_t levels) {
    Handler next;
    if (!isNull(callback)) {
        next = {share(callback), Callable(callback), levels};
    }
    const Value previous = currentCallback();
    earlier.push_back(std::exchange(current, std::move(next)));
    return previous;
}

void HandlerStack::pop() {
    // The handler goes last, as its destructor may set another.
    const Handler removed = std::exchange(current, {});
    if (!earlier.empty()) {
        current = std::move(earlier.back());
        earlier.pop_back();
    }
}

void Piece::appendTo(std::string& message) const {
    if (kind == Kind::Text) {
        message += text;
    } else if (kind == Kind::Byte) {
        message += static_cast<char>(number);
    } else {
        std::array<char, longestDecimal> digits;
        message.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
    }
}

std::string joinPieces(Pieces pieces) {
    std::string message;
    for (const Piece& piece : pieces) {
        piece.appendTo(message);
    }
    return message;
}

SourceLocation currentLocation() noexcept {
    const abi::Frame* frame = compiledFrame(hw_frame);
    return frame != nullptr ? locationIn(frame->function->declaration->file, abi::lineOf(frame))
                            : SourceLocation();
}

SourceLocation locationIn(uint32_t file, uint32_t line) noexcept {
    return {filePath(file), line};
}

void displayError(ErrorLevel level, SourceLocation location, const std::string& message) {
    Diagnostics& state = diagnostics();
    location.file = fileOrUnknown(location);
    state.lastError = {level, message, location};
    if ((state.reportedLevels & maskOf(level)) == 0 || state.display == ErrorDisplay::Off) {
        return;
    }
    const std::string line = joined(titleOf(level), ": ", message, " in ", location.file,
                                    " on line ", location.line, '\n');
    if (state.display == ErrorDisplay::StandardError) {
        writeStandardError(line);
    } else {
        writeOutput('\n' + line);
    }
}

void report(ErrorLevel level, Pieces message) {
    reportAt(level, currentLocation(), message);
}

void reportAt(ErrorLevel level, SourceLocation location, Pieces message) {
    const std::string text = joinPieces(message);
    if (callErrorHandler(level, location, text)) {
        return;
    }
    if ((maskOf(level) & fatalLevels) != 0) {
        fatalWithLevel(level, location, text);
    }
    displayError(level, location, text);
}

void fatalAt(SourceLocation location, Pieces message) noexcept {
    fatalWithLevel(ErrorLevel::Error, location, joinPieces(message));
}

void fatalWithLevel(ErrorLevel level, SourceLocation location,
                    const std::string& message) noexcept {
    hw_exception = nullptr;
    abandonRunningOutputHandler();
    guard([&] { displayError(level, location, message); });
    endAfterFatalError();
}

extern "C" {

void hw_raise(String* message, int64_t level) {
    guard([message, raise = static_cast<abi::Raise>(level)] {
        const bool isIncluded = hw_frame->parent != nullptr;
        if (raise == abi::Raise::Error) {
            throwError(message);
        } else if (raise == abi::Raise::TypeError) {
            throwTypeError(message);
        } else if (raise == abi::Raise::ParseError && isIncluded) {
            throwNew("ParseError", message);
        }
        report(levelOf(raise), {message});
    });
}

int64_t hw_silence_begin() {
    int64_t& levels = diagnostics().reportedLevels;
    return std::exchange(levels, levels & fatalLevels);
}

void hw_silence_end(int64_t level) {
    // A level that the silenced code has raised stays.
    int64_t& levels = diagnostics().reportedLevels;
    if ((levels & ~fatalLevels) == 0 && (level & ~fatalLevels) != 0) {
        levels = level;
    }
}
}

} // namespace howdah::runtime
