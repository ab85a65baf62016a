// Throws, chains and catches the exception in flight.
#include "runtime/abi/entry/process.h"
#include "runtime/core/memory/stack.h"
#include "runtime/core/objects/member_cache.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/process/backtrace.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/process/throwable.h"
#include "runtime/core/values/string.h"

extern "C" {
howdah::abi::Object* hw_exception = nullptr;
}

namespace howdah::runtime {
namespace {

/// A trace of a whole overflowed stack would not fit the memory limit.
constexpr uint32_t overflowTraceDepth = 64;
/// Taken from the margin below the limit, to make the Error in.
constexpr size_t overflowStackRoom = size_t{128} << 10;

Class* exitClass = nullptr;

std::string overflowMessage() {
    return joined("Maximum call stack size of ", runningStackSize,
                  " bytes reached. Infinite recursion?");
}

} // namespace

Object* newThrowable(std::string_view className, std::string_view message, int64_t code) {
    const ExceptionSetAside setAside;
    Object* throwable = newObject(builtinClass(className));
    setThrowableSlot(throwable, ThrowableSlot::Message, newStringValue(message));
    setThrowableSlot(throwable, ThrowableSlot::Code, intValue(code));
    return throwable;
}

void setException(Object* exception) noexcept {
    if (hw_exception != nullptr && isExit(hw_exception)) {
        release(exception);
    } else if (Object* previous = std::exchange(hw_exception, exception)) {
        chainPrevious(exception, previous);
    }
}

void throwObject(Object* exception) {
    setException(exception);
    throw PhpException();
}

void throwPending() {
    throw PhpException();
}

void raisePieces(std::string_view className, Pieces message) {
    setException(newThrowable(className, joinPieces(message)));
}

void throwPieces(std::string_view className, Pieces message) {
    // Each frame that the throw has to pass costs as much as making the exception.
    raisePieces(className, message);
    throw PhpException();
}

void ExceptionSetAside::restore() noexcept {
    if (hw_exception != nullptr) {
        chainPrevious(hw_exception, saved);
    } else {
        hw_exception = saved;
    }
}

void throwStackOverflow() {
    const uint32_t depth = std::exchange(exceptionTraceOptions.limit, overflowTraceDepth);
    hw_stack_limit -= overflowStackRoom;
    Object* error = newThrowable("Error", overflowMessage());
    hw_stack_limit += overflowStackRoom;
    exceptionTraceOptions.limit = depth;
    throwObject(error);
}

void throwExit() {
    if (exitClass == nullptr) {
        exitClass = newHiddenClass("Exit");
    }
    throwObject(newHiddenObject(exitClass));
}

bool isExit(const Object* exception) {
    return exception->type == exitClass;
}

extern "C" {

void hw_stack_overflow() {
    fatal(overflowMessage());
}

void hw_throw(Value object) {
    guard([object] {
        ValueHandle thrown = adopt(object);
        if (object.tag != Tag::Object) {
            throwError("Can only throw objects");
        }
        // A finally block throws the hidden object that abandons its generator again.
        if (!object.object->type->isThrowable && objectId(object.object) != 0) {
            throwError("Cannot throw objects that do not implement Throwable");
        }
        setException(thrown.take().object);
    });
}

void hw_match_fail(Value subject) {
    guard([subject] {
        const std::optional<std::string> text = describeScalar(subject);
        raiseNew("UnhandledMatchError", "Unhandled match case ",
                 text ? *text : joined("of type ", describeValue(subject)));
    });
}

bool hw_exception_matches(String* className) {
    static MemberCache<Class> caughtClasses;
    Class* caught = caughtClasses.find(nullptr, className, nullptr);
    if (caught == nullptr) {
        caught = findClass(view(className), Autoload::No);
        caughtClasses.remember(nullptr, className, nullptr, caught);
    }
    return hw_exception->type->isThrowable && caught != nullptr && instanceOf(hw_exception, caught);
}

bool hw_exception_runs_finally() {
    return !isExit(hw_exception);
}

Object* hw_exception_take() {
    return takeException();
}

void hw_exception_chain(Value held) {
    if (held.tag == Tag::Object && hw_exception != nullptr) {
        chainPrevious(hw_exception, held.object);
    } else {
        release(held);
    }
}
}

} // namespace howdah::runtime
