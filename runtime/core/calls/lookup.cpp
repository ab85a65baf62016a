// The entry points that find what a call will run, and remember it in their sites.
#include "runtime/abi/entry/calls.h"
#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/closure.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/calls/invocation.h"
#include "runtime/core/calls/methods.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/objects/member_cache.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/string.h"

namespace howdah::runtime {

using abi::Callee;
using abi::Function;
using abi::SiteCache;

namespace {

MemberCache<Function> methodCache;

bool isStaticMethod(const Function* method) {
    return hasModifier(method, abi::modifier::isStatic);
}

[[noreturn]] void refuseStaticCall(const Function* method) {
    throwError("Non-static method ", qualifiedName(method), "() cannot be called statically");
}

[[gnu::noinline]] Callee lookUpMethod(Value object, Value name, SiteCache* site) {
    if (name.tag != Tag::String) {
        throwError("Method name must be a string");
    }
    if (object.tag != Tag::Object) {
        throwError("Call to a member function ", bytesOf(name.string), "() on ",
                   describeValue(object));
    }
    const Callee callee = requireMethod(object.object, view(name.string));
    if (callee.self == selfOf(object.object) && !isInvokeMethod(callee.function)) {
        Class* scope = hw_frame->function->scope;
        *site = {object.object->type, scope, reinterpret_cast<uintptr_t>(callee.function)};
        methodCache.remember(object.object->type, name.string, scope, callee.function);
    }
    return callee;
}

inline Function* rememberedMethod(Value object, Value name, SiteCache* site) {
    if (object.tag != Tag::Object || name.tag != Tag::String) {
        return nullptr;
    }
    Class* type = object.object->type;
    Class* scope = hw_frame->function->scope;
    if (site->key == type && site->scope == scope) {
        return reinterpret_cast<Function*>(site->data);
    }
    Function* method = methodCache.find(type, name.string, scope);
    if (method != nullptr) {
        *site = {type, scope, reinterpret_cast<uintptr_t>(method)};
    }
    return method;
}

inline Callee findMethodFor(Value object, Value name, SiteCache* site) {
    Function* method = rememberedMethod(object, name, site);
    return method != nullptr ? Callee{method, selfOf(object.object)}
                             : lookUpMethod(object, name, site);
}

/// `parent::__construct()` has messages of its own.
Function* constructorForStaticCall(const Class* type) {
    Function* constructor = type->magic.construct;
    if (constructor == nullptr) {
        throwError("Cannot call constructor");
    }
    const Object* current = thisOf(hw_frame->self);
    if (current != nullptr && current->type != constructor->scope &&
        hasModifier(constructor, abi::modifier::isPrivate)) {
        throwError("Cannot call private ", type->displayName(), "::__construct()");
    }
    return constructor;
}

[[gnu::noinline]] Function* lookUpStatic(Value name, Class* type, SiteCache* site) {
    if (name.tag != Tag::String) {
        throwError("Method name must be a string");
    }
    const bool isConstructor = isImmortal(name.block) && sameName(view(name.string), "__construct");
    Function* method = isConstructor ? constructorForStaticCall(type)
                                     : requireStaticMethod(type, view(name.string));
    const bool isMagic = (method->flags & function_flag::trampoline) != 0;
    if (isMagic && runsConstantExpression()) {
        throwError(
            "Creating a callable for the magic __callStatic() method is not supported in constant expressions");
    }
    if (!isMagic && !method->scope->isTrait()) {
        *site = {type, hw_frame->function->scope, reinterpret_cast<uintptr_t>(method)};
    }
    return method;
}

Callee staticCallable(std::string_view className, std::string_view methodName) {
    Class* type = requireClass(className);
    Function* method = requireStaticMethod(type, methodName);
    if (!isStaticMethod(method)) {
        refuseStaticCall(method);
    }
    return {method, selfOf(type)};
}

Callee stringCallable(String* callable) {
    if (Function* function = findFunction(callable)) {
        return {function, isBuiltin(function) ? calledDynamically : 0};
    }
    const std::string_view name = view(callable);
    const size_t colon = name.rfind(':');
    if (colon != std::string_view::npos && colon > 0 && name[colon - 1] == ':') {
        return staticCallable(name.substr(0, colon - 1), name.substr(colon + 1));
    }
    throwError("Call to undefined function ", name, "()");
}

Callee arrayCallable(const Array* array) {
    if (arraySize(array) != 2) {
        throwError("Array callback must have exactly two elements");
    }
    const Value* first = arrayFind(array, int64_t{0});
    const Value* second = arrayFind(array, int64_t{1});
    if (first == nullptr || second == nullptr) {
        throwError("Array callback has to contain indices 0 and 1");
    }
    const auto target = share(dereference(*first));
    const auto name = share(dereference(*second));
    if (target.tag() != Tag::Object && target.tag() != Tag::String) {
        throwError("First array member is not a valid class name or object");
    }
    if (name.tag() != Tag::String) {
        throwError("Second array member is not a valid method");
    }
    abi::SiteCache site{};
    return target.tag() == Tag::Object ? findMethodFor(target.get(), name.get(), &site)
                                       : staticCallable(view(target->string), view(name->string));
}

[[gnu::noinline]] Callee lookUpCallable(Value callable) {
    switch (callable.tag) {
    case Tag::String:
        return stringCallable(callable.string);
    case Tag::Array:
        return arrayCallable(callable.array);
    case Tag::Object:
        if (Function* invoke = callable.object->type->magic.invoke) {
            return {invoke, selfOf(callable.object)};
        }
        throwError("Object of type ", callable.object->type->displayName(), " is not callable");
    default:
        throwError("Value of type ", describeValueType(callable), " is not callable");
    }
}

} // namespace

extern "C" Callee hw_lookup_function(String* name, int64_t triesGlobal, SiteCache* site) {
    if (site->key != nullptr) [[likely]] {
        return {static_cast<Function*>(site->key), 0};
    }
    return guard([&] {
        const std::string_view text = view(name);
        Function* function = findFunction(text);
        if (function == nullptr && triesGlobal != 0) {
            function = findFunction(text.substr(text.rfind('\\') + 1));
        }
        if (function == nullptr) {
            throwError("Call to undefined function ", name, "()");
        }
        site->key = function;
        return Callee{function, 0};
    });
}

extern "C" Callee hw_lookup_method(Value object, Value name, SiteCache* site) {
    return guard([&] { return findMethodFor(object, name, site); });
}

extern "C" Callee hw_lookup_static(Value name, Class* type, int64_t forwards, SiteCache* site) {
    return guard([&]() -> Callee {
        const bool isCached = site->key == type && site->scope == hw_frame->function->scope;
        Function* method =
            isCached ? reinterpret_cast<Function*>(site->data) : lookUpStatic(name, type, site);
        if (isStaticMethod(method)) {
            Class* called = forwards != 0 ? calledClassOf(hw_frame->self) : nullptr;
            return {method, selfOf(called != nullptr ? called : type)};
        }
        Object* current = thisOf(hw_frame->self);
        if (current == nullptr || !instanceOf(current, type)) {
            refuseStaticCall(method);
        }
        return {method, selfOf(current)};
    });
}

extern "C" Callee hw_lookup_constructor(Value object, SiteCache* site) {
    Class* type = object.object->type;
    Class* scope = hw_frame->function->scope;
    if (site->key == type && site->scope == scope) [[likely]] {
        return {reinterpret_cast<Function*>(site->data), selfOf(object.object)};
    }
    return guard([&] {
        Function* constructor = requireConstructor(type, scope);
        *site = {type, scope, reinterpret_cast<uintptr_t>(constructor)};
        return Callee{constructor, selfOf(object.object)};
    });
}

extern "C" Callee hw_lookup_callable(Value callable) {
    if (callable.tag == Tag::Object && isClosure(callable.object)) [[likely]] {
        return calleeOf(callable.object);
    }
    return guard([&] { return lookUpCallable(callable); });
}

} // namespace howdah::runtime
