// The class Closure: binding, calling and what var_dump shows of one.
#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/callable.h"
#include "runtime/core/calls/closure.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/property_access.h"
#include "runtime/core/process/program.h"
#include "runtime/library/builtin.h"
#include "runtime/library/classes/static_variables.h"

#include <string>

namespace howdah::runtime {

namespace modifier = abi::modifier;
using abi::Function;

namespace {

bool isFromCallable(const Function* function) {
    return (function->flags & function_flag::fromCallable) != 0;
}

/// Empty if the closure may have this `$this`, which may be null.
std::string refusalOfThis(abi::Callee closure, const Object* object) {
    const Function* function = closure.function;
    const bool isStatic = hasModifier(function, modifier::isStatic);
    const bool isMethod = isFromCallable(function) && function->scope != nullptr;
    if (object != nullptr && isStatic) {
        return "Cannot bind an instance to a static closure";
    }
    if (object != nullptr && isMethod && !instanceOf(object, function->scope)) {
        return joined("Cannot bind method ", qualifiedName(function), "() to object of class ",
                      object->type->displayName());
    }
    if (object == nullptr && isMethod && !isStatic) {
        return "Cannot unbind $this of method";
    }
    if (object == nullptr && !isFromCallable(function) && thisOf(closure.self) != nullptr &&
        hasModifier(function, modifier::usesThis)) {
        return "Cannot unbind $this of closure using $this";
    }
    return "";
}

std::string refusalOfScope(const Function* function, const Class* scope) {
    if (scope == function->scope) {
        return "";
    }
    if (scope != nullptr && scope->isBuiltin) {
        return joined("Cannot bind closure to scope of internal class ", scope->displayName());
    }
    if (isFromCallable(function)) {
        return joined("Cannot rebind scope of closure created from ",
                      function->scope != nullptr ? "method" : "function");
    }
    return "";
}

/// It warns when the answer is no.
bool mayBind(abi::Callee closure, const Object* object, const Class* scope) {
    std::string refusal = refusalOfThis(closure, object);
    if (refusal.empty()) {
        refusal = refusalOfScope(closure.function, scope);
    }
    if (!refusal.empty()) {
        warn(refusal, ", this will be an error in PHP 9");
    }
    return refusal.empty();
}

Result bindClosure(Object* closure, Value newThis, Value newScope) {
    const abi::Callee callee = calleeOf(closure);
    Class* scope = newScope.tag == Tag::Object ? newScope.object->type : nullptr;
    if (newScope.tag == Tag::String && view(newScope.string) == "static") {
        scope = callee.function->scope;
    } else if (newScope.tag == Tag::String) {
        scope = findClass(view(newScope.string));
        if (scope == nullptr) {
            warn("Class \"", newScope.string, "\" not found");
            return {};
        }
    }
    Object* object = newThis.tag == Tag::Object ? newThis.object : nullptr;
    if (!mayBind(callee, object, scope)) {
        return {};
    }
    if (callee.self == calledDynamically) {
        return rebindClosure(closure, nullptr, calledDynamically);
    }
    // A closure with $this needs some scope, and PHP gives it one that opens nothing.
    if (object != nullptr) {
        return rebindClosure(closure, scope != nullptr ? scope : closureClass, selfOf(object));
    }
    return rebindClosure(closure, scope, selfOf(scope));
}

Array* describeParameters(const Function* function) {
    const auto& parameters = function->declaration->parameters;
    Array* described = newHash(parameters.size());
    for (size_t position = 0; position < parameters.size(); ++position) {
        const bool isRequired = position < infoOf(function).requiredCount;
        arraySet(
            described,
            joined(takesByReference(function, position) ? "&$" : "$", parameters[position].name),
            stringValue(internString(isRequired ? "<required>" : "<optional>")));
    }
    return described;
}

Array* describeClosure(Object* closure, PropertyPurpose purpose) {
    if (purpose != PropertyPurpose::Debug) {
        return nullptr;
    }
    const auto [function, self] = calleeOf(closure);
    Array* info = newHash();
    if (isFromCallable(function)) {
        arraySet(info, "function", newStringValue(qualifiedName(function)));
    } else {
        arraySet(info, "name", stringValue(infoOf(function).name));
        arraySet(info, "file", stringValue(filePath(function->declaration->file)));
        arraySet(info, "line", intValue(function->declaration->line));
    }
    const auto addUnlessEmpty = [info](std::string_view key, ArrayHandle array) {
        if (arraySize(array.get()) != 0) {
            arraySet(info, key, array.takeValue());
        }
    };
    addUnlessEmpty("static",
                   adopt(describeVariables(function, function->declaration->statics.size())));
    if (Object* object = thisOf(self)) {
        arraySet(info, "this", objectValue(retain(object)));
    }
    addUnlessEmpty("parameter", adopt(describeParameters(function)));
    return info;
}

} // namespace

Array* describeVariables(const Function* function, size_t count) {
    const auto& declared = function->declaration->statics;
    Array* variables = newHash(count);
    for (size_t index = 0; index < count; ++index) {
        const auto& [name, initialValue] = declared[index];
        const Value value = sharedForm(function->statics[index]);
        if (value.tag != Tag::Undefined) {
            arraySet(variables, name, retain(value));
        } else if (initialValue.kind != abi::Constant::Kind::Undefined) {
            arraySet(variables, name, evaluateConstant(initialValue, nullptr));
        } else if (index >= function->declaration->captureCount) {
            arraySet(variables, name, nullValue());
        }
    }
    return variables;
}

HOWDAH_NATIVE_CLASS(Closure, "final class Closure {}") {
    setUpClosures(type);
    type.native.properties = describeClosure;
}

HOWDAH_METHOD(Closure, __construct, "private ()") {
    throwError(closureClass->native.instantiationError);
}

HOWDAH_METHOD(
    Closure, bind,
    "static (Closure $closure, ?object $newThis, object|string|null $newScope = \"static\")"
    ": ?Closure") {
    return bindClosure(arguments.object(0), arguments[1], arguments[2]);
}

HOWDAH_METHOD(Closure, bindTo,
              "(?object $newThis, object|string|null $newScope = \"static\"): ?Closure") {
    return bindClosure(arguments.self(), arguments[0], arguments[1]);
}

HOWDAH_METHOD(Closure, call, "#[TakesNamedArguments] (object $newThis, mixed ...$args): mixed") {
    const abi::Callee callee = calleeOf(arguments.self());
    Object* object = arguments.object(0);
    if (!mayBind(callee, object, object->type)) {
        return {};
    }
    const Array* named = namedArgumentsOf(arguments.frame());
    // A generator outlives this call, so it needs a closure to keep its function.
    if (hasModifier(callee.function, modifier::isGenerator)) {
        const auto bound = adopt(rebindClosure(arguments.self(), object->type, selfOf(object)));
        return callWithArray(calleeOf(bound.get()), arguments.rest(), named);
    }
    Function function = *callee.function;
    function.scope = object->type;
    function.flags &= ~function_flag::inClosure;
    return callWithArray({&function, selfOf(object)}, arguments.rest(), named);
}

HOWDAH_METHOD(Closure, fromCallable, "static (mixed $callback): Closure") {
    std::string reason;
    const auto callable = Callable::resolve(arguments[0], &reason);
    if (!callable) {
        throwTypeError("Failed to create closure from callable: ", reason);
    }
    return closureFromCallee(callable->callee());
}

HOWDAH_METHOD(Closure, getCurrent, "static (): Closure") {
    const abi::Frame* caller = arguments.frame()->parent;
    Object* closure = caller != nullptr ? closureOf(caller->function) : nullptr;
    if (closure == nullptr || isFromCallable(caller->function)) {
        throwError("Current function is not a closure");
    }
    return retain(closure);
}

} // namespace howdah::runtime
