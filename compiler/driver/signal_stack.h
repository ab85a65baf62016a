// Gives a thread room for a signal handler, so that the overflow of its stack can be reported.
#pragma once

#include <array>
#include <csignal>

namespace howdah::driver {

/// Serves the thread that makes it, until it is destroyed.
class SignalStack {
public:
    SignalStack() { // NOLINT(*-member-init): the kernel fills what it uses.
        const stack_t stack{.ss_sp = memory.data(), .ss_size = memory.size()};
        sigaltstack(&stack, &previous);
    }
    ~SignalStack() { sigaltstack(&previous, nullptr); }
    SignalStack(const SignalStack&) = delete;
    SignalStack& operator=(const SignalStack&) = delete;

private:
    stack_t previous{};
    std::array<char, 64 << 10> memory;
};

} // namespace howdah::driver
