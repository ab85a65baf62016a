// Resolves a value to what it calls, by the rules of `is_callable` and of builtins' callbacks.
#include "runtime/core/calls/callable.h"

#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/closure.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/calls/invocation.h"
#include "runtime/core/calls/methods.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/objects/member_cache.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/string.h"

#include <utility>

namespace howdah::runtime {

using abi::Callee;
using abi::Function;

namespace {

/// What `[$object, "method"]` has resolved to.
MemberCache<Function> callableCache;

class CallableResolver {
public:
    CallableResolver(std::string* error, bool reportsDeprecations)
        : error(error), reportsDeprecations(reportsDeprecations) {
        if (const abi::Frame* frame = compiledFrame(hw_frame)) {
            scope = frame->function->scope;
            callerSelf = frame->self;
        }
    }

    /// The function is null on failure.
    Callee resolve(Value value);

private:
    template <typename... Parts>
    Callee fail(const Parts&... parts) {
        if (error != nullptr) {
            *error = joined(parts...);
        }
        return {};
    }

    Callee resolveString(String* name);
    Callee resolveOnObject(String* name);
    Callee resolveArray(const Array* array);
    Callee resolveName(std::string_view name);
    bool resolveClass(std::string_view name, Class* context, bool isQuiet);
    bool resolveRelativeClass(std::string_view keyword, Class* context, bool isQuiet);
    Function* visibleMethod(std::string_view name) const;
    Callee resolveMethod(std::string_view name, bool isQualified);

    std::string* error;
    bool reportsDeprecations;
    Class* scope = nullptr;
    abi::Self callerSelf = 0;

    Class* type = nullptr; ///< Where the method is looked for.
    Class* called = nullptr;
    Object* object = nullptr;
    bool isExactClass = false; ///< The class was named, so the caller's private methods do not win.
};

Callee CallableResolver::resolve(Value value) {
    switch (value.tag) {
    case Tag::String:
        return resolveString(value.string);
    case Tag::Array:
        return resolveArray(value.array);
    case Tag::Object:
        if (isClosure(value.object)) {
            return calleeOf(value.object);
        }
        if (Function* invoke = value.object->type->magic.invoke) {
            return {invoke, selfOf(value.object)};
        }
        [[fallthrough]];
    default:
        return fail("no array or string given");
    }
}

Callee CallableResolver::resolveString(String* name) {
    Function* function = findFunction(name);
    if (function == nullptr) {
        return resolveName(view(name));
    }
    return {function, isBuiltin(function) ? calledDynamically : 0};
}

Callee CallableResolver::resolveOnObject(String* name) {
    if (Function* method = callableCache.find(object->type, name, scope)) {
        return {method, selfOf(object)};
    }
    const Callee callee = resolveName(view(name));
    if (callee.self == selfOf(object) && !isClosure(object) &&
        view(name).find(':') == std::string_view::npos) {
        callableCache.remember(object->type, name, scope, callee.function);
    }
    return callee;
}

Callee CallableResolver::resolveArray(const Array* array) {
    if (arraySize(array) != 2) {
        return fail("array callback must have exactly two members");
    }
    const Value* first = arrayFind(array, int64_t{0});
    const Value* second = arrayFind(array, int64_t{1});
    if (first == nullptr || second == nullptr) {
        return fail("array callback has to contain indices 0 and 1");
    }
    const auto target = share(dereference(*first));
    const auto name = share(dereference(*second));
    if (target.tag() != Tag::Object && target.tag() != Tag::String) {
        return fail("first array member is not a valid class name or object");
    }
    if (name.tag() != Tag::String) {
        return fail("second array member is not a valid method");
    }
    if (target.tag() == Tag::Object) {
        object = target->object;
        type = called = object->type;
        return resolveOnObject(name->string);
    }
    if (!resolveClass(view(target->string), scope, !reportsDeprecations)) {
        return {};
    }
    return resolveName(view(name->string));
}

Callee CallableResolver::resolveName(std::string_view name) {
    Class* const given = type;

    const size_t colon = name.rfind(':');
    if (colon == std::string_view::npos || colon == 0 || name[colon - 1] != ':') {
        return given != nullptr
                   ? resolveMethod(name, false)
                   : fail("function \"", name, "\" not found or invalid function name");
    }
    if (colon == 1) {
        return fail("invalid function name");
    }
    if (!resolveClass(name.substr(0, colon - 1), given != nullptr ? given : scope,
                      given != nullptr || !reportsDeprecations)) {
        return {};
    }
    if (given != nullptr && !isSubclassOf(given, type)) {
        return fail("class ", given->displayName(), " is not a subclass of ", type->displayName());
    }
    if (given != nullptr && reportsDeprecations) {
        deprecate("Callables of the form [\"", given->displayName(), "\", \"", name,
                  "\"] are deprecated");
    }
    return resolveMethod(name.substr(colon + 1), type != given);
}

bool CallableResolver::resolveRelativeClass(std::string_view keyword, Class* context,
                                            bool isQuiet) {
    Class* const callerClass = calledClassOf(callerSelf);
    type = keyword == "static" ? callerClass : context;
    if (type == nullptr) {
        fail("cannot access \"", keyword, "\" when no class scope is active");
        return false;
    }
    if (keyword == "parent") {
        type = type->parent;
    }
    if (type == nullptr) {
        fail("cannot access \"parent\" when current class scope has no parent");
        return false;
    }
    if (!isQuiet) {
        deprecate("Use of \"", keyword, "\" in callables is deprecated");
    }
    called = callerClass != nullptr && isSubclassOf(callerClass, type) ? callerClass : type;
    object = object != nullptr ? object : thisOf(callerSelf);
    isExactClass = isExactClass || keyword != "self";
    return true;
}

bool CallableResolver::resolveClass(std::string_view name, Class* context, bool isQuiet) {
    for (const std::string_view keyword : {"self", "parent", "static"}) {
        if (sameName(name, keyword)) {
            return resolveRelativeClass(keyword, context, isQuiet);
        }
    }
    type = findClass(name);
    if (type == nullptr) {
        fail("class \"", name, "\" not found");
        return false;
    }
    Object* current = thisOf(callerSelf);
    if (object == nullptr && current != nullptr && scope != nullptr && instanceOf(current, scope) &&
        isSubclassOf(scope, type)) {
        object = current;
    }
    called = object != nullptr ? object->type : type;
    isExactClass = true;
    return true;
}

/// Null where a magic method should step in for a hidden one.
Function* CallableResolver::visibleMethod(std::string_view name) const {
    Function* method = isExactClass ? findMethod(type, name) : findMethodFrom(type, name, scope);
    const Function* magic = object != nullptr ? type->magic.call : type->magic.callStatic;
    return method != nullptr && magic != nullptr && !mayCall(method, scope) ? nullptr : method;
}

Callee CallableResolver::resolveMethod(std::string_view name, bool isQualified) {
    if (object != nullptr && isClosure(object) && sameName(name, "__invoke")) {
        return {invokeMethodOf(object), selfOf(object)};
    }
    Function* method = visibleMethod(name);
    if (method == nullptr && object != nullptr && !isQualified) {
        method = type->magic.call != nullptr ? trampolineFor(type->magic.call, name) : nullptr;
    } else if (method == nullptr) {
        Object* current = thisOf(callerSelf);
        method = staticFallback(type, name, current);
        if (object == nullptr && current != nullptr && instanceOf(current, type)) {
            object = current;
        }
    }
    if (method == nullptr) {
        return fail("class ", type->displayName(), " does not have a method \"", name, '"');
    }
    const FunctionInfo& info = infoOf(method);
    const bool isStatic = hasModifier(method, abi::modifier::isStatic);
    if (hasModifier(method, abi::modifier::isAbstract)) {
        return fail("cannot call abstract method ", type->displayName(), "::", info.name, "()");
    }
    if (object == nullptr && !isStatic) {
        return fail("non-static method ", type->displayName(), "::", info.name,
                    "() cannot be called statically");
    }
    if (!mayCall(method, scope)) {
        return fail("cannot access ", visibilityName(info.modifiers), " method ",
                    type->displayName(), "::", name, "()");
    }
    if (isStatic) {
        return {method, selfOf(object != nullptr ? object->type : called)};
    }
    return {method, selfOf(object)};
}

Callee requireCallee(Value value) {
    if (value.tag == Tag::Object && isClosure(value.object)) {
        return calleeOf(value.object);
    }
    if (Function* function = value.tag == Tag::String ? findFunction(value.string) : nullptr) {
        return {function, isBuiltin(function) ? calledDynamically : 0};
    }
    std::string error;
    const Callee callee = CallableResolver(&error, false).resolve(value);
    if (callee.function == nullptr) {
        throwError("Invalid callback ", callableName(value), ", ", error);
    }
    return callee;
}

} // namespace

Callable::Callable(Value value) : Callable(requireCallee(dereference(value))) {}

Callable::Callable(Callee callee) : target(callee) {
    if (Object* held = holder()) {
        retain(held);
    }
}

Callable::Callable(Callable&& other) noexcept : target(std::exchange(other.target, {})) {}

Callable& Callable::operator=(Callable other) noexcept {
    std::swap(target, other.target);
    return *this;
}

Callable::~Callable() {
    if (Object* held = holder()) {
        release(held);
    }
}

std::optional<Callable> Callable::resolve(Value value, std::string* error) {
    const Callee callee = CallableResolver(error, true).resolve(dereference(value));
    return callee.function != nullptr ? std::optional(Callable(callee)) : std::nullopt;
}

bool Callable::operator==(const Callable& other) const {
    return target.function == other.target.function && target.self == other.target.self;
}

Object* Callable::holder() const {
    Object* closure = target.function != nullptr ? closureOf(target.function) : nullptr;
    return closure != nullptr ? closure : thisOf(target.self);
}

bool isCallable(Value value, std::string* error) {
    return CallableResolver(error, true).resolve(dereference(value)).function != nullptr;
}

std::string callableName(Value value) {
    value = dereference(value);
    if (value.tag == Tag::Object) {
        if (isClosure(value.object)) {
            const Function* function = calleeOf(value.object).function;
            const bool isNamed = (function->flags & function_flag::fromCallable) != 0;
            return isNamed ? qualifiedName(function) : joined(infoOf(function).name);
        }
        return joined(value.object->type->name, "::__invoke");
    }
    if (value.tag != Tag::Array) {
        return joined(adopt(toString(value)));
    }
    const Value* first = arraySize(value.array) == 2 ? arrayFind(value.array, int64_t{0}) : nullptr;
    const Value* second = arrayFind(value.array, int64_t{1});
    if (first == nullptr || second == nullptr || dereference(*second).tag != Tag::String) {
        return "Array";
    }
    const Value target = dereference(*first);
    if (target.tag != Tag::Object && target.tag != Tag::String) {
        return "Array";
    }
    return joined(target.tag == Tag::Object ? target.object->type->name : target.string,
                  "::", dereference(*second).string);
}

} // namespace howdah::runtime
