// The `$object_or_class` argument of the builtins that ask about a class.
#pragma once

#include "runtime/core/objects/class.h"
#include "runtime/core/objects/types.h"
#include "runtime/library/builtin.h"

namespace howdah::runtime {

/// An object's class, or the class that a string names, or null.
inline Class* classOf(Value value, Autoload autoload = Autoload::Yes) {
    if (value.tag == Tag::Object) {
        return value.object->type;
    }
    return value.tag == Tag::String ? findClass(view(value.string), autoload) : nullptr;
}

/// The class of the first argument.
inline Class* requireClassArgument(Arguments arguments) {
    Class* type = classOf(arguments[0]);
    if (type == nullptr) {
        arguments.failType(0, "must be an object or a valid class name, ",
                           describeValue(arguments[0]), " given");
    }
    return type;
}

} // namespace howdah::runtime
