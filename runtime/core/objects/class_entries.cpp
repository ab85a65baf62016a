// The entry points that name classes and test for their instances.
#include "runtime/abi/entry/objects.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/objects/member_cache.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/string.h"

namespace howdah::runtime {

using abi::SiteCache;

namespace {

MemberCache<Class> classesBySpelling;

Class* requireScope(Class* scope, std::string_view keyword) {
    if (scope == nullptr) {
        throwError("Cannot access \"", keyword, "\" when no class scope is active");
    }
    return scope;
}

Class* requireParent(Class* scope) {
    if (requireScope(scope, "parent")->parent == nullptr) {
        throwError("Cannot access \"parent\" when current class scope has no parent");
    }
    return scope->parent;
}

Class* classOfValue(Value value, Autoload autoload) {
    if (value.tag == Tag::Object) {
        return value.object->type;
    }
    if (value.tag != Tag::String) {
        throwError("Class name must be a valid object or a string");
    }
    if (Class* known = classesBySpelling.find(nullptr, value.string, nullptr)) {
        return known;
    }
    if (Class* relative = relativeClass(view(value.string))) {
        return relative;
    }
    Class* type = autoload == Autoload::Yes ? requireClass(view(value.string))
                                            : findClass(view(value.string), autoload);
    classesBySpelling.remember(nullptr, value.string, nullptr, type);
    return type;
}

} // namespace

Class* relativeClass(std::string_view name) {
    if (sameName(name, "self")) {
        return requireScope(callingScope(), "self");
    }
    if (sameName(name, "parent")) {
        return requireParent(callingScope());
    }
    if (!sameName(name, "static")) {
        return nullptr;
    }
    const abi::Frame* frame = compiledFrame(hw_frame);
    return requireScope(frame != nullptr ? calledClassOf(frame->self) : nullptr, "static");
}

extern "C" Class* hw_class_lookup(String* name, SiteCache* site) {
    if (site->key == nullptr) [[unlikely]] {
        site->key = guard([name] { return requireClass(view(name)); });
    }
    return static_cast<Class*>(site->key);
}

extern "C" Class* hw_class_of(Value value) {
    return guard([value] { return classOfValue(value, Autoload::Yes); });
}

extern "C" Class* hw_class_self() {
    return guard([] { return requireScope(hw_frame->function->scope, "self"); });
}

extern "C" Class* hw_class_parent() {
    return guard([] { return requireParent(hw_frame->function->scope); });
}

extern "C" Class* hw_class_static() {
    return guard([] { return requireScope(calledClassOf(hw_frame->self), "static"); });
}

extern "C" String* hw_class_name(Class* type) {
    return type->name;
}

extern "C" String* hw_class_name_of(Value object) {
    return guard([object] {
        if (object.tag != Tag::Object) {
            throwTypeError("Cannot use \"::class\" on ", describeValue(object));
        }
        return object.object->type->name;
    });
}

extern "C" String* hw_class_scope_name() {
    const Class* scope = hw_frame->function->scope;
    return scope != nullptr ? scope->name : emptyString();
}

/// Besides the last class that passed, the site keeps the named class in `data`.
extern "C" bool hw_instance_of(Value value, String* className, SiteCache* site) {
    if (value.tag != Tag::Object) {
        return false;
    }
    if (site->data == 0) {
        site->data = reinterpret_cast<uintptr_t>(findClass(view(className), Autoload::No));
    }
    if (site->data == 0 || !instanceOf(value.object, reinterpret_cast<Class*>(site->data))) {
        return false;
    }
    site->key = value.object->type;
    site->scope = hw_frame->function->scope;
    return true;
}

extern "C" bool hw_instance_of_class(Value value, Class* type) {
    return value.tag == Tag::Object && instanceOf(value.object, type);
}

extern "C" bool hw_instance_of_value(Value value, Value classOrName) {
    return guard([&] {
        const Class* type = classOfValue(classOrName, Autoload::No);
        return type != nullptr && value.tag == Tag::Object && instanceOf(value.object, type);
    });
}

extern "C" Object* hw_this() {
    Object* object = thisOf(hw_frame->self);
    if (object == nullptr) {
        guard([] { throwError("Using $this when not in object context"); });
    }
    return object;
}

} // namespace howdah::runtime
