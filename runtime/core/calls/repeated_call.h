// Calls one callback many times from a builtin, with the frame filled once.
#pragma once

#include "runtime/abi/entry/shortcuts.h"
#include "runtime/core/calls/callable.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/process/errors.h"

#include <array>
#include <span>

namespace howdah::runtime {

/// Whether a built-in function can run on borrowed arguments of the declared types, in a frame with
/// these slots. If so, the slots after the arguments have their defaults.
bool prepareBuiltinCallback(const abi::Function* function, std::span<Value> slots,
                            uint32_t argumentCount) noexcept;

/// The callable must outlive it, and it must stay in the builtin that made it.
///
/// Arguments are borrowed and the result is owned. An exception is not thrown, because unwinding
/// C++ frames costs microseconds: it is left in `hw_exception`, and the result is Undefined.
template <uint32_t argumentCount>
class RepeatedCall {
public:
    explicit RepeatedCall(const Callable& callable) : callee(callable.callee()) {
        const abi::Function* function = callee.function;
        constexpr uint32_t mask = abi::Function::plain | abi::functionReturnsReference;
        isDirect = (function->flags & mask) == abi::Function::plain && function->byReference == 0 &&
                   function->parameterCount == argumentCount;
        storage.frame = {.parent = hw_frame,
                         .function = callee.function,
                         .self = callee.self,
                         .argumentCount = argumentCount};
    }

    template <typename... Values>
    [[gnu::always_inline]] Value operator()(Values... arguments) noexcept {
        if (!isDirect || hw_exception != nullptr) [[unlikely]] {
            return callIndirectly(arguments...);
        }
        abi::Frame* frame = &storage.frame;
        Value* slot = storage.slots.data();
        ((*slot++ = retain(dereference(arguments))), ...);
        frame->flags = 0;
        frame->line = 0;
        hw_frame = frame;
        const Value result = callee.function->entry(frame);
        hw_frame = frame->parent;
        return hw_exception == nullptr ? result : undefinedValue();
    }

private:
    template <typename... Values>
    [[gnu::noinline]] Value callIndirectly(Values... arguments) noexcept {
        isPreparedBuiltin = isPreparedBuiltin ||
                            prepareBuiltinCallback(callee.function, storage.slots, argumentCount);
        if (isPreparedBuiltin && hw_exception == nullptr && acceptsAsTheyAre(arguments...)) {
            Value* slot = storage.slots.data();
            ((*slot++ = arguments), ...);
            hw_frame = &storage.frame;
            const Value result = guard([this] { return callee.function->entry(&storage.frame); });
            hw_frame = storage.frame.parent;
            return result;
        }
        const std::array<Value, argumentCount> list{arguments...};
        return guard([&] { return call(callee, list); });
    }

    template <typename... Values>
    bool acceptsAsTheyAre(Values... arguments) const {
        const uint32_t* accepted = infoOf(callee.function).accepted;
        return ((*accepted++ & abi::TypeDeclaration::mixed & abi::bit(arguments.tag)) && ...);
    }

    static constexpr size_t slotCount = 4;
    static_assert(argumentCount <= slotCount);

    abi::Callee callee;
    bool isDirect = false;
    bool isPreparedBuiltin = false;
    struct {
        abi::Frame frame;
        std::array<Value, slotCount> slots;
    } storage;
};

} // namespace howdah::runtime
