// Percent-encoding and query strings.
#include "runtime/core/memory/heap.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/objects/types.h"
#include "runtime/library/encoding/hex.h"
#include "runtime/library/strings/pieces.h"

#include <string>

namespace howdah::runtime {
namespace {

constexpr int64_t rfc3986 = 2;
constexpr size_t deepestQueryName = 64;

/// The raw form is that of RFC 3986; the other writes a space as a plus.
StringHandle percentEncode(std::string_view bytes, bool isRaw) {
    StringBuilder text(bytes.size());
    for (const char byte : bytes) {
        if (ascii::isAlphanumeric(byte) || byte == '-' || byte == '_' || byte == '.' ||
            (isRaw && byte == '~')) {
            text.append(byte);
        } else if (byte == ' ' && !isRaw) {
            text.append('+');
        } else {
            text.append('%');
            appendHex(text, byte, ascii::upperDigits);
        }
    }
    return adopt(text.take());
}

StringHandle percentDecode(std::string_view text, bool isRaw) {
    StringBuilder bytes(text.size());
    for (size_t at = 0; at < text.size(); ++at) {
        if (const auto byte = text[at] == '%' ? hexPairAt(text, at + 1) : std::nullopt) {
            bytes.append(*byte);
            at += 2;
        } else {
            bytes.append(text[at] == '+' && !isRaw ? ' ' : text[at]);
        }
    }
    return adopt(bytes.take());
}

struct QueryWriter {
    std::string_view numericPrefix;
    std::string_view separator;
    bool isRaw;
    StringBuilder text;

    void writeMembers(Value container, const std::string& parent) {
        checkStack();
        const RecursionGuard guard(container.block);
        if (guard.isRecursive()) {
            return;
        }
        const ArrayHandle members =
            container.tag == Tag::Array
                ? share(container.array)
                : adopt(visiblePropertiesOf(container.object, callingScope()));
        for (const auto [key, value] : entriesOf(members.get())) {
            const StringHandle name = percentEncode(view(textOf(key.value())), isRaw);
            write(dereference(value), parent.empty()
                                          ? joined(key.isString() ? "" : numericPrefix, name)
                                          : joined(parent, "%5B", name, "%5D"));
        }
    }

    void write(Value value, const std::string& name) {
        if (value.tag == Tag::Object && value.object->type->isEnum()) {
            if (isNull(enumCaseValue(value.object))) {
                throwValueError("Unbacked enum ", typeName(value),
                                " cannot be converted to a string");
            }
            write(enumCaseValue(value.object), name);
        } else if (value.tag == Tag::Array || value.tag == Tag::Object) {
            writeMembers(value, name);
        } else if (!isNull(value) && value.tag != Tag::Resource) {
            const StringHandle shown =
                textOf(value.tag == Tag::Bool ? intValue(value.integer) : value);
            text.append(joined(text.empty() ? "" : separator, name, '=',
                               percentEncode(view(shown), isRaw)));
        }
    }
};

Value& queryElement(Array* array, std::string_view key) {
    if (key.empty()) {
        return *arrayAppend(array, nullValue());
    }
    return *arraySlot(array, Key::ofString(adopt(newString(key)).get()));
}

/// Stores under a name such as `a[b][]`.
void storeQueryValue(Array* variables, std::string_view name, StringHandle value) {
    name.remove_prefix(ascii::skip(name, 0, ByteSet(" ")));
    const size_t bracket = name.find('[');
    std::string variable(name.substr(0, name.find(']', bracket) != notFound ? bracket : notFound));
    if (variable.empty() || bracket == 0) {
        return;
    }
    std::ranges::replace_if(variable, ByteSet(" .["), '_');
    Value* slot = &queryElement(variables, variable);
    name.remove_prefix(variable.size());
    for (size_t depth = 0; name.starts_with('[') && name.find(']') != notFound; ++depth) {
        if (depth == deepestQueryName) {
            arrayRemove(variables, Key::ofString(adopt(newString(variable)).get()));
            return;
        }
        if (slot->tag != Tag::Array) {
            replace(*slot, arrayValue(newList()));
        }
        const std::string_view key = name.substr(1, name.find(']') - 1);
        slot = &queryElement(slot->array, key == " " ? "" : key);
        name.remove_prefix(key.size() + 2);
    }
    replace(*slot, value.takeValue());
}

} // namespace

HOWDAH_CONSTANT(PHP_QUERY_RFC1738, "1")
HOWDAH_CONSTANT(PHP_QUERY_RFC3986, "2")

HOWDAH_FUNCTION(urlencode, "pure (string $string): string") {
    return percentEncode(arguments.text(0), false);
}

HOWDAH_FUNCTION(rawurlencode, "pure (string $string): string") {
    return percentEncode(arguments.text(0), true);
}

HOWDAH_FUNCTION(urldecode, "pure (string $string): string") {
    return percentDecode(arguments.text(0), false);
}

HOWDAH_FUNCTION(rawurldecode, "pure (string $string): string") {
    return percentDecode(arguments.text(0), true);
}

HOWDAH_FUNCTION(http_build_query, R"((object|array $data, string $numeric_prefix = "",
    ?string $arg_separator = null, int $encoding_type = 1): string)") {
    if (arguments.is(0, Tag::Object) && arguments.object(0)->type->isEnum()) {
        arguments.failType(0, "must not be an enum, ", describeValue(arguments[0]), " given");
    }
    QueryWriter writer{arguments.text(1), arguments.isNull(2) ? "&" : arguments.text(2),
                       arguments.integer(3) == rfc3986};
    writer.writeMembers(arguments[0], "");
    return writer.text.take();
}

HOWDAH_FUNCTION(parse_str, "(string $string, &$result): void") {
    ArrayHandle variables = adopt(newList());
    for (std::string_view rest = bytesOf(arguments.string(0)); !rest.empty();) {
        const std::string_view pair = rest.substr(0, rest.find('&'));
        const std::string_view name = pair.substr(0, pair.find('='));
        storeQueryValue(variables.get(), bytesOf(percentDecode(name, false).get()),
                        percentDecode(pair.substr(std::min(name.size() + 1, pair.size())), false));
        rest.remove_prefix(std::min(pair.size() + 1, rest.size()));
    }
    arguments.assign(1, variables.takeValue());
    return {};
}

} // namespace howdah::runtime
