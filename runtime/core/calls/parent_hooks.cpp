// Finds what `parent::$property::get()` and `set()` call: a hook, or plain access to the value.
#include "runtime/abi/entry/calls.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/process/errors.h"

#include <map>
#include <string>
#include <utility>

namespace howdah::runtime {

using abi::Frame;
using abi::Function;

namespace {

// These run as hooks of the property, so the access reaches its backing value.

Value getBackingValue(Frame* frame) {
    const Function* function = frame->function;
    return readProperty(thisOf(frame->self), infoOf(function).hookedProperty, function->scope);
}

Value setBackingValue(Frame* frame) {
    const Function* function = frame->function;
    const Value value = argumentSlots(frame)[0];
    writeProperty(thisOf(frame->self), infoOf(function).hookedProperty, value, function->scope);
    return retain(value);
}

Function* implicitHook(const Property* property, bool isSetter) {
    static auto* known = new std::map<std::pair<const Property*, bool>, Function*>;
    Function*& hook = (*known)[{property, isSetter}];
    if (hook == nullptr) {
        const std::string name = joined('$', property->name, isSetter ? "::set" : "::get");
        hook = newBuiltinMethod({name.c_str(), isSetter ? "($value)" : "()",
                                 isSetter ? setBackingValue : getBackingValue, nullptr},
                                property->owner);
    }
    return hook;
}

} // namespace

extern "C" abi::Callee hw_lookup_parent_hook(Value property, int64_t isSetter) {
    return guard([&] {
        const Class* parent = hw_frame->function->scope->parent;
        if (parent == nullptr) {
            throwError("Cannot use \"parent\" when current class scope has no parent");
        }
        const Property* inherited = parent->properties.find(property.string);
        if (inherited == nullptr) {
            throwError("Undefined property ", parent->displayName(), "::$", property.string);
        }
        if (inherited->has(abi::modifier::isPrivate)) {
            throwError("Cannot access private property ", parent->displayName(), "::$",
                       property.string);
        }
        Function* hook = isSetter != 0 ? inherited->setHook : inherited->getHook;
        return abi::Callee{hook != nullptr ? hook : implicitHook(inherited, isSetter != 0),
                           hw_frame->self};
    });
}

} // namespace howdah::runtime
