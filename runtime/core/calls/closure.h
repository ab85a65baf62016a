// Closure objects: a copy of a function's record, with what it captured and is bound to.
#pragma once

#include "runtime/abi/frame.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/class.h"

namespace howdah::runtime {

/// It owns `$this`, and the static variables unless the function is `fromCallable`.
struct ClosureState {
    abi::Function function;
    abi::Self self;
};

/// Null until the class is linked.
[[gnu::visibility("hidden")]] extern abi::Class* closureClass __asm__("hw_closure_class");

inline bool isClosure(const abi::Object* object) {
    return object->type == closureClass;
}

/// Whether the value is a closure or the name of a function.
inline bool isPlainCallable(abi::Value value) {
    return value.tag == abi::Tag::String ? findFunction(value.string) != nullptr
                                         : value.tag == abi::Tag::Object && isClosure(value.object);
}

inline abi::Callee calleeOf(abi::Object* closure) {
    auto& state = nativeState<ClosureState>(closure);
    return {&state.function, state.self};
}

/// An owned closure over the same function, with copies of its variables.
abi::Object* rebindClosure(abi::Object* closure, abi::Class* scope, abi::Self self);

/// Installs the hooks that closures need.
void setUpClosures(abi::Class& type);

} // namespace howdah::runtime
