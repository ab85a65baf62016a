// Makes, copies, compares and frees closures.
#include "runtime/core/calls/closure.h"

#include "runtime/abi/entry/calls.h"
#include "runtime/core/calls/callable.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/calls/invocation.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/values/reference.h"

#include <algorithm>
#include <span>

namespace howdah::runtime {

using abi::Function;

Class* closureClass = nullptr;

namespace {

/// The static variables that the closure owns.
std::span<Value> ownVariables(const Function& function) {
    if ((function.flags & function_flag::fromCallable) != 0) {
        return {};
    }
    return {function.statics, function.declaration->statics.size()};
}

/// The caller fills the variables.
[[gnu::always_inline]] inline void fillClosure(Object* closure, const Function& original,
                                               Class* scope, abi::Self self) {
    auto& state = nativeState<ClosureState>(closure);
    state = {original, self};
    state.function.scope = scope;
    state.function.flags |= function_flag::inClosure;
    if (Object* object = thisOf(self)) {
        retain(object);
        noteStore(&closure->header, objectValue(object));
    }
    const size_t size = ownVariables(original).size_bytes();
    if (size != 0) {
        state.function.statics = static_cast<Value*>(allocate(size));
    }
}

Object* allocateClosure() {
    return allocateObject(closureClass != nullptr ? closureClass : builtinClass("Closure"));
}

/// A cell that only the original holds is its private variable, so the copy gets its own.
void copyClosure(Object* original, Object* copy, Class* scope, abi::Self self) {
    const Function& function = nativeState<ClosureState>(original).function;
    fillClosure(copy, function, scope, self);
    Value* target = nativeState<ClosureState>(copy).function.statics;
    for (const Value variable : ownVariables(function)) {
        const bool isPrivateCell = variable.tag == Tag::Reference && variable.block->count == 1;
        *target++ = isPrivateCell ? referenceValue(newReference(retain(dereference(variable))))
                                  : retain(variable);
    }
}

void cloneClosure(Object* original, Object* copy) {
    const auto& state = nativeState<ClosureState>(original);
    copyClosure(original, copy, state.function.scope, state.self);
}

void destroyClosure(Object* closure) {
    const auto& state = nativeState<ClosureState>(closure);
    const std::span<Value> variables = ownVariables(state.function);
    for (Value& variable : variables) {
        replace(variable, undefinedValue());
    }
    if (!variables.empty()) {
        deallocate(variables.data(), variables.size_bytes());
    }
    if (Object* object = thisOf(state.self)) {
        release(object);
    }
}

void visitClosure(Object* closure, const ChildVisitor& visit) {
    const auto& state = nativeState<ClosureState>(closure);
    for (const Value variable : ownVariables(state.function)) {
        if (isCounted(variable)) {
            visit(variable.block);
        }
    }
    if (Object* object = thisOf(state.self)) {
        visit(&object->header);
    }
}

/// Only closures made from the same callable are equal.
int compareClosures(Object* left, Object* right) {
    if (left == right || !isClosure(right)) {
        return left == right ? 0 : 1;
    }
    const auto& first = nativeState<ClosureState>(left);
    const auto& second = nativeState<ClosureState>(right);
    const bool areEqual =
        (first.function.flags & second.function.flags & function_flag::fromCallable) != 0 &&
        first.self == second.self && first.function.scope == second.function.scope &&
        first.function.owner == second.function.owner;
    return areEqual ? 0 : 1;
}

} // namespace

void setUpClosures(Class& type) {
    closureClass = &type;
    NativeHooks& hooks = type.native;
    hooks.stateSize = nativeStateSize<ClosureState>;
    hooks.isSerializable = false;
    hooks.refusesDynamicProperties = true;
    hooks.instantiationError = "Instantiation of class Closure is not allowed";
    hooks.destroy = destroyClosure;
    hooks.clone = cloneClosure;
    hooks.visitChildren = visitClosure;
    hooks.compare = compareClosures;
}

Object* rebindClosure(Object* closure, Class* scope, abi::Self self) {
    Object* copy = allocateClosure();
    copyClosure(closure, copy, scope, self);
    return copy;
}

Object* closureOf(const Function* function) {
    if ((function->flags & function_flag::inClosure) == 0) {
        return nullptr;
    }
    return objectOfState(reinterpret_cast<ClosureState*>(const_cast<Function*>(function)));
}

Object* closureFromCallee(abi::Callee callee) {
    if (Object* existing = closureOf(callee.function)) {
        return retain(existing);
    }
    if (isInvokeMethod(callee.function)) {
        return retain(thisOf(callee.self));
    }
    Function function = *callee.function;
    function.flags |= function_flag::fromCallable;
    const bool isBuiltinFunction = isBuiltin(&function) && function.scope == nullptr;
    Object* closure = allocateClosure();
    fillClosure(closure, function, function.scope,
                isBuiltinFunction ? calledDynamically : callee.self);
    return closure;
}

extern "C" Object* hw_closure_new(Value* captures, uint64_t count, Function* function) {
    abi::Self self = hw_frame->self;
    if (hasModifier(function, abi::modifier::isStatic)) {
        self = selfOf(calledClassOf(self));
    }
    Object* closure = allocateClosure();
    fillClosure(closure, *function, hw_frame->function->scope, self);
    const std::span<Value> variables = ownVariables(nativeState<ClosureState>(closure).function);
    for (size_t index = 0; index < variables.size(); ++index) {
        variables[index] = index < count ? captures[index] : undefinedValue();
        noteStore(&closure->header, variables[index]);
    }
    return closure;
}

extern "C" Object* hw_closure_from_callee(abi::Callee callee, Value /*holder*/) {
    return closureFromCallee(callee);
}

} // namespace howdah::runtime
