// A stack of its own that code can leave and come back to.
#pragma once

#include <csetjmp>
#include <cstddef>

namespace howdah::runtime {

class Context {
public:
    /// Throws if there is no memory for the stack. `body` is entered by the first
    /// `enter`, and its end leaves for good.
    Context(void (*body)(void*) noexcept, void* argument);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    /// Runs the context until it calls `leave` or ends.
    void enter() noexcept;
    /// From inside: returns to `enter`'s caller, until the next `enter`.
    void leave() noexcept;

private:
    /// The C++ runtime's record of the exceptions that are unwinding or being handled.
    struct ExceptionState {
        void* caught = nullptr;
        unsigned uncaught = 0;
    };

    [[noreturn]] static void start(void* started);

    void (*body)(void*) noexcept;
    void* argument;
    size_t stackSize;
    char* stack;
    bool hasStarted = false;
    std::jmp_buf inside{};
    std::jmp_buf outside{};
    ExceptionState exceptions;
    const void* outerStack = nullptr; ///< For AddressSanitizer.
    size_t outerStackSize = 0;
};

} // namespace howdah::runtime
