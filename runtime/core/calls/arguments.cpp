// Gathers the arguments of a call: by reference, by name and by unpacking.
#include "runtime/abi/entry/calls.h"
#include "runtime/core/arrays/array.h"
#include "runtime/core/arrays/iteration.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/calls/invocation.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/reference.h"
#include "runtime/core/values/string.h"
#include "runtime/trace/recorder.h"

#include <algorithm>

namespace howdah::runtime {

using abi::Callee;
using abi::Function;

namespace {

uint64_t positionOf(const Function* function, Value positionOrName) {
    return positionOrName.tag == Tag::Int ? static_cast<uint64_t>(positionOrName.integer)
                                          : positionOfParameter(function, positionOrName.string);
}

/// The arguments so far: the positional ones, then the named ones.
class ArgumentArray {
public:
    ArgumentArray(const Function* function, Value arguments)
        : function(function), array(adopt(arguments.array)) {
        // A list with room from the start is one allocation, where a grown one is two.
        if (constexpr size_t usualCount = 4;
            arraySize(array.get()) == 0 && array->listCapacity == 0 && !heapIsWatched) {
            array = adopt(newList(usualCount));
        }
    }

    /// Checks that an argument with this key may come next, and gives its parameter's position.
    uint64_t admit(Key key) const {
        if (!key.isString()) {
            if (positionalCount() != arraySize(array.get())) {
                throwError("Cannot use positional argument after named argument during unpacking");
            }
            return positionalCount();
        }
        const uint32_t position = positionOfParameter(function, key.string);
        if (position == noParameter) {
            throwError("Unknown named parameter $", key.string);
        }
        if (arrayFind(array.get(), key) != nullptr ||
            position < std::min<uint64_t>(positionalCount(), function->parameterCount)) {
            throwError("Named parameter $", key.string, " overwrites previous argument");
        }
        return position;
    }

    void add(Key key, Value value) {
        separateArray(array.slot());
        if (key.isString()) {
            arrayAddNew(array.get(), key, value);
        } else {
            arrayAppend(array.get(), value);
        }
    }

    /// Puts a named argument at its position, after Undefined for the parameters that it skips.
    /// Such a list is for the call alone, so it is not made where a heap trace could show it.
    bool placeByPosition(const String* name, Value value) {
        if (function->byReference != 0 || (function->flags & function_flag::variadic) != 0 ||
            heapIsTraced || !isDense(array.get())) {
            return false;
        }
        const uint32_t position = positionOfParameter(function, name);
        if (position == noParameter ||
            (position < array->listSize && array->values[position].tag != Tag::Undefined)) {
            return false;
        }
        Array* list = separateArray(array.slot());
        while (list->listSize <= position) {
            arrayAppend(list, undefinedValue());
        }
        list->values[position] = value;
        return true;
    }

    void spreadArray(Value& source, bool isVariable);
    void spreadTraversable(Value source);
    Array* take() { return array.take(); }

private:
    uint64_t positionalCount() const {
        return isHashed(array.get()) ? static_cast<uint64_t>(std::max<int64_t>(array->nextKey, 0))
                                     : array->listSize;
    }

    const Function* function;
    ArrayHandle array;
};

void ArgumentArray::spreadArray(Value& source, bool isVariable) {
    if (function->byReference == 0 && isDense(array.get()) && isDense(source.array)) {
        separateArray(array.slot());
        for (const Value value : std::span(source.array->values, source.array->listSize)) {
            arrayAppend(array.get(), retain(dereference(value)));
        }
        return;
    }
    if (isVariable && function->byReference != 0) {
        separateArray(source.array);
    }
    for (const auto [key, value] : entriesOf(source.array)) {
        if (!takesByReference(function, admit(key))) {
            add(key, retain(dereference(value)));
        } else if (isVariable || value.tag == Tag::Reference) {
            add(key, referenceValue(retain(makeReference(value))));
        } else {
            add(key, referenceValue(newReference(retain(value))));
        }
    }
}

void ArgumentArray::spreadTraversable(Value source) {
    forEachEntry(source, [this](Value keyValue, Value value) {
        if (keyValue.tag != Tag::Int && keyValue.tag != Tag::String) {
            throwError("Keys must be of type int|string during argument unpacking");
        }
        const Key key = keyValue.tag == Tag::Int ? Key::ofInt(0) : Key::ofString(keyValue.string);
        const uint64_t position = admit(key);
        if (!requiresReference(function, position)) {
            add(key, retain(value));
            return true;
        }
        warn("Cannot pass by-reference argument ", position + 1, " of ", qualifiedName(function),
             "() by unpacking a Traversable, passing by-value instead");
        add(key, referenceValue(newReference(retain(value))));
        return true;
    });
}

/// Whether unpacking the value gives just its elements, as they are.
bool isPlainList(const Function* function, Value source) {
    return function->byReference == 0 && source.tag == Tag::Array && isDense(source.array) &&
           !heapIsWatched &&
           std::ranges::none_of(std::span(source.array->values, source.array->listSize),
                                [](Value value) { return value.tag == Tag::Reference; });
}

} // namespace

uint32_t positionOfParameter(const Function* function, const String* name) {
    const auto& parameters = function->declaration->parameters;
    for (uint32_t position = 0; position < function->parameterCount; ++position) {
        const std::string& candidate = parameters[position].name;
        if (candidate[0] == *bytesOf(name) && candidate == view(name)) {
            return position;
        }
    }
    const bool isVariadic = (function->flags & function_flag::variadic) != 0;
    return isVariadic ? function->parameterCount : noParameter;
}

bool requiresReference(const Function* function, uint64_t position) {
    const abi::ParameterDeclaration* parameter = parameterAt(function, position);
    return parameter != nullptr && parameter->byReference && !parameter->prefersReference;
}

std::string describeArgument(const Function* function, uint64_t position) {
    // PHP cuts the whole name at the NUL in the name of an anonymous class.
    const bool isAnonymous =
        function->scope != nullptr && function->scope->has(abi::modifier::isAnonymous);
    std::string text =
        isAnonymous ? std::string(function->scope->displayName()) : qualifiedName(function);
    text += joined("(): Argument #", position + 1);
    if (position < function->parameterCount) {
        text += joined(" ($", function->declaration->parameters[position].name, ')');
    }
    return text;
}

extern "C" bool hw_argument_by_reference(Callee callee, Value positionOrName) {
    return takesByReference(callee.function, positionOf(callee.function, positionOrName));
}

extern "C" Value hw_argument_temporary(Callee callee, Value positionOrName, Value value,
                                       int64_t isCallResult) {
    const Function* function = callee.function;
    const uint64_t position = positionOf(function, positionOrName);
    if (!takesByReference(function, position)) {
        return unwrapReference(value);
    }
    if (value.tag == Tag::Reference || !requiresReference(function, position)) {
        return value;
    }
    return guard([&] {
        auto owned = adopt(value);
        if (isCallResult == 0) {
            throwError(describeArgument(function, position), " could not be passed by reference");
        }
        notice("Only variables should be passed by reference");
        return referenceValue(newReference(owned.take()));
    });
}

extern "C" Array* hw_arguments_name(Callee callee, Value arguments, Value name, Value value) {
    return guard([&] {
        ArgumentArray array(callee.function, arguments);
        if (!array.placeByPosition(name.string, value)) {
            auto owned = adopt(value);
            array.admit(Key::exact(name.string));
            array.add(Key::exact(name.string), owned.take());
        }
        return array.take();
    });
}

extern "C" Array* hw_arguments_spread(Callee callee, Value arguments, Value iterable) {
    if (arraySize(arguments.array) == 0 && isPlainList(callee.function, dereference(iterable))) {
        release(arguments);
        return unwrapReference(iterable).array;
    }
    return guard([&] {
        ArgumentArray array(callee.function, arguments);
        auto owned = adopt(iterable);
        Value& source = *dereference(&owned.slot());
        if (source.tag == Tag::Array) {
            array.spreadArray(source, iterable.tag == Tag::Reference);
        } else if (source.tag == Tag::Object && source.object->type->isTraversable) {
            array.spreadTraversable(share(source).get());
        } else {
            throwTypeError("Only arrays and Traversables can be unpacked, ", describeValue(source),
                           " given");
        }
        return array.take();
    });
}

} // namespace howdah::runtime
