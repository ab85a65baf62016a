// Calls one callback many times from a builtin, with the frame filled once.
#pragma once

#include "runtime/abi/entry/shortcuts.h"
#include "runtime/core/calls/callable.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/process/errors.h"

#include <array>
#include <optional>
#include <span>

namespace howdah::runtime {

/// Calls a built-in function without counting its arguments, which the caller holds until it
/// returns. It gives nothing, and has done nothing, if the arguments need the general path.
std::optional<Value> tryBuiltinAsCallback(abi::Callee callee,
                                          std::span<const Value> arguments) noexcept;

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
    [[gnu::noinline]] Value callIndirectly(Values... arguments) const noexcept {
        const std::array<Value, argumentCount> list{arguments...};
        if (const std::optional<Value> result = tryBuiltinAsCallback(callee, list)) {
            return *result;
        }
        return guard([&] { return call(callee, list); });
    }

    abi::Callee callee;
    bool isDirect = false;
    struct {
        abi::Frame frame;
        std::array<Value, argumentCount> slots;
    } storage;
};

} // namespace howdah::runtime
