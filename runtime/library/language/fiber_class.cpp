// The Fiber class: a call on a stack of its own that can be suspended at any depth.
#include "runtime/abi/declarations.h"
#include "runtime/core/calls/callable.h"
#include "runtime/core/coroutines/abandon.h"
#include "runtime/core/coroutines/context.h"
#include "runtime/core/coroutines/own_fiber.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/process/diagnostics.h"
#include "runtime/core/process/scope.h"
#include "runtime/library/builtin.h"

#include <memory>

namespace howdah::runtime {
namespace {

template <typename... Parts>
[[noreturn]] void throwFiberError(const Parts&... parts) {
    throwNew("FiberError", parts...);
}

/// Variables that are not kept by name may be in registers, and count as held from outside. So do a
/// generator's, which are not the fiber's own. An included file shares its includer's.
void visitNamedVariables(const abi::Frame& frame, const ChildVisitor& visit) {
    const abi::FunctionDeclaration& declaration = *frame.function->declaration;
    if ((frame.flags & abi::Frame::hasScope) == 0 ||
        declaration.kind == abi::FunctionDeclaration::Kind::Script ||
        (declaration.modifiers & abi::modifier::isGenerator) != 0) {
        return;
    }
    for (const abi::NamedSlot& variable : frame.scope->variables()) {
        if (isCounted(*variable.slot)) {
            visit(variable.slot->block);
        }
    }
}

class Fiber {
public:
    enum class Status : uint8_t { New, Running, Suspended, Returned, Threw };

    Fiber() = default;
    Fiber(const Fiber&) = delete;
    Fiber& operator=(const Fiber&) = delete;
    ~Fiber() = default;

    /// The innermost running fiber, or null.
    static inline Fiber* active = nullptr;

    Status status = Status::New;
    Callable function;
    ValueHandle result;

    /// With `passesArguments`, the function gets those of the running call of `start`.
    Value start(bool passesArguments) {
        if (status != Status::New) {
            throwFiberError("Cannot start a fiber that has already been started");
        }
        context = std::make_unique<Context>(run, this);
        constexpr int64_t levelsUnderSilence = 4437;
        errorLevel = diagnostics().reportedLevels;
        errorLevel = errorLevel == levelsUnderSilence ? -1 : errorLevel;
        top = hw_frame;
        takesArguments = passesArguments;
        return switchIn();
    }

    void requireSuspended() const {
        if (status != Status::Suspended) {
            throwFiberError("Cannot resume a fiber that is not suspended");
        }
    }

    /// Continues with a value, which is consumed, or with the exception in flight.
    Value resume(Value value) {
        transfer = adopt(value);
        // A trace leads from the fiber's first frame to whoever resumed it last.
        bottom->parent = hw_frame;
        return switchIn();
    }

    Value suspend(Value value) {
        if (isAbandoned) {
            throwFiberError("Cannot suspend in a force-closed fiber");
        }
        transfer = share(value);
        status = Status::Suspended;
        top = hw_frame;
        if (bottom == nullptr) {
            for (bottom = top; bottom->parent != resumer;) {
                bottom = bottom->parent;
            }
        }
        context->leave();
        checkException();
        return transfer.take();
    }

    void abandon() {
        if (status != Status::Suspended) {
            return;
        }
        const ExceptionSetAside earlier;
        isAbandoned = true;
        beginAbandoning();
        release(guard([this] { return resume(nullValue()); }));
    }

    void visitChildren(const ChildVisitor& visit) const {
        if (Object* holder = function ? function.holder() : nullptr) {
            visit(headerOf(holder));
        }
        for (const Value held : {result.get(), transfer.get()}) {
            if (isCounted(held)) {
                visit(held.block);
            }
        }
        if (status == Status::Suspended) {
            for (const abi::Frame* frame = top; frame != bottom; frame = frame->parent) {
                visitNamedVariables(*frame, visit);
            }
            visitNamedVariables(*bottom, visit);
        }
    }

private:
    static void run(void* self) noexcept {
        Fiber& fiber = *static_cast<Fiber*>(self);
        const Arguments arguments(hw_frame);
        const bool hasNames = (hw_frame->flags & abi::Frame::hasNamedArguments) != 0;
        fiber.result = adopt(guard([&] {
            if (!fiber.takesArguments) {
                return fiber.function();
            }
            return callWithArray(fiber.function.callee(), arguments.rest(),
                                 hasNames ? hw_frame->namedArguments : nullptr);
        }));
        hw_frame = fiber.resumer;
        fiber.function = {};
        endAbandoning();
        fiber.status = hw_exception != nullptr ? Status::Threw : Status::Returned;
        fiber.transfer = adopt(nullValue());
    }

    Value switchIn() {
        checkStack();
        status = Status::Running;
        Fiber* outer = std::exchange(active, this);
        resumer = std::exchange(hw_frame, top);
        // `@` in one fiber does not silence another.
        std::swap(diagnostics().reportedLevels, errorLevel);
        context->enter();
        std::swap(diagnostics().reportedLevels, errorLevel);
        hw_frame = resumer;
        active = outer;
        if (status != Status::Suspended) {
            context.reset();
        }
        checkException();
        return transfer.take();
    }

    std::unique_ptr<Context> context;
    ValueHandle transfer;
    abi::Frame* resumer = nullptr; ///< The frame outside from which it was last entered.
    abi::Frame* top = nullptr;     ///< Its innermost frame when it was suspended.
    abi::Frame* bottom = nullptr;  ///< Its outermost frame, once it has been suspended.
    int64_t errorLevel = 0;
    bool takesArguments = false;
    bool isAbandoned = false;
};

Fiber& fiberOf(Arguments arguments) {
    return nativeState<Fiber>(arguments.self());
}

} // namespace

bool fiberIsRunning() {
    return Fiber::active != nullptr;
}

void runInNewFiber(abi::Callee function) noexcept {
    guard([function] {
        const ObjectHandle object = adopt(newObject(builtinClass("Fiber")));
        auto& fiber = nativeState<Fiber>(object.get());
        fiber.function = Callable(function);
        release(fiber.start(false));
    });
}

HOWDAH_CLASS(FiberError, "final class FiberError extends Error {}")

HOWDAH_METHOD(FiberError, __construct, "()") {
    throwError(
        "The \"FiberError\" class is reserved for internal use and cannot be manually instantiated");
}

HOWDAH_NATIVE_CLASS(Fiber, "final class Fiber {}") {
    useNativeState<Fiber>(type.native);
    type.native.isSerializable = false;
    type.native.refusesDynamicProperties = true;
    type.native.finalize = [](Object* object) {
        nativeState<Fiber>(object).abandon();
    };
}

HOWDAH_METHOD(Fiber, __construct, "(callable $callback)") {
    Fiber& fiber = fiberOf(arguments);
    if (fiber.status != Fiber::Status::New || fiber.function) {
        throwFiberError("Cannot call constructor twice");
    }
    fiber.function = Callable(arguments[0]);
    return {};
}

HOWDAH_METHOD(Fiber, start, "#[TakesNamedArguments] (mixed ...$args): mixed") {
    return fiberOf(arguments).start(true);
}

HOWDAH_METHOD(Fiber, resume, "(mixed $value = null): mixed") {
    fiberOf(arguments).requireSuspended();
    return fiberOf(arguments).resume(retain(arguments[0]));
}

HOWDAH_METHOD(Fiber, getReturn, "(): mixed") {
    const Fiber& fiber = fiberOf(arguments);
    constexpr std::string_view refusal = "Cannot get fiber return value: The fiber ";
    switch (fiber.status) {
    case Fiber::Status::New:
        throwFiberError(refusal, "has not been started");
    case Fiber::Status::Threw:
        throwFiberError(refusal, "threw an exception");
    case Fiber::Status::Returned:
        return isNull(fiber.result.get()) ? nullValue() : retain(fiber.result.get());
    default:
        throwFiberError(refusal, "has not returned");
    }
}

HOWDAH_METHOD(Fiber, throw, "(Throwable $exception): mixed") {
    fiberOf(arguments).requireSuspended();
    setException(retain(arguments.object(0)));
    return fiberOf(arguments).resume(nullValue());
}

HOWDAH_METHOD(Fiber, isStarted, "(): bool") {
    return fiberOf(arguments).status != Fiber::Status::New;
}

HOWDAH_METHOD(Fiber, isSuspended, "(): bool") {
    return fiberOf(arguments).status == Fiber::Status::Suspended;
}

HOWDAH_METHOD(Fiber, isRunning, "(): bool") {
    return fiberOf(arguments).status == Fiber::Status::Running;
}

HOWDAH_METHOD(Fiber, isTerminated, "(): bool") {
    return fiberOf(arguments).status >= Fiber::Status::Returned;
}

HOWDAH_METHOD(Fiber, suspend, "static (mixed $value = null): mixed") {
    if (Fiber::active == nullptr) {
        throwFiberError("Cannot suspend outside of a fiber");
    }
    return Fiber::active->suspend(arguments[0]);
}

HOWDAH_METHOD(Fiber, getCurrent, "static (): ?Fiber") {
    return share(Fiber::active != nullptr ? objectOfState(Fiber::active) : nullptr);
}

} // namespace howdah::runtime
