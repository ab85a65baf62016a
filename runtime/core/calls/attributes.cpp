// Evaluates the arguments of PHP's diagnostic attributes and reports them.
#include "runtime/core/calls/attributes.h"

#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/call.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/string.h"

#include <algorithm>
#include <string>

namespace howdah::runtime {
namespace {

/// The constructor checks and converts the arguments, as it does in PHP.
ObjectHandle instantiateAttribute(const abi::Attribute& attribute, Class* scope) {
    const auto arguments = adopt(newList());
    for (const auto& argument : attribute.arguments) {
        const Value value = evaluateConstant(argument.value, scope);
        if (argument.name.empty()) {
            arrayAppend(arguments.get(), value);
        } else {
            arraySet(arguments.get(), argument.name, value);
        }
    }
    Class* type = builtinClass(attribute.name);
    auto object = adopt(newObject(type));
    release(callWithArray({type->magic.construct, selfOf(object.get())}, {}, arguments.get()));
    return object;
}

std::string prefixedProperty(Object* object, std::string_view name, std::string_view prefix) {
    const Value text = declaredSlot(object, object->type, name);
    return text.tag == Tag::String && text.string->length != 0 ? joined(prefix, text.string) : "";
}

std::string attributeSuffix(const abi::Attribute& attribute, Class* scope) {
    if (attribute.arguments.empty()) {
        return "";
    }
    const ObjectHandle object = instantiateAttribute(attribute, scope);
    const std::string since =
        attribute.name == "Deprecated" ? prefixedProperty(object.get(), "since", " since ") : "";
    return since + prefixedProperty(object.get(), "message", ", ");
}

} // namespace

const abi::Attribute* findAttribute(const std::vector<abi::Attribute>& attributes,
                                    std::string_view name) {
    const auto found = std::ranges::find(attributes, name, &abi::Attribute::name);
    return found != attributes.end() ? &*found : nullptr;
}

void reportDeprecated(std::string_view subject, const abi::Attribute& attribute, Class* scope,
                      bool isBuiltin) {
    report(isBuiltin ? ErrorLevel::Deprecated : ErrorLevel::UserDeprecated,
           {subject, " is deprecated", attributeSuffix(attribute, scope)});
}

void reportCallAttributes(const abi::Function* function, bool isDiscarded) {
    const auto& attributes = function->declaration->attributes;
    const bool isMethod = function->scope != nullptr;
    if ((function->flags & function_flag::deprecated) != 0) {
        reportDeprecated(joined(isMethod ? "Method " : "Function ", qualifiedName(function), "()"),
                         *findAttribute(attributes, "Deprecated"), function->scope,
                         isBuiltin(function));
    }
    if (isDiscarded && (function->flags & function_flag::noDiscard) != 0) {
        report(isBuiltin(function) ? ErrorLevel::Warning : ErrorLevel::UserWarning,
               {"The return value of ", isMethod ? "method " : "function ", qualifiedName(function),
                "() should either be used or intentionally ignored by casting it as (void)",
                attributeSuffix(*findAttribute(attributes, "NoDiscard"), function->scope)});
    }
}

} // namespace howdah::runtime
