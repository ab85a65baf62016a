// Prints a backtrace array, which a program may have tampered with.
#include "runtime/core/arrays/array.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/operators/numbers.h"
#include "runtime/core/process/backtrace.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/process/program.h"
#include "runtime/core/values/resource.h"
#include "runtime/core/values/string.h"

namespace howdah::runtime {

size_t longestTraceString = 15;

namespace {

void appendEscaped(std::string& text, unsigned char byte) {
    constexpr std::string_view special = "\n\r\t\f\v\\\x1b";
    constexpr std::string_view letters = "nrtfv\\e";
    constexpr std::string_view digits = "0123456789ABCDEF";
    if (const size_t at = special.find(static_cast<char>(byte)); at != std::string_view::npos) {
        text += {'\\', letters[at]};
    } else if (byte < ' ' || byte > '~') {
        text += {'\\', 'x', digits[byte >> 4], digits[byte & 15]};
    } else {
        text += static_cast<char>(byte);
    }
}

std::string describeString(std::string_view bytes) {
    std::string text = "'";
    for (const char byte : bytes.substr(0, longestTraceString)) {
        appendEscaped(text, static_cast<unsigned char>(byte));
    }
    return text + (bytes.size() > longestTraceString ? "...'" : "'");
}

std::string describeFloat(double real) {
    const std::string text = formatFloat(real, floatPrecision);
    return text.find_first_of(".EN") == std::string::npos ? text + ".0" : text;
}

std::string describeTracedArgument(Value value) {
    if (std::optional<std::string> text = describeScalar(value)) {
        return std::move(*text);
    }
    if (value.tag == Tag::Resource) {
        return joined("Resource id #", resourceId(resourceOf(value)));
    }
    return value.tag == Tag::Array ? "Array"
                                   : joined("Object(", value.object->type->displayName(), ')');
}

/// Undefined if it is missing.
Value fieldOf(const Array* entry, std::string_view key) {
    const Value* field = arrayFindExact(entry, key);
    return field != nullptr ? dereference(*field) : undefinedValue();
}

std::string describeCallSite(const Array* entry) {
    const Value file = fieldOf(entry, "file");
    if (file.tag == Tag::Undefined) {
        return "[internal function]: ";
    }
    if (file.tag != Tag::String) {
        warn("File name is not a string");
        return "[unknown file]: ";
    }
    const Value line = fieldOf(entry, "line");
    std::string text = joined(file.string, '(', line.tag == Tag::Int ? line.integer : 0, "): ");
    if (line.tag != Tag::Int && line.tag != Tag::Undefined) {
        warn("Line is not an int");
    }
    return text;
}

std::string describeCallee(const Array* entry) {
    std::string text;
    for (const std::string_view key : {"class", "type", "function"}) {
        const Value part = fieldOf(entry, key);
        if (part.tag == Tag::String) {
            text += bytesOf(part.string);
        } else if (part.tag != Tag::Undefined) {
            warn("Value for ", key, " is not a string");
            text += "[unknown]";
        }
    }
    return text;
}

std::string describeTracedArguments(const Array* entry) {
    const Value arguments = fieldOf(entry, "args");
    std::string text;
    if (arguments.tag == Tag::Array) {
        for (const auto [key, value] : entriesOf(arguments.array)) {
            text += text.empty() ? "" : ", ";
            text += key.isString() ? joined(key.string, ": ") : "";
            text += describeTracedArgument(dereference(value));
        }
    } else if (arguments.tag != Tag::Undefined) {
        warn("args element is not an array");
    }
    return joined('(', text, ')');
}

} // namespace

std::optional<std::string> describeScalar(Value value) {
    switch (value.tag) {
    case Tag::Undefined:
    case Tag::Null:
        return "NULL";
    case Tag::Bool:
        return value.integer != 0 ? "true" : "false";
    case Tag::Int:
        return std::to_string(value.integer);
    case Tag::Float:
        return describeFloat(value.real);
    case Tag::String:
        return describeString(view(value.string));
    default:
        break;
    }
    if (value.tag == Tag::Object && value.object->type->isEnum()) {
        return joined(value.object->type->displayName(), "::", enumCaseName(value.object));
    }
    return std::nullopt;
}

std::string describeTrace(const Array* trace, bool withMain) {
    std::string text;
    int64_t number = 0;
    for (const auto [key, value] : entriesOf(trace)) {
        const ValueHandle entry = share(dereference(value));
        if (entry.tag() != Tag::Array) {
            warn("Expected array for frame ", key.integer);
            continue;
        }
        text += joined('#', number++, ' ', describeCallSite(entry->array));
        text += describeCallee(entry->array);
        text += describeTracedArguments(entry->array) + '\n';
    }
    return withMain ? joined(text, '#', number, " {main}") : text;
}

} // namespace howdah::runtime
