// Calling PHP functions and methods from C++. Arguments are borrowed, the result is owned, and a
// PHP exception arrives as the C++ marker.
//
// A builtin's `Entry` gets a frame in which each parameter has its declared type or its default
// (Undefined for `UNKNOWN`), and a by-reference one is a Reference. The arguments for a variadic
// parameter follow, up to `argumentCount`. The builtin borrows them all; a method may replace a
// slot's value with another owned one. It may throw the marker. A variadic builtin gets unknown
// named arguments, in `Frame::namedArguments`, only if its signature has `#[TakesNamedArguments]`.
#pragma once

#include "runtime/abi/frame.h"

#include <initializer_list>
#include <span>
#include <string_view>

namespace howdah::runtime {

/// An argument may be a Reference. A plain value for a by-reference parameter warns, as in
/// `call_user_func`. The result is never a Reference.
abi::Value call(abi::Callee callee, std::span<const abi::Value> arguments = {});

inline abi::Value call(abi::Callee callee, std::initializer_list<abi::Value> arguments) {
    return call(callee, std::span(arguments.begin(), arguments.size()));
}

/// Like `call`, but a function that returns by reference gives its Reference.
abi::Value callKeepingReference(abi::Callee callee, std::span<const abi::Value> arguments = {});

/// Like `callKeepingReference`, but an exception is left in `hw_exception`, and the result is then
/// Undefined. The flags are those of `abi::call`.
abi::Value tryCall(abi::Callee callee, std::span<const abi::Value> arguments,
                   int64_t flags = 0) noexcept;

/// Calls with `arguments` and then the elements of `more`, whose string keys name parameters.
/// `more` may be null. The flags are those of `abi::call`.
abi::Value callWithArray(abi::Callee callee, std::span<const abi::Value> arguments,
                         const abi::Array* more, int64_t flags = 0);

/// Calls a method such as `object->type->magic.offsetGet`, and keeps the object alive meanwhile.
abi::Value callMethod(abi::Object* object, abi::Function* method,
                      std::initializer_list<abi::Value> arguments = {});

/// Likewise by name, whatever its visibility. A missing method goes to `__call` or throws.
abi::Value callMethod(abi::Object* object, std::string_view name,
                      std::initializer_list<abi::Value> arguments = {});

} // namespace howdah::runtime
