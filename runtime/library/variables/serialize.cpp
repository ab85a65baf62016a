// Writes values in PHP's serialization format.
#include "runtime/core/calls/call.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/process/program.h"
#include "runtime/library/strings/pieces.h"
#include "runtime/library/variables/serialization.h"

#include <unordered_map>
#include <vector>

namespace howdah::runtime {

struct SerializeState {
    /// The number of each object and reference that has been written; zero if it became null.
    std::unordered_map<const Header*, int64_t> numbers;
    std::vector<ValueHandle> kept; ///< So that no address in `numbers` is used again.
    int64_t count = 0;
};

namespace {

/// Set while a `Serializable::serialize` method runs.
SerializeState* lentSerializeState = nullptr;

ValueHandle callLending(SerializeState* state, Object* object, std::string_view method) {
    const Deferred restore(
        [before = std::exchange(lentSerializeState, state)] { lentSerializeState = before; });
    return adopt(callMethod(object, method));
}

/// Copies the property that `__sleep` named, which may be private or protected.
void keepForSleep(const Object* object, const Array* all, const String* name, Array* chosen) {
    const String* className = object->type->name;
    for (const std::string& key :
         {joined(name), joined('\0', className, '\0', name), joined('\0', '*', '\0', name)}) {
        const Value* value = arrayFindExact(all, key);
        if (value == nullptr) {
            continue;
        }
        if (arrayFindExact(chosen, key) != nullptr) {
            return runningBuiltin().warn('"', name, "\" is returned from __sleep() multiple times");
        }
        arrayAddNew(chosen, Key::exact(adopt(newString(key)).get()), retain(*value));
        return;
    }
    const Property* declared = object->type->properties.find(name);
    if (declared == nullptr || !declared->isTyped() || declared->slot == Property::noSlot) {
        runningBuiltin().warn('"', name,
                              "\" returned as member variable from __sleep() but does not exist");
    }
}

/// Null if `__sleep` gave no array.
ArrayHandle propertiesForSleep(Object* object) {
    const auto warnOfResult = [object] {
        runningBuiltin().warn(object->type->displayName(),
                              "::__sleep() should return an array only "
                              "containing the names of instance-variables to serialize");
    };
    const ValueHandle names = callLending(nullptr, object, "__sleep");
    if (names.tag() != Tag::Array) {
        warnOfResult();
        return {};
    }
    const ArrayHandle all = adopt(propertiesOf(object, PropertyPurpose::Serialize));
    ArrayHandle chosen = adopt(newHash());
    for (const auto [key, name] : entriesOf(names->array)) {
        if (dereference(name).tag != Tag::String) {
            warnOfResult();
        }
        keepForSleep(object, all.get(), textOf(name).get(), chosen.get());
    }
    return chosen;
}

Value withoutLoneReference(Value value) {
    return value.tag == Tag::Reference && value.block->count == 1 ? dereference(value) : value;
}

class ValueWriter {
public:
    ValueWriter(StringBuilder& text, SerializeState& state) : text(text), state(state) {}

    void write(Value value) {
        checkStack();
        value = withoutLoneReference(value);
        if (!writeBackReference(value)) {
            writePlain(dereference(value));
        }
    }

private:
    /// Numbers the value, and refers to it by number if it has been written before.
    bool writeBackReference(Value value) {
        ++state.count;
        const bool isReference = value.tag == Tag::Reference;
        const Value identity = dereference(value).tag == Tag::Object ? dereference(value) : value;
        if (!isReference && identity.tag != Tag::Object) {
            return false;
        }
        const auto [entry, isNew] = state.numbers.emplace(identity.block, state.count);
        if (isNew) {
            state.kept.push_back(share(identity));
        } else if (entry->second == 0) {
            text.append("N;");
        } else {
            state.count -= isReference ? 1 : 0;
            text.append(joined(isReference ? "R:" : "r:", entry->second, ';'));
        }
        return !isNew;
    }

    void writeNumbered(char kind, int64_t number, char end) {
        text.append(kind);
        text.append(':');
        text.appendInt(number);
        text.append(end);
    }

    void writeCounted(char kind, std::string_view bytes, char end) {
        writeNumbered(kind, std::ssize(bytes), ':');
        text.append('"');
        text.append(bytes);
        text.append('"');
        text.append(end);
    }

    void writePlain(Value value) {
        switch (value.tag) {
        case Tag::Bool:
            return text.append(value.integer != 0 ? "b:1;" : "b:0;");
        case Tag::Int:
            return writeNumbered('i', value.integer, ';');
        case Tag::Float:
            return text.append(joined("d:", formatFloat(value.real, serializePrecision), ';'));
        case Tag::String:
            return writeCounted('s', view(value.string), ';');
        case Tag::Array:
            text.append("a:");
            return writeEntries(share(value.array));
        case Tag::Object:
            return writeObject(value.object);
        case Tag::Resource:
            return text.append("i:0;");
        default:
            return text.append("N;");
        }
    }

    void writeEntries(const ArrayHandle& entries) {
        text.appendInt(arraySize(entries.get()));
        text.append(":{");
        for (const auto [key, value] : entriesOf(entries.get())) {
            writePlain(key.value());
            // A lone reference has no number to refer back to. As in PHP, only the shortest loop
            // through one is cut, and a longer one ends in the stack's Error.
            const Value element = withoutLoneReference(value);
            const bool isItself = element.tag == Tag::Array && element.array == entries.get();
            write(isItself ? nullValue() : element);
        }
        text.append('}');
    }

    void writeProperties(const Class* type, ArrayHandle properties) {
        ValueHandle name = share(stringValue(type->name));
        if (view(type->name) == incompleteClassName) {
            const Key key = Key::exact(internString(incompleteClassProperty));
            ValueHandle original = adopt(arrayTake(separateArray(properties.slot()), key));
            name = original.tag() == Tag::String ? original : name;
        }
        writeCounted('O', view(name->string), ':');
        writeEntries(properties);
    }

    void writeCustom(Object* object) {
        const ValueHandle data = callLending(&state, object, "serialize");
        if (data.tag() == Tag::Null) {
            state.numbers[&object->header] = 0;
            return text.append("N;");
        }
        if (data.tag() != Tag::String) {
            throwNew("Exception", object->type->name, "::serialize() must return a string or NULL");
        }
        writeCounted('C', view(object->type->name), ':');
        text.append(joined(data->string->length, ":{", data->string, '}'));
    }

    void writeObject(Object* object) {
        const Class* type = object->type;
        if (!type->native.isSerializable || type->has(abi::modifier::isAnonymous)) {
            throwNew("Exception", "Serialization of '", type->displayName(), "' is not allowed");
        }
        if (type->isEnum()) {
            writeCounted('E', joined(type->name, ':', enumCaseName(object)), ';');
        } else if (findMethod(type, "__serialize") != nullptr) {
            const ValueHandle data = callLending(nullptr, object, "__serialize");
            if (data.tag() != Tag::Array) {
                throwTypeError(type->name, "::__serialize() must return an array");
            }
            writeProperties(type, share(data->array));
        } else if (instanceOf(object, "Serializable")) {
            writeCustom(object);
        } else if (findMethod(type, "__sleep") == nullptr) {
            writeProperties(type, adopt(propertiesOf(object, PropertyPurpose::Serialize)));
        } else if (const ArrayHandle chosen = propertiesForSleep(object)) {
            writeProperties(type, chosen);
        } else {
            text.append("N;");
        }
    }

    StringBuilder& text;
    SerializeState& state;
};

} // namespace

Serializer::Serializer() : state(lentSerializeState) {
    if (state == nullptr) {
        own = std::make_unique<SerializeState>();
        state = own.get();
    }
}

Serializer::~Serializer() = default;

void Serializer::write(StringBuilder& text, Value value) {
    ValueWriter(text, *state).write(value);
}

HOWDAH_FUNCTION(serialize, "(mixed $value): string") {
    StringBuilder text;
    Serializer().write(text, arguments[0]);
    return text.take();
}

} // namespace howdah::runtime
