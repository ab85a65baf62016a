// Elements of objects: a built-in class's hooks, or the methods of ArrayAccess.
#include "runtime/core/arrays/offsets.h"
#include "runtime/core/arrays/pin.h"
#include "runtime/core/calls/call.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/process/errors.h"

#include <array>

namespace howdah::runtime {
namespace {

const MagicMethods& arrayAccessOf(const Object* object) {
    if (object->type->magic.offsetGet == nullptr) {
        throwError("Cannot use object of type ", object->type->displayName(), " as array");
    }
    return object->type->magic;
}

Value keyArgument(Value key) {
    return key.tag == Tag::Undefined ? nullValue() : key;
}

bool callForTruth(Object* object, abi::Function* method, Value key) {
    return toBool(adopt(callMethod(object, method, {key})).get());
}

} // namespace

Value readObjectElement(Object* object, Value key, ElementUse use) {
    if (runsConstantExpression()) {
        throwError("Cannot use [] on objects in constant expression");
    }
    const Pin pin(&object->header);
    const ValueHandle keptKey = share(key);
    if (const auto hook = object->type->native.readElement) {
        return hook(object, key, use);
    }
    const MagicMethods& methods = arrayAccessOf(object);
    if (use == ElementUse::Quiet && !callForTruth(object, methods.offsetExists, key)) {
        return nullValue();
    }
    const std::array arguments{keyArgument(key)};
    const abi::Callee getter{methods.offsetGet, selfOf(object)};
    const bool isRead = use == ElementUse::Read || use == ElementUse::Quiet;
    return isRead ? call(getter, arguments) : callKeepingReference(getter, arguments);
}

bool hasObjectElement(Object* object, Value key, bool mustBeTrue) {
    const Pin pin(&object->header);
    const ValueHandle keptKey = share(key);
    if (const auto hook = object->type->native.hasElement) {
        return hook(object, key, mustBeTrue);
    }
    const MagicMethods& methods = arrayAccessOf(object);
    return callForTruth(object, methods.offsetExists, key) &&
           (!mustBeTrue || callForTruth(object, methods.offsetGet, key));
}

void writeObjectElement(Object* object, Value key, Value value) {
    const Pin pin(&object->header);
    if (const auto hook = object->type->native.writeElement) {
        hook(object, key, value);
    } else {
        release(callMethod(object, arrayAccessOf(object).offsetSet, {keyArgument(key), value}));
    }
}

void unsetObjectElement(Object* object, Value key) {
    const Pin pin(&object->header);
    if (const auto hook = object->type->native.unsetElement) {
        hook(object, key);
    } else {
        release(callMethod(object, arrayAccessOf(object).offsetUnset, {key}));
    }
}

} // namespace howdah::runtime
