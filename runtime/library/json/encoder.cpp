// Writes values as JSON.
#include "runtime/core/arrays/held_walk.h"
#include "runtime/core/calls/call.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/operators/ascii.h"
#include "runtime/core/operators/copy_bytes.h"
#include "runtime/core/process/lasting.h"
#include "runtime/core/process/program.h"
#include "runtime/library/encoding/utf8.h"
#include "runtime/library/json/json.h"
#include "runtime/library/strings/pieces.h"
#include "runtime/library/variables/dump.h"

#include <cmath>

namespace howdah::runtime {
namespace {

/// It spans calls, so that `jsonSerialize` cannot encode `$this` without end.
constinit Lasting<ObjectPath> objectsBeingEncoded;

constexpr auto plainInJson = [] {
    constexpr ByteSet special("\"\\/<>&'");
    std::array<bool, 256> table{};
    for (char byte = ' '; byte < '\x7f'; ++byte) {
        table[byte] = !special(byte);
    }
    table['\x7f'] = true;
    return table;
}();

constexpr auto isPlainInJson = [](char byte) {
    return plainInJson[static_cast<uint8_t>(byte)];
};

class JsonEncoder {
public:
    JsonEncoder(StringBuilder& text, int64_t flags, int64_t maximumDepth)
        : text(text), flags(flags), maximumDepth(maximumDepth) {}

    JsonError error() const { return lastError; }

    void write(Value value) {
        value = dereference(value);
        switch (value.tag) {
        case Tag::Bool:
            return text.append(value.integer != 0 ? "true" : "false");
        case Tag::Int:
            return text.appendInt(value.integer);
        case Tag::Float:
            return writeFloat(value.real);
        case Tag::String:
            return writeStringOrNumber(view(value.string));
        case Tag::Array:
            return writeArray(share(value.array));
        case Tag::Object:
            return writeObject(value.object);
        case Tag::Resource:
            return fail(JsonError::UnsupportedType, "null");
        default:
            return text.append("null");
        }
    }

private:
    bool has(int64_t flag) const { return (flags & flag) != 0; }

    void fail(JsonError error, std::string_view substitute) {
        lastError = error;
        text.append(substitute);
    }

    void writeFloat(double real) {
        if (!std::isfinite(real)) {
            return fail(JsonError::NotFinite, "0");
        }
        text.append(ascii::lowered(has(json_flag::preserveZeroFraction)
                                       ? exportFloat(real)
                                       : formatFloat(real, serializePrecision)));
    }

    void writeStringOrNumber(std::string_view bytes) {
        const Value number = has(json_flag::numericCheck) ? parseNumeric(bytes) : undefinedValue();
        if (number.tag != Tag::Undefined && std::isfinite(realOf(number))) {
            write(number);
        } else {
            writeString(bytes, "null");
        }
    }

    void writeUnit(char32_t unit, std::string_view digits = ascii::lowerDigits) {
        text.append("\\u");
        for (int shift = 12; shift >= 0; shift -= 4) {
            text.append(digits[unit >> shift & 15]);
        }
    }

    void writeSpecialByte(char byte) {
        const bool asHex = ((byte == '<' || byte == '>') && has(json_flag::hexTag)) ||
                           (byte == '&' && has(json_flag::hexAmpersand)) ||
                           (byte == '\'' && has(json_flag::hexApostrophe)) ||
                           (byte == '"' && has(json_flag::hexQuote));
        const size_t escape = jsonEscapedBytes.find(byte);
        if (asHex) {
            writeUnit(byte, ascii::upperDigits);
        } else if (escape != notFound && (byte != '/' || !has(json_flag::unescapedSlashes))) {
            text.append('\\');
            text.append(jsonEscapeLetters[escape]);
        } else if (byte < ' ') {
            writeUnit(byte);
        } else {
            text.append(byte);
        }
    }

    void writeCharacter(char32_t code) {
        const bool endsLine = code == 0x2028 || code == 0x2029;
        if (code < 0x80) {
            writeSpecialByte(static_cast<char>(code));
        } else if (has(json_flag::unescapedUnicode) &&
                   (!endsLine || has(json_flag::unescapedLineTerminators))) {
            appendUtf8(text, code);
        } else if (code < 0x10000) {
            writeUnit(code);
        } else {
            writeUnit(0xd800 | (code - 0x10000) >> 10);
            writeUnit(0xdc00 | (code & 0x3ff));
        }
    }

    void writeString(std::string_view bytes, std::string_view substitute) {
        if (ascii::skip(bytes, 0, isPlainInJson) == bytes.size()) {
            char* quoted = text.extend(bytes.size() + 2);
            *quoted = '"';
            *copyBytes(quoted + 1, bytes) = '"';
            return;
        }
        const size_t start = text.size();
        text.append('"');
        for (size_t at = 0; at < bytes.size();) {
            const size_t plainStart = std::exchange(at, ascii::skip(bytes, at, isPlainInJson));
            text.append(bytes.substr(plainStart, at - plainStart));
            if (at == bytes.size()) {
                break;
            }
            const auto [code, length] = readUtf8(bytes, at);
            at += length;
            if (code != invalidCharacter) {
                writeCharacter(code);
            } else if (!has(json_flag::ignoreInvalid | json_flag::substituteInvalid)) {
                text.truncate(start);
                return fail(JsonError::Utf8, substitute);
            } else if (!has(json_flag::ignoreInvalid)) {
                writeCharacter(0xfffd);
            }
        }
        text.append('"');
    }

    void breakLine() {
        if (has(json_flag::prettyPrint)) {
            text.append('\n');
            text.append(static_cast<size_t>(depth) * 4, ' ');
        }
    }

    bool hasGivenUp() const {
        return lastError != JsonError::None && !has(json_flag::partialOutput);
    }

    void writeKey(Key key) {
        if (key.isString()) {
            writeString(view(key.string), "\"\"");
        } else {
            writeString(view(textOf(key.value())), "");
        }
        text.append(':');
        if (has(json_flag::prettyPrint)) {
            text.append(' ');
        }
    }

    void writeEntries(const Array* entries, bool asList, bool ofObject) {
        checkStack();
        text.append(asList ? '[' : '{');
        ++depth;
        bool isEmpty = true;
        for (const auto [key, value] : HeldEntries(entries)) {
            if (ofObject && key.isString() && view(key.string).starts_with('\0')) {
                continue;
            }
            if (!std::exchange(isEmpty, false)) {
                text.append(',');
            }
            breakLine();
            if (!asList) {
                writeKey(key);
            }
            write(value);
            if (hasGivenUp()) {
                return;
            }
        }
        if (depth-- > maximumDepth) {
            lastError = JsonError::Depth;
        }
        if (!isEmpty) {
            breakLine();
        }
        text.append(asList ? ']' : '}');
    }

    void writeArray(const ArrayHandle& array) {
        const RecursionGuard guard(&array->header);
        if (guard.isRecursive()) {
            return fail(JsonError::Recursion, "null");
        }
        writeEntries(array.get(), !has(json_flag::forceObject) && arrayIsList(array.get()), false);
    }

    void writeObject(Object* object) {
        static const Class* serializable = builtinClass("JsonSerializable");
        checkStack();
        const ObjectVisit visit(*objectsBeingEncoded, object);
        if (visit.isRecursive()) {
            return fail(JsonError::Recursion, "null");
        }
        if (instanceOf(object, serializable)) {
            const ValueHandle data = adopt(callMethod(object, "jsonSerialize"));
            if (data.tag() != Tag::Object || data->object != object) {
                return write(data.get());
            }
        } else if (object->type->isEnum()) {
            const Value backing = enumCaseValue(object);
            return isNull(backing) ? fail(JsonError::NonBackedEnum, "0") : write(backing);
        }
        const Class* type = object->type;
        const bool hasOnlyDynamic = object->dynamicProperties != nullptr && type->slotCount == 0 &&
                                    !type->hasPropertyHooks && type->native.properties == nullptr;
        const ArrayHandle properties = hasOnlyDynamic
                                           ? share(object->dynamicProperties)
                                           : adopt(propertiesOf(object, PropertyPurpose::Json));
        writeEntries(properties.get(), false, true);
    }

    StringBuilder& text;
    int64_t flags;
    int64_t maximumDepth;
    int64_t depth = 0;
    JsonError lastError = JsonError::None;
};

} // namespace

JsonError encodeJson(StringBuilder& text, Value value, int64_t flags, int64_t maximumDepth) {
    JsonEncoder encoder(text, flags, maximumDepth);
    encoder.write(value);
    return encoder.error();
}

} // namespace howdah::runtime
