// var_dump and debug_zval_dump.
#include "runtime/core/arrays/array.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/operators/numbers.h"
#include "runtime/core/process/output.h"
#include "runtime/core/process/program.h"
#include "runtime/core/values/resource.h"
#include "runtime/library/builtin.h"

#include <string>
#include <vector>

namespace howdah::runtime {
namespace {

std::string elementLabel(Key key) {
    return key.isString() ? joined("[\"", key.string, "\"]") : joined("[", key.integer, "]");
}

std::string propertyLabel(Key key) {
    const UnmangledName name = key.isString() ? unmangle(view(key.string)) : UnmangledName();
    if (name.className.empty()) {
        return elementLabel(key);
    }
    if (name.className == "*") {
        return joined("[\"", name.name, "\":protected]");
    }
    const std::string_view owner = name.className.substr(0, name.className.find('\0'));
    return joined("[\"", name.name, "\":\"", owner, "\":private]");
}

struct DumpedProperty {
    Key key;
    Value value;
    const Property* uninitialized = nullptr;
};

/// The listed properties, with the uninitialized typed ones in their places among them.
std::vector<DumpedProperty> propertiesToDump(Object* object, const Array* listed) {
    const Class* type = object->type;
    const bool listsSlots = type->magic.debugInfo == nullptr && type->native.properties == nullptr;
    std::vector<DumpedProperty> properties;
    for (const auto [key, value] : entriesOf(listed)) {
        properties.push_back({key, value});
    }
    auto place = properties.begin();
    for (uint32_t slot = 0; listsSlots && slot < type->slotCount; ++slot) {
        const Property* property = type->slots[slot];
        if (slotsOf(object)[slot].tag != Tag::Undefined) {
            place += place != properties.end() ? 1 : 0;
        } else if (property->isTyped()) {
            place = properties.insert(place, {Key::exact(property->mangledName), {}, property}) + 1;
        }
    }
    return properties;
}

class Dumper {
public:
    explicit Dumper(bool showsCounts) : showsCounts(showsCounts) {}

    void dump(Value value) {
        checkStack();
        if (value.tag != Tag::Reference) {
            dumpPlain(value, "");
        } else if (showsCounts) {
            open("reference", countOf(value), " {");
            dump(value.reference->value);
            close();
        } else {
            dumpPlain(value.reference->value, value.block->count > 1 ? "&" : "");
        }
    }

private:
    template <typename... Parts>
    void line(const Parts&... parts) const {
        writeOutput(joined(std::string(indent, ' '), parts..., '\n'));
    }

    template <typename... Parts>
    void open(const Parts&... parts) {
        line(parts...);
        indent += 2;
    }

    void close() {
        indent -= 2;
        line("}");
    }

    std::string countOf(Value value) const {
        if (!showsCounts) {
            return "";
        }
        const int64_t count = value.block->count - (value.block == discounted ? 1 : 0);
        return isImmortal(value.block) ? " interned" : joined(" refcount(", count, ")");
    }

    std::string braceAfterCount(Value value) const {
        return countOf(value) + (showsCounts && !isImmortal(value.block) ? "{" : " {");
    }

    void dumpPlain(Value value, std::string_view mark) {
        switch (value.tag) {
        case Tag::Bool:
            return line(mark, value.integer != 0 ? "bool(true)" : "bool(false)");
        case Tag::Int:
            return line(mark, "int(", value.integer, ")");
        case Tag::Float:
            return line(mark, "float(", formatFloat(value.real, serializePrecision), ")");
        case Tag::String:
            return line(mark, "string(", value.string->length, ") \"", value.string, '"',
                        countOf(value));
        case Tag::Array:
            return dumpArray(value.array, mark);
        case Tag::Object:
            return dumpObject(value.object, mark);
        case Tag::Resource:
            return line(mark, "resource(", resourceId(resourceOf(value)), ") of type (",
                        resourceTypeName(resourceOf(value)), ")", countOf(value));
        default:
            return line(mark, "NULL");
        }
    }

    void dumpArray(Array* array, std::string_view mark) {
        const std::string brace = braceAfterCount(arrayValue(array));
        const ArrayHandle kept = share(array);
        const RecursionGuard guard(&array->header);
        if (guard.isRecursive()) {
            return line("*RECURSION*");
        }
        const bool isPacked = showsCounts && !isHashed(array) && arraySize(array) > 0;
        open(mark, "array(", arraySize(array), isPacked ? ") packed" : ")", brace);
        for (const auto [key, value] : entriesOf(array)) {
            line(elementLabel(key), "=>");
            dump(value);
        }
        close();
    }

    void dumpObject(Object* object, std::string_view mark) {
        const std::string_view name = object->type->displayName();
        if (object->type->isEnum()) {
            return line(mark, "enum(", name, "::", enumCaseName(object), ")");
        }
        const std::string brace = braceAfterCount(objectValue(object));
        const ObjectHandle kept = share(object);
        const RecursionGuard guard(&object->header);
        if (guard.isRecursive()) {
            return line("*RECURSION*");
        }
        const ArrayHandle listed = adopt(propertiesOf(object, PropertyPurpose::Debug));
        const std::vector<DumpedProperty> properties = propertiesToDump(object, listed.get());
        open(mark, "object(", name, ")#", objectId(object), " (", arraySize(listed.get()), ")",
             brace);
        for (const auto& [key, value, uninitialized] : properties) {
            line(propertyLabel(key), "=>");
            if (uninitialized != nullptr) {
                line("uninitialized(", describeType(uninitialized->type(), uninitialized->owner),
                     ")");
            } else {
                dumpListed(value, object, listed.get());
            }
        }
        close();
    }

    /// The list's own count on a value is none of the program's, so it is not shown.
    void dumpListed(Value value, const Object* object, const Array* listed) {
        const bool isCopy = listed != object->dynamicProperties && isCounted(value) &&
                            object->type->magic.debugInfo == nullptr && value.block->count > 1;
        if (isCopy && value.tag == Tag::Reference && !showsCounts) {
            checkStack();
            return dumpPlain(value.reference->value, value.block->count > 2 ? "&" : "");
        }
        discounted = isCopy ? value.block : nullptr;
        dump(value);
        discounted = nullptr;
    }

    bool showsCounts;
    size_t indent = 0;
    const Header* discounted = nullptr;
};

void dumpArguments(Arguments arguments, bool showsCounts) {
    for (size_t index = 0; index < arguments.count(); ++index) {
        Dumper(showsCounts).dump(arguments[index]);
    }
}

} // namespace

HOWDAH_FUNCTION(var_dump, "(mixed $value, mixed ...$values): void") {
    dumpArguments(arguments, false);
    return {};
}

HOWDAH_FUNCTION(debug_zval_dump, "(mixed $value, mixed ...$values): void") {
    dumpArguments(arguments, true);
    return {};
}

} // namespace howdah::runtime
