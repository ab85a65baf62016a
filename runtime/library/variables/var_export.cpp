// Values as PHP source text.
#include "runtime/core/arrays/array.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/operators/numbers.h"
#include "runtime/core/process/errors.h"
#include "runtime/library/variables/dump.h"

#include <limits>

namespace howdah::runtime {
namespace {

class Exporter {
public:
    explicit Exporter(StringBuilder& text) : text(text) {}

    void write(Value value, size_t indent) {
        checkStack();
        value = dereference(value);
        switch (value.tag) {
        case Tag::Bool:
            return text.append(value.integer != 0 ? "true" : "false");
        case Tag::Int:
            // The digits of the lowest int alone would read as a float.
            if (value.integer == std::numeric_limits<int64_t>::min()) {
                return text.append("-9223372036854775807-1");
            }
            return text.appendInt(value.integer);
        case Tag::Float:
            return text.append(exportFloat(value.real));
        case Tag::String:
            return writeString(view(value.string));
        case Tag::Array:
            return writeArray(share(value.array), indent);
        case Tag::Object:
            return writeObject(value.object, indent);
        default:
            return text.append("NULL");
        }
    }

private:
    void writeString(std::string_view bytes) {
        text.append('\'');
        for (const char byte : bytes) {
            if (byte == '\0') {
                text.append(R"(' . "\0" . ')");
                continue;
            }
            text.append(byte == '\'' || byte == '\\' ? 1 : 0, '\\');
            text.append(byte);
        }
        text.append('\'');
    }

    void refuseCycle() {
        text.append("NULL");
        warn("var_export does not handle circular references");
    }

    void startBlock(size_t indent) {
        text.append(indent > 0 ? 1 : 0, '\n');
        text.append(indent, ' ');
    }

    void writeEntries(const ArrayHandle& entries, size_t indent, bool ofObject) {
        for (const auto [key, value] : entriesOf(entries.get())) {
            text.append(indent + (ofObject ? 3 : 2), ' ');
            if (key.isString()) {
                writeString(ofObject ? unmangle(view(key.string)).name : view(key.string));
            } else {
                text.appendInt(key.integer);
            }
            text.append(" => ");
            write(value, indent + 2);
            text.append(",\n");
        }
        text.append(indent, ' ');
    }

    void writeArray(const ArrayHandle& array, size_t indent) {
        const RecursionGuard guard(&array->header);
        if (guard.isRecursive()) {
            return refuseCycle();
        }
        startBlock(indent);
        text.append("array (\n");
        writeEntries(array, indent, false);
        text.append(')');
    }

    void writeObject(Object* object, size_t indent) {
        const ObjectVisit visit(path, object);
        if (visit.isRecursive()) {
            return refuseCycle();
        }
        startBlock(indent);
        const String* name = object->type->name;
        if (object->type->isEnum()) {
            return text.append(joined('\\', name, "::", enumCaseName(object)));
        }
        const bool isPlain = view(name) == "stdClass";
        text.append(isPlain ? "(object) array(\n" : joined('\\', name, "::__set_state(array(\n"));
        writeEntries(adopt(propertiesOf(object, PropertyPurpose::Export)), indent, true);
        text.append(isPlain ? ")" : "))");
    }

    StringBuilder& text;
    ObjectPath path;
};

} // namespace

void appendVarExport(StringBuilder& text, Value value) {
    Exporter(text).write(value, 0);
}

} // namespace howdah::runtime
