// A global that costs nothing at start-up or at exit.
#pragma once

namespace howdah::runtime {

/// Holds a value that is built at compile time and never destroyed. Declare it `constinit`.
template <typename T>
union Lasting {
    constexpr Lasting() : value() {}
    Lasting(const Lasting&) = delete;
    Lasting& operator=(const Lasting&) = delete;
    constexpr ~Lasting() {} // NOLINT(modernize-use-equals-default): a union's would be deleted.

    T& operator*() { return value; }
    T* operator->() { return &value; }

private:
    T value;
};

} // namespace howdah::runtime
