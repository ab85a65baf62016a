// print_r, and the entry of var_export.
#include "runtime/core/memory/heap.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/process/output.h"
#include "runtime/library/strings/pieces.h"
#include "runtime/library/variables/dump.h"

namespace howdah::runtime {
namespace {

void printValue(StringBuilder& text, Value value, size_t indent);

void printPropertyName(StringBuilder& text, const String* mangled) {
    const UnmangledName name = unmangle(view(mangled));
    text.append(name.name);
    if (name.className == "*") {
        text.append(":protected");
    } else if (!name.className.empty()) {
        text.append(joined(":", name.className.substr(0, name.className.find('\0')), ":private"));
    }
}

void printEntries(StringBuilder& text, const ArrayHandle& entries, size_t indent, bool ofObject) {
    text.append(indent, ' ');
    text.append("(\n");
    for (const auto [key, value] : entriesOf(entries.get())) {
        text.append(indent + 4, ' ');
        text.append('[');
        if (ofObject && key.isString()) {
            printPropertyName(text, key.string);
        } else {
            text.append(view(textOf(key.value())));
        }
        text.append("] => ");
        printValue(text, value, indent + 8);
        text.append('\n');
    }
    text.append(indent, ' ');
    text.append(")\n");
}

std::string printedHeading(Value value) {
    if (value.tag == Tag::Array) {
        return "Array\n";
    }
    const Class* type = value.object->type;
    if (!type->isEnum()) {
        return joined(type->displayName(), " Object\n");
    }
    const Value backing = enumCaseValue(value.object);
    return joined(type->displayName(),
                  isNull(backing) ? " Enum" : " Enum:", isNull(backing) ? "" : typeName(backing),
                  '\n');
}

void printValue(StringBuilder& text, Value value, size_t indent) {
    checkStack();
    value = dereference(value);
    if (value.tag != Tag::Array && value.tag != Tag::Object) {
        text.append(view(textOf(value)));
        return;
    }
    text.append(printedHeading(value));
    const ValueHandle kept = share(value);
    const RecursionGuard guard(value.block);
    if (guard.isRecursive()) {
        text.append(" *RECURSION*");
    } else if (value.tag == Tag::Array) {
        printEntries(text, share(value.array), indent, false);
    } else {
        printEntries(text, adopt(propertiesOf(value.object, PropertyPurpose::Debug)), indent, true);
    }
}

Result printOrReturn(Arguments arguments, void (*append)(StringBuilder&, Value), Value printed) {
    StringBuilder text;
    append(text, arguments[0]);
    if (arguments.boolean(1)) {
        return text.take();
    }
    writeOutput(text.view());
    return printed;
}

} // namespace

void appendPrintR(StringBuilder& text, Value value) {
    printValue(text, value, 0);
}

HOWDAH_FUNCTION(print_r, "(mixed $value, bool $return = false): string|true") {
    return printOrReturn(arguments, appendPrintR, boolValue(true));
}

HOWDAH_FUNCTION(var_export, "(mixed $value, bool $return = false): ?string") {
    return printOrReturn(arguments, appendVarExport, nullValue());
}

} // namespace howdah::runtime
