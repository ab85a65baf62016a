// The builtins that call functions, ask about them, and read the running function's arguments.
#include "runtime/abi/modes.h"
#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/callable.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/values/reference.h"
#include "runtime/library/builtin.h"

#include <span>

namespace howdah::runtime {
namespace {

/// PHP compiles a plain `call_user_func` into the call itself, so it is in no trace and the
/// caller's `strict_types` holds.
Value callAsCaller(Arguments arguments, std::span<const Value> positional, const Array* more) {
    const Callable callable(arguments[0]);
    abi::Frame* frame = arguments.frame();
    const Deferred restore([frame] { hw_frame = frame; });
    int64_t flags = 0;
    if (frame->self != calledDynamically) {
        hw_frame = frame->parent;
        flags = (frame->flags & abi::Frame::resultIsUnused) != 0 ? abi::call::discarded : 0;
    }
    if (more != nullptr && !(positional.empty() && isDense(more))) {
        return callWithArray(callable.callee(), positional, more, flags);
    }
    const auto passed =
        more != nullptr ? std::span<const Value>(more->values, more->listSize) : positional;
    return unwrapReference(tryCall(callable.callee(), passed, flags));
}

/// Passes the caller's `static` on, if the callee's class is among its ancestors.
Value forwardCall(Arguments arguments, std::span<const Value> positional, const Array* more) {
    const Callable callable(arguments[0]);
    abi::Callee callee = callable.callee();
    const abi::Frame* caller = compiledFrame(arguments.frame());
    Class* called = caller != nullptr ? calledClassOf(caller->self) : nullptr;
    const Class* target = thisOf(callee.self) == nullptr ? calledClassOf(callee.self) : nullptr;
    if (called != nullptr && target != nullptr && isSubclassOf(called, target)) {
        callee.self = selfOf(called);
    }
    return callWithArray(callee, positional, more);
}

/// `refusal` follows the builtin's name in the Error for a call at the top level.
std::span<Value> callersArguments(Arguments arguments, const char* refusal) {
    abi::Frame* caller = arguments.frame()->parent;
    if (caller != nullptr &&
        caller->function->declaration->kind == abi::FunctionDeclaration::Kind::Script) {
        throwError(arguments.functionName(), "() ", refusal);
    }
    forbidDynamicCall();
    return argumentsOf(caller);
}

Value copyOfArgument(Value argument) {
    return argument.tag == Tag::Undefined ? nullValue() : retain(dereference(argument));
}

constexpr const char* notInGlobalScope = "cannot be called from the global scope";

} // namespace

HOWDAH_FUNCTION(call_user_func,
                "#[TakesNamedArguments] (callable $callback, mixed ...$args): mixed") {
    return callAsCaller(arguments, arguments.rest(), namedArgumentsOf(arguments.frame()));
}

HOWDAH_FUNCTION(call_user_func_array, "(callable $callback, array $args): mixed") {
    return callAsCaller(arguments, {}, arguments.array(1));
}

HOWDAH_FUNCTION(forward_static_call, "(callable $callback, mixed ...$args): mixed") {
    const abi::Frame* caller = arguments.frame()->parent;
    if (caller == nullptr || caller->function->scope == nullptr) {
        throwError("Cannot call forward_static_call() when no class scope is active");
    }
    return forwardCall(arguments, arguments.rest(), nullptr);
}

HOWDAH_FUNCTION(forward_static_call_array, "(callable $callback, array $args): mixed") {
    return forwardCall(arguments, {}, arguments.array(1));
}

HOWDAH_FUNCTION(func_num_args, "(): int") {
    return callersArguments(arguments, "must be called from a function context").size();
}

HOWDAH_FUNCTION(func_get_args, "(): array") {
    const std::span<Value> passed = callersArguments(arguments, notInGlobalScope);
    Array* list = newList(passed.size());
    for (const Value argument : passed) {
        arrayAppend(list, copyOfArgument(argument));
    }
    return list;
}

HOWDAH_FUNCTION(func_get_arg, "(int $position): mixed") {
    if (arguments.integer(0) < 0) {
        arguments.failValue(0, "must be greater than or equal to 0");
    }
    const std::span<Value> passed = callersArguments(arguments, notInGlobalScope);
    const auto position = static_cast<size_t>(arguments.integer(0));
    if (position >= passed.size()) {
        arguments.failValue(0, "must be less than the number of the arguments passed to the "
                               "currently executed function");
    }
    return copyOfArgument(passed[position]);
}

HOWDAH_FUNCTION(function_exists, "(string $function): bool") {
    return findFunction(arguments.text(0)) != nullptr;
}

HOWDAH_FUNCTION(is_callable,
                "(mixed $value, bool $syntax_only = false, &$callable_name = null): bool") {
    const Value value = arguments[0];
    const bool isLoose =
        arguments.boolean(1) && (value.tag == Tag::String || value.tag == Tag::Array);
    const bool result = isLoose ? value.tag == Tag::String || callableName(value) != "Array"
                                : Callable::resolve(value).has_value();
    if (arguments.wants(2)) {
        arguments.assign(2, newStringValue(callableName(value)));
    }
    return result;
}

HOWDAH_FUNCTION(get_defined_functions, "(bool $exclude_disabled = true): array") {
    if (arguments.count() != 0) {
        arguments.deprecate("The $exclude_disabled parameter has no effect since PHP 8.0");
    }
    Array* builtins = newList();
    for (const auto* builtin : std::span(hw_builtins_by_name.entries, hw_builtins_by_name.size)) {
        arrayAppend(builtins, newStringValue(builtin->name));
    }
    Array* declared = newList();
    for (uint32_t position = 0; position < declaredFunctions().size(); ++position) {
        arrayAppend(declared, stringValue(declaredFunctions().nameAt(position)));
    }
    Array* lists = newHash();
    arraySet(lists, "internal", arrayValue(builtins));
    arraySet(lists, "user", arrayValue(declared));
    return lists;
}

} // namespace howdah::runtime
