// The steps of a call that the files of this folder share.
#pragma once

#include "runtime/abi/frame.h"
#include "runtime/abi/modes.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/values/handles.h"
#include "runtime/core/values/reference.h"

#include <array>
#include <cstdint>
#include <string>

namespace howdah::runtime {

/// Room for a frame and its argument slots. It owns the arguments until the frame is run.
class PendingCall {
public:
    PendingCall(abi::Callee callee, size_t argumentLimit);
    PendingCall(const PendingCall&) = delete;
    PendingCall& operator=(const PendingCall&) = delete;
    ~PendingCall();

    /// Each consumes the argument, which is already a Reference exactly if it must be one.
    void add(Value argument) { argumentSlots(frame)[frame->argumentCount++] = argument; }
    void addNamed(String* name, Value argument);

    uint32_t count() const { return frame->argumentCount; }

    /// The result may be a Reference. An exception is thrown.
    Value run(int64_t flags);
    /// Likewise, without reporting what the function's attributes ask for. The flags are added to
    /// the frame's.
    Value enter(uint32_t frameFlags);

private:
    static constexpr size_t inlineSlots = 8;

    struct Storage {
        abi::Frame frame;
        std::array<Value, inlineSlots> slots;
    };

    Storage storage;
    abi::Frame* frame = &storage.frame;
    bool hasRun = false;
};

/// Runs a builtin in a frame that is filled but for `parent` and has room for every parameter. It
/// releases the arguments and leaves an exception in `hw_exception`.
Value runBuiltin(abi::Frame* frame) noexcept;

/// Gives generated code the result that the flags of its call ask for, or none after a throw.
[[gnu::always_inline]] inline Value finishCall(Value result, int64_t flags) noexcept {
    if (result.tag == Tag::Reference && (flags & abi::call::keepsReference) == 0) [[unlikely]] {
        result = unwrapReference(result);
    }
    if (hw_exception != nullptr) [[unlikely]] {
        release(result);
        return undefinedValue();
    }
    return result;
}

/// `runBuiltin` and then `finishCall`.
Value callBuiltinInFrame(abi::Frame* frame, int64_t flags) noexcept;

/// The position of the parameter with this name. For any other name it is that of the variadic
/// parameter, or `noParameter`.
constexpr uint32_t noParameter = UINT32_MAX;
uint32_t positionOfParameter(const abi::Function* function, const String* name);

/// Whether an argument at this position has to be a Reference, and not just may be one.
bool requiresReference(const abi::Function* function, uint64_t position);

/// `name(): Argument #2 ($parameter)`, with no name for a variadic argument.
std::string describeArgument(const abi::Function* function, uint64_t position);

/// The function that stands for the missing method `name` and passes it to `magicMethod`.
abi::Function* trampolineFor(abi::Function* magicMethod, std::string_view name);

/// `Closure::__invoke`, with the parameters of this closure.
abi::Function* invokeMethodOf(Object* closure);

inline bool isInvokeMethod(const abi::Function* function) {
    return isBuiltin(function) && (function->flags & function_flag::trampoline) != 0;
}

/// The function that `new` calls for a class with no constructor.
abi::Function* absentConstructor();

} // namespace howdah::runtime
