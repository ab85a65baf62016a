// Runs functions, for generated code and for the runtime.
#include "runtime/core/calls/call.h"

#include "runtime/abi/entry/calls.h"
#include "runtime/abi/modes.h"
#include "runtime/core/arrays/array.h"
#include "runtime/core/arrays/storage.h"
#include "runtime/core/calls/attributes.h"
#include "runtime/core/calls/closure.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/calls/invocation.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/reference.h"
#include "runtime/core/values/string.h"
#include "runtime/trace/recorder.h"

#include <algorithm>

namespace howdah::runtime {

using abi::Callee;
using abi::Frame;
using abi::Function;

namespace {

/// The flags of a frame, from those of `abi::call`.
constexpr uint32_t frameFlagsFor(int64_t flags) {
    return (flags & abi::call::discarded) != 0 ? Frame::resultIsUnused : 0;
}

[[gnu::always_inline]] inline void startFrame(Frame* frame, Callee callee, uint64_t count,
                                              int64_t flags) {
    frame->function = callee.function;
    frame->self = callee.self;
    frame->argumentCount = static_cast<uint32_t>(count);
    frame->flags = frameFlagsFor(flags);
    frame->line = 0;
}

/// Enters compiled code, which releases its parameters, and releases the other arguments.
[[gnu::always_inline]] inline Value runCompiled(Frame* frame) noexcept {
    const Function* function = frame->function;
    const uint32_t parameterCount = function->parameterCount;
    const uint32_t count = frame->argumentCount;
    Value* slots = argumentSlots(frame);
    for (uint32_t index = count; index < parameterCount; ++index) {
        slots[index].tag = Tag::Undefined;
    }
    frame->parent = hw_frame;
    hw_frame = frame;
    const Value result = function->entry(frame);
    hw_frame = frame->parent;
    const Value owned = hw_exception == nullptr ? result : undefinedValue();
    for (uint32_t index = parameterCount; index < count; ++index) {
        release(slots[index]);
    }
    return owned;
}

/// Whether `runBuiltin` is all that a call takes.
inline bool isOrdinaryBuiltin(const Function* function) {
    constexpr uint32_t special =
        function_flag::deprecated | function_flag::noDiscard | function_flag::trampoline;
    return (function->flags & (function_flag::builtin | special)) == function_flag::builtin &&
           function->entry != nullptr;
}

/// Moves the frame's arguments into the array that `__call` takes, and calls that.
Value runTrampoline(Frame* frame) {
    auto arguments =
        adopt(frame->argumentCount == 0 ? emptyArray() : newListOf(argumentsOf(frame)));
    if ((frame->flags & Frame::hasNamedArguments) != 0) {
        for (const auto [key, value] : entriesOf(frame->namedArguments)) {
            arraySet(separateArray(arguments.slot()), key, retain(value));
        }
    }
    const FunctionInfo& info = infoOf(frame->function);
    PendingCall magicCall({info.prototype, frame->self}, 2);
    magicCall.add(stringValue(info.name));
    magicCall.add(arguments.takeValue());
    return magicCall.enter(frame->flags & Frame::resultIsUnused);
}

/// Calls the closure under a frame of `Closure::__invoke`, which keeps its own arguments.
Value runInvokeMethod(Frame* frame) {
    const Array* named = namedArgumentsOf(frame);
    PendingCall inner(calleeOf(thisOf(frame->self)), frame->argumentCount);
    for (const Value argument : argumentsOf(frame)) {
        inner.add(retain(argument));
    }
    for (const auto [key, value] : entriesOf(named != nullptr ? named : emptyArray())) {
        inner.addNamed(key.string, retain(value));
    }
    frame->parent = std::exchange(hw_frame, frame);
    const Deferred leave([frame] { hw_frame = frame->parent; });
    return inner.run(0);
}

/// The general form of `hw_call`.
[[gnu::noinline]] Value callMoving(Callee callee, std::span<const Value> arguments, int64_t flags) {
    const Value result = guard([&] {
        PendingCall pending(callee, arguments.size());
        for (const Value argument : arguments) {
            pending.add(argument);
        }
        return pending.run(flags);
    });
    return finishCall(result, flags);
}

/// An owned argument for a parameter, from a borrowed value or Reference.
Value passArgument(const Function* function, uint64_t position, Value argument) {
    if (!takesByReference(function, position)) {
        // The array that `__call` gets keeps the references of `call_user_func_array`.
        const bool isForMagic =
            (function->flags & function_flag::trampoline) != 0 && !isBuiltin(function);
        return retain(isForMagic ? argument : dereference(argument));
    }
    if (argument.tag == Tag::Reference || !requiresReference(function, position)) {
        return retain(argument);
    }
    auto kept = share(argument);
    warn(describeArgument(function, position), " must be passed by reference, value given");
    return referenceValue(newReference(kept.take()));
}

void addElements(PendingCall& pending, const Function* function, const Array* elements) {
    bool hasNames = false;
    for (const auto [key, value] : entriesOf(elements)) {
        if (key.isString()) {
            hasNames = true;
            const uint32_t position = positionOfParameter(function, key.string);
            pending.addNamed(key.string, position == noParameter
                                             ? nullValue()
                                             : passArgument(function, position, value));
        } else if (hasNames) {
            throwError("Cannot use positional argument after named argument");
        } else {
            pending.add(passArgument(function, pending.count(), value));
        }
    }
}

[[gnu::noinline]] Value callCopying(Callee callee, std::span<const Value> arguments,
                                    const Array* more, int64_t flags) {
    checkStack();
    PendingCall pending(callee, arguments.size() + (more != nullptr ? arraySize(more) : 0));
    for (const Value argument : arguments) {
        pending.add(passArgument(callee.function, pending.count(), argument));
    }
    if (more != nullptr) {
        addElements(pending, callee.function, more);
    }
    return pending.run(flags);
}

/// Most callbacks take a few arguments by value, and can run in a frame on this stack. Their
/// exception is left in `hw_exception`.
[[gnu::always_inline]] inline Value enterBorrowing(Callee callee, std::span<const Value> arguments,
                                                   int64_t flags) {
    constexpr size_t slotCount = 6;
    const Function* function = callee.function;
    const bool isCompiled = (function->flags & Function::plain) != 0;
    if (!(isCompiled || isOrdinaryBuiltin(function)) || function->byReference != 0 ||
        function->parameterCount > slotCount || arguments.size() > slotCount ||
        hw_exception != nullptr) [[unlikely]] {
        return callCopying(callee, arguments, nullptr, flags);
    }
    if (!isCompiled) {
        checkStack();
    }
    struct {
        Frame frame;
        std::array<Value, slotCount> slots;
    } storage;
    startFrame(&storage.frame, callee, arguments.size(), flags);
    for (size_t index = 0; index < arguments.size(); ++index) {
        storage.slots[index] = retain(dereference(arguments[index]));
    }
    return isCompiled ? runCompiled(&storage.frame) : runBuiltin(&storage.frame);
}

[[gnu::always_inline]] inline Value callBorrowing(Callee callee, std::span<const Value> arguments,
                                                  int64_t flags = 0) {
    const Value result = enterBorrowing(callee, arguments, flags);
    if (hw_exception != nullptr) [[unlikely]] {
        release(result);
        throwPending();
    }
    return result;
}

constexpr size_t mostMovedArguments = 8;

/// Moving the arguments makes none of the retains and releases that a heap trace would show.
bool canMoveIntoFrame(const Function* function, const Array* arguments) {
    return function->byReference == 0 && isDense(arguments) &&
           arguments->listSize <= mostMovedArguments && !heapIsTraced &&
           std::ranges::none_of(std::span(arguments->values, arguments->listSize),
                                [](Value value) { return value.tag == Tag::Reference; });
}

Value callWithMovedList(Callee callee, Array* arguments, int64_t flags) {
    struct {
        Frame frame;
        std::array<Value, mostMovedArguments + abi::spareArgumentSlots> slots;
    } storage;
    const uint32_t count = arguments->listSize;
    const bool isShared = arguments->header.count != 1;
    for (uint32_t index = 0; index < count; ++index) {
        const Value argument = arguments->values[index];
        storage.slots[index] = isShared ? retain(argument) : argument;
    }
    if (isShared) {
        release(arguments);
    } else {
        freeArray(arguments);
    }
    return abi::hw_call(callee, &storage.frame, count, flags);
}

// The cases of `hw_call` are apart, so that each saves only the registers that it needs.

[[gnu::noinline]] Value callCompiledInFrame(Frame* frame, int64_t flags) {
    return finishCall(runCompiled(frame), flags);
}

/// Whether the function stands for a missing method, and its `__call` needs no attribute reported.
bool isPlainTrampoline(const Function* function) {
    constexpr uint32_t kinds = function_flag::trampoline | function_flag::builtin |
                               function_flag::deprecated | function_flag::noDiscard;
    return (function->flags & kinds) == function_flag::trampoline && hw_exception == nullptr &&
           (infoOf(function).prototype->flags & Function::plain) != 0;
}

[[gnu::noinline]] Value callMagicInFrame(Frame* frame, int64_t flags) {
    const FunctionInfo& info = infoOf(frame->function);
    Array* arguments = frame->argumentCount == 0 ? emptyArray() : newListOf(argumentsOf(frame));
    static_assert(abi::spareArgumentSlots >= 2);
    argumentSlots(frame)[0] = stringValue(info.name);
    argumentSlots(frame)[1] = arrayValue(arguments);
    return abi::hw_call({info.prototype, frame->self}, frame, 2, flags);
}

} // namespace

PendingCall::PendingCall(Callee callee, size_t argumentLimit) {
    const size_t slotCount = std::max<size_t>(argumentLimit, callee.function->parameterCount);
    if (slotCount > inlineSlots) {
        frame = static_cast<Frame*>(::operator new(sizeof(Frame) + slotCount * sizeof(Value)));
    }
    startFrame(frame, callee, 0, 0);
}

PendingCall::~PendingCall() {
    if (!hasRun) {
        for (const Value argument : argumentsOf(frame)) {
            release(argument);
        }
    }
    if ((frame->flags & Frame::hasNamedArguments) != 0) {
        release(frame->namedArguments);
    }
    if (frame != &storage.frame) {
        ::operator delete(frame);
    }
}

void PendingCall::addNamed(String* name, Value argument) {
    auto owned = adopt(argument);
    const uint32_t position = positionOfParameter(frame->function, name);
    if (position == noParameter) {
        throwError("Unknown named parameter $", name);
    }
    if (position == frame->function->parameterCount) {
        if ((frame->flags & Frame::hasNamedArguments) == 0) {
            frame->flags |= Frame::hasNamedArguments;
            frame->namedArguments = newHash();
        }
        arraySet(frame->namedArguments, Key::exact(name), owned.take());
        return;
    }
    while (count() <= position) {
        add(undefinedValue());
    }
    Value& slot = argumentSlots(frame)[position];
    if (slot.tag != Tag::Undefined) {
        throwError("Named parameter $", name, " overwrites previous argument");
    }
    slot = owned.take();
}

Value PendingCall::run(int64_t flags) {
    const Function* function = frame->function;
    if ((function->flags & (function_flag::deprecated | function_flag::noDiscard)) != 0) {
        reportCallAttributes(function, (flags & abi::call::discarded) != 0);
    }
    return enter(frameFlagsFor(flags));
}

Value PendingCall::enter(uint32_t frameFlags) {
    frame->flags |= frameFlags;
    const Function* function = frame->function;
    if ((function->flags & function_flag::ignoresArguments) != 0) {
        return nullValue();
    }
    if (isInvokeMethod(function)) {
        return runInvokeMethod(frame);
    }
    if ((function->flags & function_flag::trampoline) != 0) {
        hasRun = true;
        return runTrampoline(frame);
    }
    if (hasModifier(function, abi::modifier::isAbstract)) {
        throwError("Cannot call abstract method ", qualifiedName(function), "()");
    }
    checkException();
    hasRun = true;
    auto result = adopt(isBuiltin(function) ? runBuiltin(frame) : runCompiled(frame));
    checkException();
    return result.take();
}

Value callKeepingReference(Callee callee, std::span<const Value> arguments) {
    return callBorrowing(callee, arguments);
}

Value tryCall(Callee callee, std::span<const Value> arguments, int64_t flags) noexcept {
    return guard([=] { return enterBorrowing(callee, arguments, flags); });
}

Value call(Callee callee, std::span<const Value> arguments) {
    return unwrapReference(callBorrowing(callee, arguments));
}

Value callWithArray(Callee callee, std::span<const Value> arguments, const Array* more,
                    int64_t flags) {
    return unwrapReference(more == nullptr ? callBorrowing(callee, arguments, flags)
                                           : callCopying(callee, arguments, more, flags));
}

Value callMethod(Object* object, Function* method, std::initializer_list<Value> arguments) {
    const auto kept = share(object);
    const bool isStatic = hasModifier(method, abi::modifier::isStatic);
    return call({method, isStatic ? selfOf(object->type) : selfOf(object)}, arguments);
}

Value callMethod(Object* object, std::string_view name, std::initializer_list<Value> arguments) {
    Function* method = findMethod(object->type, name);
    if (method == nullptr && object->type->magic.call != nullptr) {
        method = trampolineFor(object->type->magic.call, name);
    }
    if (method == nullptr) {
        throwError("Call to undefined method ", object->type->displayName(), "::", name, "()");
    }
    return callMethod(object, method, arguments);
}

extern "C" Value hw_call(Callee callee, Frame* frame, uint64_t count, int64_t flags) {
    const Function* function = callee.function;
    if (function->parameterCount <= count + abi::spareArgumentSlots) [[likely]] {
        startFrame(frame, callee, count, flags);
        if ((function->flags & Function::plain) != 0) {
            return callCompiledInFrame(frame, flags);
        }
        if (isOrdinaryBuiltin(function)) {
            return callBuiltinInFrame(frame, flags);
        }
        if (isPlainTrampoline(function)) {
            return callMagicInFrame(frame, flags);
        }
        if (count == 0 && (function->flags & function_flag::ignoresArguments) != 0) {
            return nullValue();
        }
    }
    return callMoving(callee, {argumentSlots(frame), count}, flags);
}

extern "C" Value hw_call_builtin(abi::BuiltinFunction* builtin, Frame* frame, uint64_t count,
                                 int64_t flags) {
    Function* function = builtin->function != nullptr ? builtin->function : functionOf(*builtin);
    flags &= ~abi::call::keepsReference;
    if (!isOrdinaryBuiltin(function) || function->parameterCount > count + abi::spareArgumentSlots)
        [[unlikely]] {
        return callMoving({function, 0}, {argumentSlots(frame), count}, flags);
    }
    startFrame(frame, {function, 0}, count, flags);
    return callBuiltinInFrame(frame, flags);
}

extern "C" Value hw_call_array(Callee callee, Value /*holder*/, Value arguments, int64_t flags) {
    if (canMoveIntoFrame(callee.function, arguments.array)) {
        return callWithMovedList(callee, arguments.array, flags);
    }
    const Value result = guard([&] {
        auto elements = adopt(arguments.array);
        PendingCall pending(callee, arraySize(elements.get()));
        addElements(pending, callee.function, elements.get());
        // From here the callee alone keeps its arguments alive.
        elements.reset();
        return pending.run(flags);
    });
    return finishCall(result, flags);
}

} // namespace howdah::runtime
