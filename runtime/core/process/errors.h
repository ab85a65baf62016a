// Warnings, exceptions and fatal errors, and the border between C++ exceptions and generated code.
//
// A message is given in pieces, which are joined: text, a String*, a char or an integer.
//
//     warn("Undefined array key ", index);
//     throwTypeError("Cannot access offset of type ", typeName, " on string");
#pragma once

#include "runtime/abi/frame.h"
#include "runtime/core/values/handles.h"

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

namespace howdah::runtime {

/// Thrown while a PHP exception unwinds the runtime's own frames. The object is in `hw_exception`.
struct PhpException {};

/// PHP's E_* constants.
enum class ErrorLevel : int32_t {
    Error = 1,
    Warning = 2,
    Parse = 4,
    Notice = 8,
    CoreError = 16,
    CoreWarning = 32,
    CompileError = 64,
    CompileWarning = 128,
    UserError = 256,
    UserWarning = 512,
    UserNotice = 1024,
    RecoverableError = 4096,
    Deprecated = 8192,
    UserDeprecated = 16384,
};

/// A place in the PHP source. The file is immortal.
struct SourceLocation {
    String* file = nullptr;
    uint32_t line = 0;
};

/// Where the nearest compiled function is.
SourceLocation currentLocation() noexcept;
/// A line of a file of the program, as declarations give them.
SourceLocation locationIn(uint32_t file, uint32_t line) noexcept;

/// One part of a message. It borrows its text.
class Piece {
public:
    Piece(std::string_view text) : text(text) {}
    Piece(const char* text) : text(text) {}
    Piece(const std::string& text) : text(text) {}
    Piece(const String* text) : text(reinterpret_cast<const char*>(text + 1), text->length) {}
    Piece(const StringHandle& text) : Piece(text.get()) {}
    Piece(char byte) : number(byte), kind(Kind::Byte) {}
    template <std::integral T>
    Piece(T number) : number(static_cast<int64_t>(number)), kind(Kind::Number) {}

    void appendTo(std::string& message) const;

private:
    enum class Kind : uint8_t { Text, Byte, Number };

    std::string_view text;
    int64_t number = 0;
    Kind kind = Kind::Text;
};

using Pieces = std::initializer_list<Piece>;

std::string joinPieces(Pieces pieces);

/// The pieces as one string.
template <typename... Parts>
std::string joined(const Parts&... parts) {
    return joinPieces({parts...});
}

// Diagnostics. An error handler may run, so each can change any variable and can throw.

[[gnu::cold]] void report(ErrorLevel level, Pieces message);
[[gnu::cold]] void reportAt(ErrorLevel level, SourceLocation location, Pieces message);

template <typename... Parts>
[[gnu::cold]] void warn(const Parts&... parts) {
    report(ErrorLevel::Warning, {parts...});
}

template <typename... Parts>
[[gnu::cold]] void notice(const Parts&... parts) {
    report(ErrorLevel::Notice, {parts...});
}

template <typename... Parts>
[[gnu::cold]] void deprecate(const Parts&... parts) {
    report(ErrorLevel::Deprecated, {parts...});
}

// Fatal errors print, run the shutdown functions and end the process without unwinding.

[[noreturn, gnu::cold]] void fatalAt(SourceLocation location, Pieces message) noexcept;

template <typename... Parts>
[[noreturn, gnu::cold]] void fatal(const Parts&... parts) noexcept {
    fatalAt(currentLocation(), {parts...});
}

// Exceptions

/// An owned instance of a built-in Throwable class, with the current place and trace.
Object* newThrowable(std::string_view className, std::string_view message, int64_t code = 0);

/// Consumes a Throwable and puts it in flight, without unwinding. An exception that is in flight
/// already becomes its previous one.
void setException(Object* exception) noexcept;

/// Consumes a Throwable and throws it.
[[noreturn, gnu::cold]] void throwObject(Object* exception);

/// Unwinds for the exception that `hw_exception` holds.
[[noreturn, gnu::cold]] void throwPending();

/// Unwinds if compiled code or a destructor has left an exception.
inline void checkException() {
    if (hw_exception != nullptr) [[unlikely]] {
        throwPending();
    }
}

/// Takes the exception in flight, owned, after catching PhpException.
inline Object* takeException() noexcept {
    return std::exchange(hw_exception, nullptr);
}

[[gnu::cold]] void raisePieces(std::string_view className, Pieces message);

/// Like `throwNew`, but the caller goes on and must return. Unwinding C++ frames costs
/// microseconds, so this is for the exceptions that a program may well catch in a loop.
template <typename... Parts>
[[gnu::cold]] void raiseNew(std::string_view className, const Parts&... parts) {
    raisePieces(className, {parts...});
}

[[noreturn, gnu::cold]] void throwPieces(std::string_view className, Pieces message);

/// Throws an instance of a built-in class, such as "RuntimeException".
template <typename... Parts>
[[noreturn, gnu::cold]] void throwNew(std::string_view className, const Parts&... parts) {
    throwPieces(className, {parts...});
}

template <typename... Parts>
[[noreturn, gnu::cold]] void throwError(const Parts&... parts) {
    throwPieces("Error", {parts...});
}

template <typename... Parts>
[[noreturn, gnu::cold]] void throwTypeError(const Parts&... parts) {
    throwPieces("TypeError", {parts...});
}

template <typename... Parts>
[[noreturn, gnu::cold]] void throwValueError(const Parts&... parts) {
    throwPieces("ValueError", {parts...});
}

/// Sets the exception in flight aside for a scope, as around a destructor. If the scope leaves a
/// new one, the old one becomes its previous exception.
class ExceptionSetAside {
public:
    ExceptionSetAside() : saved(takeException()) {}
    ExceptionSetAside(const ExceptionSetAside&) = delete;
    ExceptionSetAside& operator=(const ExceptionSetAside&) = delete;
    ~ExceptionSetAside() {
        if (saved != nullptr) {
            restore();
        }
    }

private:
    void restore() noexcept;

    Object* saved;
};

[[noreturn, gnu::cold]] void throwStackOverflow();

/// Throws PHP's Error when the stack is nearly used up. Each recursion over a program's data, and
/// each call of a PHP function from the runtime, starts with it.
inline void checkStack() {
    if (static_cast<char*>(__builtin_frame_address(0)) < hw_stack_limit) [[unlikely]] {
        throwStackOverflow();
    }
}

/// Runs the body of an entry point and stops a PhpException there. A result that is a Value, a
/// Place or a pointer to a block is owned: it is released if an exception is in flight at the end.
template <typename Body>
[[gnu::always_inline]] inline auto guard(Body&& body) noexcept -> decltype(body()) {
    using Result = decltype(body());
    constexpr bool isBlock = std::is_pointer_v<Result> && Block<std::remove_pointer_t<Result>>;
    try {
        if constexpr (isBlock || std::same_as<Result, Value> || std::same_as<Result, Place>) {
            const Result result = body();
            if (hw_exception == nullptr) [[likely]] {
                return result;
            }
            if constexpr (isBlock) {
                adopt(result).reset();
            } else {
                release(result);
            }
            return Result();
        } else {
            return body();
        }
    } catch (const PhpException&) {
        return Result();
    }
}

} // namespace howdah::runtime
