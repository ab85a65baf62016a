// Applies PHP's rules of visibility and fallback to method calls.
#include "runtime/core/calls/methods.h"

#include "runtime/core/calls/closure.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/calls/invocation.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/string.h"

#include <map>
#include <utility>

namespace howdah::runtime {

using abi::Function;
namespace modifier = abi::modifier;

namespace {

[[noreturn]] void refuseCall(const Class* type, const Function* method, std::string_view name,
                             const Class* scope) {
    if (method == nullptr) {
        throwError("Call to undefined method ", type->displayName(),
                   "::", name.substr(0, name.find('\0')), "()");
    }
    throwError("Call to ", visibilityName(infoOf(method).modifiers), " method ",
               method->scope->displayName(), "::", name, "() from ", describeScope(scope));
}

/// A method that has no code, and that the call path knows by its flags.
Function* newStandIn(abi::FunctionDeclaration described, uint32_t flag) {
    auto* declaration = new abi::FunctionDeclaration(std::move(described));
    declaration->kind = abi::FunctionDeclaration::Kind::Method;
    auto* function = new Function(describeFunction(*declaration, nullptr));
    function->flags = (function->flags & ~Function::plain) | flag;
    return function;
}

} // namespace

std::string_view visibilityName(uint32_t modifiers) {
    if ((modifiers & modifier::isPrivate) != 0) {
        return "private";
    }
    return (modifiers & modifier::isProtected) != 0 ? "protected" : "public";
}

std::string describeScope(const Class* scope) {
    return scope != nullptr ? joined("scope ", scope->displayName()) : "global scope";
}

bool sharesProtected(const Class* owner, const Class* scope) {
    return scope != nullptr && (isSubclassOf(scope, owner) || isSubclassOf(owner, scope));
}

bool mayCall(const Function* method, const Class* scope) {
    const FunctionInfo& info = infoOf(method);
    if ((info.modifiers & (modifier::isPrivate | modifier::isProtected)) == 0 ||
        method->scope == scope) {
        return true;
    }
    const Function* root = info.prototype != nullptr ? info.prototype : method;
    return (info.modifiers & modifier::isPrivate) == 0 && sharesProtected(root->scope, scope);
}

Function* findMethod(const Class* type, std::string_view name) {
    return type->methods.find(FoldedName(name).text());
}

Function* findMethodFrom(const Class* type, std::string_view name, const Class* scope) {
    Function* method = findMethod(type, name);
    if (method != nullptr && infoOf(method).hidesPrivate && scope != nullptr &&
        isSubclassOf(type, scope)) {
        Function* own = findMethod(scope, name);
        if (own != nullptr && own->scope == scope && hasModifier(own, modifier::isPrivate)) {
            return own;
        }
    }
    return method;
}

/// A callee owns nothing, so each trampoline lasts for the rest of the run.
Function* trampolineFor(Function* magicMethod, std::string_view name) {
    static auto* known = new std::map<std::pair<Function*, std::string_view>, Function*>;
    const auto found = known->find({magicMethod, name});
    if (found != known->end()) {
        return found->second;
    }
    Function* trampoline = newStandIn({.name = std::string(name),
                                       .parameters = {{.name = "arguments", .isVariadic = true}},
                                       .attributes = magicMethod->declaration->attributes},
                                      function_flag::trampoline);
    trampoline->scope = magicMethod->scope;
    FunctionInfo& info = infoOf(trampoline);
    info.prototype = magicMethod;
    info.modifiers =
        infoOf(magicMethod).modifiers & (modifier::isStatic | modifier::returnsReference);
    known->emplace(std::pair(magicMethod, view(info.name)), trampoline);
    return trampoline;
}

Function* invokeMethodOf(Object* closure) {
    static auto* known = new std::map<const abi::FunctionDeclaration*, Function*>;
    const abi::FunctionDeclaration* declaration = calleeOf(closure).function->declaration;
    Function*& method = (*known)[declaration];
    if (method == nullptr) {
        method = newStandIn({.name = "__invoke", .parameters = declaration->parameters},
                            function_flag::builtin | function_flag::trampoline);
        method->scope = closure->type;
    }
    return method;
}

Function* absentConstructor() {
    static Function* const function =
        newStandIn({.name = "__construct"}, function_flag::ignoresArguments);
    return function;
}

Function* staticFallback(const Class* type, std::string_view name, Object* current) {
    if (type->magic.call != nullptr && current != nullptr && instanceOf(current, type)) {
        return trampolineFor(current->type->magic.call, name);
    }
    return type->magic.callStatic != nullptr ? trampolineFor(type->magic.callStatic, name)
                                             : nullptr;
}

Function* requireStaticMethod(const Class* type, std::string_view name) {
    const Class* scope = callingScope();
    Function* method = findMethod(type, name);
    if (method == nullptr || !mayCall(method, scope)) {
        Function* fallback = staticFallback(type, name, thisOf(hw_frame->self));
        if (fallback == nullptr) {
            refuseCall(type, method, name, scope);
        }
        method = fallback;
    }
    const bool isTrampoline = (method->flags & function_flag::trampoline) != 0;
    if (hasModifier(isTrampoline ? infoOf(method).prototype : method, modifier::isAbstract)) {
        throwError("Cannot call abstract method ", qualifiedName(method), "()");
    }
    if (method->scope->isTrait()) {
        deprecate("Calling static trait method ", qualifiedName(method),
                  " is deprecated, it should only be called on a class using the trait");
    }
    return method;
}

abi::Callee requireMethod(Object* object, std::string_view name) {
    Class* type = object->type;
    const Class* scope = callingScope();
    if (type->native.refuseMember != nullptr) {
        type->native.refuseMember(object, MemberUse::Call);
    }
    if (isClosure(object) && sameName(name, "__invoke")) {
        return {invokeMethodOf(object), selfOf(object)};
    }
    Function* method = findMethodFrom(type, name, scope);
    if (method == nullptr || !mayCall(method, scope)) {
        if (type->magic.call == nullptr) {
            const auto delegateOf = method == nullptr ? type->native.methodDelegate : nullptr;
            if (Object* delegate = delegateOf != nullptr ? delegateOf(object) : nullptr) {
                checkStack();
                return requireMethod(delegate, name);
            }
            refuseCall(type, method, name, scope);
        }
        method = trampolineFor(type->magic.call, name);
    }
    return {method, hasModifier(method, modifier::isStatic) ? selfOf(type) : selfOf(object)};
}

Function* requireConstructor(const Class* type, const Class* scope) {

    Function* constructor = type->magic.construct;
    if (constructor == nullptr) {
        return absentConstructor();
    }
    if (!mayCall(constructor, scope)) {
        throwError("Call to ", visibilityName(infoOf(constructor).modifiers), ' ',
                   qualifiedName(constructor), "() from ", describeScope(scope));
    }
    return constructor;
}

} // namespace howdah::runtime
