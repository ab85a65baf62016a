// Throwable and the built-in classes that implement it.
#include "runtime/core/objects/object.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/process/backtrace.h"
#include "runtime/core/process/throwable.h"
#include "runtime/library/builtin.h"

namespace howdah::runtime {
namespace {

void setUpThrowable(Class& type) {
    type.isThrowable = true;
    type.native.isCloneable = false;
    type.native.created = recordOrigin;
}

ValueHandle fieldOfThrowable(Arguments arguments, std::string_view property) {
    return adopt(readThrowable(arguments.self(), property));
}

/// The slot of `$message` or `$code`, while no hook, reference or `unset` stands in the way. A
/// subclass cannot give either a type.
Value* plainThrowableSlot(Object* throwable, ThrowableSlot slot) {
    const auto index = static_cast<size_t>(slot);
    Value& held = slotsOf(throwable)[index];
    const bool isPlain = !throwable->type->hasPropertyHooks && held.tag != Tag::Undefined &&
                         held.tag != Tag::Reference;
    return isPlain ? &held : nullptr;
}

ValueHandle readMessageOrCode(Arguments arguments, ThrowableSlot slot, std::string_view property) {
    const Value* held = plainThrowableSlot(arguments.self(), slot);
    return held != nullptr ? share(*held) : fieldOfThrowable(arguments, property);
}

void writeMessageOrCode(Object* throwable, ThrowableSlot slot, std::string_view property,
                        Value value) {
    if (Value* held = plainThrowableSlot(throwable, slot)) {
        noteStore(&throwable->header, value);
        replace(*held, retain(value));
    } else {
        writeThrowable(throwable, property, value);
    }
}

/// What is not passed keeps the default that a subclass may declare.
void constructThrowable(Arguments arguments, size_t previousIndex) {
    if (arguments.count() > 0) {
        writeMessageOrCode(arguments.self(), ThrowableSlot::Message, "message", arguments[0]);
    }
    if (arguments.integer(1) != 0) {
        writeMessageOrCode(arguments.self(), ThrowableSlot::Code, "code", arguments[1]);
    }
    if (!arguments.isNull(previousIndex)) {
        writeThrowable(arguments.self(), "previous", arguments[previousIndex]);
    }
}

void unsetUnlessTagged(Object* throwable, ThrowableSlot slot, Tag tag) {
    Value& value = slotsOf(throwable)[static_cast<size_t>(slot)];
    if (!isNull(value) && dereference(value).tag != tag) {
        replace(value, undefinedValue());
    }
}

} // namespace

HOWDAH_CLASS(Throwable, "interface Throwable extends Stringable {}")
HOWDAH_ABSTRACT_METHOD(Throwable, getMessage, "(): string")
HOWDAH_ABSTRACT_METHOD(Throwable, getCode, "()")
HOWDAH_ABSTRACT_METHOD(Throwable, getFile, "(): string")
HOWDAH_ABSTRACT_METHOD(Throwable, getLine, "(): int")
HOWDAH_ABSTRACT_METHOD(Throwable, getTrace, "(): array")
HOWDAH_ABSTRACT_METHOD(Throwable, getPrevious, "(): ?Throwable")
HOWDAH_ABSTRACT_METHOD(Throwable, getTraceAsString, "(): string")

HOWDAH_NATIVE_CLASS(Exception, R"(class Exception implements Throwable {
    protected $message = "";
    private string $string = "";
    protected $code = 0;
    protected string $file = "";
    protected int $line = 0;
    private array $trace = [];
    private ?Throwable $previous = null;
})") {
    setUpThrowable(type);
}

HOWDAH_METHOD(Exception, __clone, "private (): void") {
    throwNew("Exception", "Cannot clone object using __clone()");
}

HOWDAH_METHOD(Exception, __construct,
              R"((string $message = "", int $code = 0, ?Throwable $previous = null))") {
    constructThrowable(arguments, 2);
    return {};
}

HOWDAH_METHOD(Exception, __wakeup, "()") {
    unsetUnlessTagged(arguments.self(), ThrowableSlot::Message, Tag::String);
    unsetUnlessTagged(arguments.self(), ThrowableSlot::Code, Tag::Int);
    return {};
}

HOWDAH_METHOD(Exception, getMessage, "final (): string") {
    return toString(readMessageOrCode(arguments, ThrowableSlot::Message, "message").get());
}

HOWDAH_METHOD(Exception, getCode, "final ()") {
    return readMessageOrCode(arguments, ThrowableSlot::Code, "code");
}

HOWDAH_METHOD(Exception, getFile, "final (): string") {
    return toString(fieldOfThrowable(arguments, "file").get());
}

HOWDAH_METHOD(Exception, getLine, "final (): int") {
    return toInt(fieldOfThrowable(arguments, "line").get());
}

HOWDAH_METHOD(Exception, getTrace, "final (): array") {
    return fieldOfThrowable(arguments, "trace");
}

HOWDAH_METHOD(Exception, getPrevious, "final (): ?Throwable") {
    return readThrowable(arguments.self(), "previous", true);
}

HOWDAH_METHOD(Exception, getTraceAsString, "final (): string") {
    const ArrayHandle trace = adopt(toArray(fieldOfThrowable(arguments, "trace").get()));
    return describeTrace(trace.get(), true);
}

HOWDAH_METHOD(Exception, __toString, "(): string") {
    const Value text = newStringValue(describeThrowable(arguments.self()));
    setThrowableSlot(arguments.self(), ThrowableSlot::Text, text);
    return retain(text);
}

HOWDAH_NATIVE_CLASS(Error, R"(class Error implements Throwable {
    protected $message = "";
    private string $string = "";
    protected $code = 0;
    protected string $file = "";
    protected int $line;
    private array $trace = [];
    private ?Throwable $previous = null;
})") {
    setUpThrowable(type);
}

HOWDAH_METHOD_ALIAS(Error, __clone, Exception, __clone)
HOWDAH_METHOD_ALIAS(Error, __construct, Exception, __construct)
HOWDAH_METHOD_ALIAS(Error, __wakeup, Exception, __wakeup)
HOWDAH_METHOD_ALIAS(Error, getMessage, Exception, getMessage)
HOWDAH_METHOD_ALIAS(Error, getCode, Exception, getCode)
HOWDAH_METHOD_ALIAS(Error, getFile, Exception, getFile)
HOWDAH_METHOD_ALIAS(Error, getLine, Exception, getLine)
HOWDAH_METHOD_ALIAS(Error, getTrace, Exception, getTrace)
HOWDAH_METHOD_ALIAS(Error, getPrevious, Exception, getPrevious)
HOWDAH_METHOD_ALIAS(Error, getTraceAsString, Exception, getTraceAsString)
HOWDAH_METHOD_ALIAS(Error, __toString, Exception, __toString)

HOWDAH_CLASS(ErrorException,
             "class ErrorException extends Exception { protected int $severity = 1; }")

HOWDAH_METHOD(ErrorException, __construct, R"((string $message = "", int $code = 0,
    int $severity = E_ERROR, ?string $filename = null, ?int $line = null,
    ?Throwable $previous = null))") {
    constructThrowable(arguments, 5);
    writeThrowable(arguments.self(), "severity", arguments[2]);
    if (!arguments.isNull(3)) {
        writeThrowable(arguments.self(), "file", arguments[3]);
    }
    if (!arguments.isNull(3) || !arguments.isNull(4)) {
        writeThrowable(arguments.self(), "line",
                       intValue(arguments.optionalInteger(4).value_or(0)));
    }
    return {};
}

HOWDAH_METHOD(ErrorException, getSeverity, "final (): int") {
    return fieldOfThrowable(arguments, "severity");
}

HOWDAH_CLASS(CompileError, "class CompileError extends Error {}")
HOWDAH_CLASS(ParseError, "class ParseError extends CompileError {}")
HOWDAH_CLASS(TypeError, "class TypeError extends Error {}")
HOWDAH_CLASS(ArgumentCountError, "class ArgumentCountError extends TypeError {}")
HOWDAH_CLASS(ValueError, "class ValueError extends Error {}")
HOWDAH_CLASS(ArithmeticError, "class ArithmeticError extends Error {}")
HOWDAH_CLASS(DivisionByZeroError, "class DivisionByZeroError extends ArithmeticError {}")
HOWDAH_CLASS(UnhandledMatchError, "class UnhandledMatchError extends Error {}")
HOWDAH_CLASS(AssertionError, "class AssertionError extends Error {}")

HOWDAH_CLASS(LogicException, "class LogicException extends Exception {}")
HOWDAH_CLASS(BadFunctionCallException, "class BadFunctionCallException extends LogicException {}")
HOWDAH_CLASS(BadMethodCallException,
             "class BadMethodCallException extends BadFunctionCallException {}")
HOWDAH_CLASS(DomainException, "class DomainException extends LogicException {}")
HOWDAH_CLASS(InvalidArgumentException, "class InvalidArgumentException extends LogicException {}")
HOWDAH_CLASS(LengthException, "class LengthException extends LogicException {}")
HOWDAH_CLASS(OutOfRangeException, "class OutOfRangeException extends LogicException {}")
HOWDAH_CLASS(RuntimeException, "class RuntimeException extends Exception {}")
HOWDAH_CLASS(OutOfBoundsException, "class OutOfBoundsException extends RuntimeException {}")
HOWDAH_CLASS(OverflowException, "class OverflowException extends RuntimeException {}")
HOWDAH_CLASS(RangeException, "class RangeException extends RuntimeException {}")
HOWDAH_CLASS(UnderflowException, "class UnderflowException extends RuntimeException {}")
HOWDAH_CLASS(UnexpectedValueException, "class UnexpectedValueException extends RuntimeException {}")

// The random functions may throw these in a program that has no other class of their namespace.
HOWDAH_CLASS(RandomException, R"(class Random\RandomException extends Exception {})")
HOWDAH_CLASS(RandomError, R"(class Random\RandomError extends Error {})")
HOWDAH_CLASS(BrokenEngine, R"(class Random\BrokenRandomEngineError extends Random\RandomError {})")

} // namespace howdah::runtime
