// PHP's callables: strings, arrays, closures and objects with `__invoke`.
#pragma once

#include "runtime/abi/frame.h"
#include "runtime/core/calls/call.h"

#include <initializer_list>
#include <optional>
#include <span>
#include <string>

namespace howdah::runtime {

/// A callable that has been looked up once and is cheap to call many times. It holds a count on
/// the closure or object that it needs, so it may be kept.
class Callable {
public:
    Callable() = default;
    /// Looks the borrowed value up from the calling scope. It throws an Error if it is not
    /// callable, which a builtin's `callable` parameter has already ruled out. That check has also
    /// reported any deprecated form.
    explicit Callable(abi::Value value);
    explicit Callable(abi::Callee callee);
    Callable(const Callable& other) : Callable(other.target) {}
    Callable(Callable&& other) noexcept;
    Callable& operator=(Callable other) noexcept;
    ~Callable();

    /// On failure, `error` gets the reason as in "must be a valid callback, <reason>".
    static std::optional<Callable> resolve(abi::Value value, std::string* error = nullptr);

    /// See `call`: borrowed arguments and an owned result.
    abi::Value operator()(std::span<const abi::Value> arguments = {}) const {
        return call(target, arguments);
    }
    abi::Value operator()(std::initializer_list<abi::Value> arguments) const {
        return call(target, arguments);
    }

    explicit operator bool() const { return target.function != nullptr; }
    bool operator==(const Callable& other) const;
    abi::Callee callee() const { return target; }

    /// The closure or object on which it holds its one count, or null.
    abi::Object* holder() const;

private:
    abi::Callee target{};
};

/// PHP's `is_callable`, from the calling scope. It may autoload.
bool isCallable(abi::Value value, std::string* error = nullptr);

/// The name that `is_callable` reports, such as `strlen` or `Closure::__invoke`.
std::string callableName(abi::Value value);

/// The closure that a function lies in, or null.
abi::Object* closureOf(const abi::Function* function);

/// An owned closure for `callee(...)`.
abi::Object* closureFromCallee(abi::Callee callee);

} // namespace howdah::runtime
