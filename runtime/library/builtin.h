// Declares built-in functions, classes, methods and constants, each once and beside its code.
//
//     HOWDAH_FUNCTION(str_repeat, "(string $string, int $times): string") {
//         if (arguments.integer(1) < 0) {
//             arguments.failValue(1, "must be greater than or equal to 0");
//         }
//         return repeat(arguments.text(0), arguments.integer(1));
//     }
//     HOWDAH_CLASS(Countable, "interface Countable {}")
//     HOWDAH_ABSTRACT_METHOD(Countable, count, "tentative (): int")
//     HOWDAH_NATIVE_CLASS(Box, "final class Box implements Countable { const int MAX = 9; }") {
//         useNativeState<BoxState>(type.native);
//     }
//     HOWDAH_METHOD(Box, make, "static (?array $items = null): static") { ... }
//     HOWDAH_CONSTANT(M_PI, "3.141592653589793")
//
// The text is that of runtime/abi/declaration_text.h, in plain or R"(raw)" literals; a default is
// one literal or one constant. gather_builtins.py reads these macros from .cpp files without
// preprocessing them, so each must start its line. Use them directly in namespace howdah::runtime.
#pragma once

#include "runtime/abi/builtin_record.h"
#include "runtime/abi/frame.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/handles.h"
#include "runtime/core/values/string.h"

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace howdah::runtime {

/// The arguments of a builtin, by position from 0. The call path has checked and converted them and
/// filled in the defaults, so an accessor of the declared type cannot fail. All are borrowed.
class Arguments {
public:
    explicit Arguments(abi::Frame* frame) : activation(frame) {}

    /// How many the caller passed.
    uint32_t count() const { return activation->argumentCount; }

    /// A Reference for a by-reference parameter, and Undefined for a missing `UNKNOWN` one.
    Value operator[](size_t index) const { return slot(index); }
    /// In a method it owns its value, which may be replaced.
    Value& slot(size_t index) const { return reinterpret_cast<Value*>(activation + 1)[index]; }
    /// The argument, read through a Reference.
    Value value(size_t index) const { return dereference(slot(index)); }
    /// The arguments of the variadic parameter.
    std::span<Value> rest() const {
        const uint32_t first = activation->function->parameterCount;
        return {&slot(first), count() > first ? count() - first : 0};
    }

    bool isNull(size_t index) const { return slot(index).tag <= Tag::Null; }
    bool is(size_t index, Tag tag) const { return slot(index).tag == tag; }

    bool boolean(size_t index) const { return slot(index).integer != 0; }
    int64_t integer(size_t index) const { return slot(index).integer; }
    double real(size_t index) const { return slot(index).real; }
    String* string(size_t index) const { return slot(index).string; }
    std::string_view text(size_t index) const { return view(string(index)); }
    Array* array(size_t index) const { return slot(index).array; }
    Object* object(size_t index) const { return slot(index).object; }
    Reference* reference(size_t index) const { return slot(index).reference; }

    std::optional<int64_t> optionalInteger(size_t index) const {
        return isNull(index) ? std::nullopt : std::optional(integer(index));
    }

    /// Whether a variable was passed for an optional by-reference parameter.
    bool wants(size_t index) const { return index < count() && is(index, Tag::Reference); }
    /// Consumes a value and assigns it to a by-reference argument, if one was passed.
    void assign(size_t index, Value value) const;

    /// `$this`, in a method that is not static.
    Object* self() const { return reinterpret_cast<Object*>(activation->self); }
    /// `static`, in any method.
    Class* calledClass() const {
        const bool isClass = (activation->self & 1) != 0;
        return isClass ? reinterpret_cast<Class*>(activation->self - 1) : self()->type;
    }
    abi::Frame* frame() const { return activation; }

    /// `name` or `Class::name`.
    std::string functionName() const;
    /// `name(): Argument #1 ($string)`.
    std::string describe(size_t index) const;

    /// Each throws `name(): Argument #1 ($string) ` and the pieces.
    template <typename... Parts>
    [[noreturn]] void failValue(size_t index, const Parts&... parts) const {
        fail("ValueError", index, {parts...});
    }
    template <typename... Parts>
    [[noreturn]] void failType(size_t index, const Parts&... parts) const {
        fail("TypeError", index, {parts...});
    }
    [[noreturn, gnu::cold]] void fail(std::string_view className, size_t index,
                                      Pieces message) const;
    /// Throws `... must be of type <expected>, <actual> given`.
    [[noreturn, gnu::cold]] void failExpected(size_t index, std::string_view expected) const;

    /// Each reports `name(): ` and the pieces.
    template <typename... Parts>
    void warn(const Parts&... parts) const {
        report(ErrorLevel::Warning, {parts...});
    }
    template <typename... Parts>
    void notice(const Parts&... parts) const {
        report(ErrorLevel::Notice, {parts...});
    }
    template <typename... Parts>
    void deprecate(const Parts&... parts) const {
        report(ErrorLevel::Deprecated, {parts...});
    }
    [[gnu::cold]] void report(ErrorLevel level, Pieces message) const;

private:
    abi::Frame* activation;
};

/// For helpers that are not handed the arguments of the builtin that is running.
inline Arguments runningBuiltin() {
    return Arguments(hw_frame);
}

/// What a builtin returns: `{}` for null, a scalar, text to copy, a handle, or a raw value or block
/// that it OWNS. Return an argument as `retain(arguments[0])`.
class Result {
public:
    Result() : owned(nullValue()) {}
    Result(Value value) : owned(value) {}
    Result(ValueHandle value) : owned(value.take()) {}
    template <Block T>
    Result(Handle<T> block) : owned(block ? block.takeValue() : nullValue()) {}
    template <Block T>
    Result(T* block) : owned(valueOf(block)) {}
    template <std::integral T>
    Result(T number)
        : owned{{static_cast<int64_t>(number)}, std::same_as<T, bool> ? Tag::Bool : Tag::Int} {}
    Result(double number) : owned(floatValue(number)) {}
    Result(std::string_view text) : owned(newStringValue(text)) {}
    Result(const std::string& text) : owned(newStringValue(text)) {}
    Result(const char* text) : owned(newStringValue(text)) {}

    Value value() const { return owned; }

private:
    Value owned;
};

} // namespace howdah::runtime

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names, not expressions.

#define HOWDAH_ENTRY(linkage, entry, body)                                                         \
    static Result body(Arguments arguments);                                                       \
    linkage Value entry(abi::Frame* frame) {                                                       \
        return body(Arguments(frame)).value();                                                     \
    }                                                                                              \
    static Result body([[maybe_unused]] Arguments arguments)

/// The name is in lower case. The body follows, with `arguments` in scope.
#define HOWDAH_FUNCTION(name, signature)                                                           \
    static constexpr const char* signature_##name = signature;                                     \
    static Value entry_##name(abi::Frame*);                                                        \
    extern "C" {                                                                                   \
    abi::BuiltinFunction hw_builtin_##name = {#name, signature_##name, entry_##name, nullptr};     \
    }                                                                                              \
    HOWDAH_ENTRY(static, entry_##name, builtin_##name)

/// Another name for a function that stands earlier in the same file.
#define HOWDAH_ALIAS(name, original)                                                               \
    extern "C" {                                                                                   \
    abi::BuiltinFunction hw_builtin_##name = {#name, signature_##original, entry_##original,       \
                                              nullptr};                                            \
    }

/// A class or interface with its constants and properties. The identifier is what its methods name;
/// the text gives the PHP name, which may have a namespace.
#define HOWDAH_CLASS(identifier, declaration)

/// Likewise, followed by a body that installs the native state and hooks in `type`.
#define HOWDAH_NATIVE_CLASS(identifier, declaration)                                               \
    extern "C" void hw_set_up_##identifier(Class& type)

/// Modifiers such as `static`, `final`, `private` and `tentative` open the signature.
#define HOWDAH_METHOD(owner, name, signature)                                                      \
    HOWDAH_ENTRY(extern "C", hw_method_##owner##_##name, method_##owner##_##name)

#define HOWDAH_ABSTRACT_METHOD(owner, name, signature)

/// A method with the signature and code of another, which may be in any file. Aliases are listed
/// after a class's other methods.
#define HOWDAH_METHOD_ALIAS(owner, name, originalOwner, originalName)

#define HOWDAH_CONSTANT(name, value)

/// The last text is what follows "Constant NAME is deprecated ".
#define HOWDAH_DEPRECATED_CONSTANT(name, value, deprecation)

/// A constant that only the run knows. The body follows, and returns what a builtin may.
#define HOWDAH_RUNTIME_CONSTANT(name)                                                              \
    static Result constant_##name();                                                               \
    extern "C" Value hw_compute_##name() {                                                         \
        return constant_##name().value();                                                          \
    }                                                                                              \
    static Result constant_##name()

// NOLINTEND(bugprone-macro-parentheses)
