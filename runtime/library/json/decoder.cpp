// Reads JSON.
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/operators/ascii.h"
#include "runtime/library/encoding/utf8.h"
#include "runtime/library/json/json.h"
#include "runtime/library/strings/pieces.h"

#include <charconv>

namespace howdah::runtime {
namespace {

struct JsonFailure {
    JsonError error;
};

constexpr auto standsForItself = [](char byte) {
    return static_cast<signed char>(byte) >= ' ' && byte != '"' && byte != '\\';
};

/// Room for this many members comes in one allocation with the array.
constexpr size_t usualMemberCount = 8;

class JsonDecoder {
public:
    JsonDecoder(std::string_view text, int64_t flags, int64_t maximumDepth)
        : text(text), flags(flags), depthLeft(maximumDepth) {}

    ValueHandle readDocument() {
        ValueHandle value = readValue();
        nextToken();
        if (at < text.size()) {
            failAtToken();
        }
        return value;
    }

private:
    bool has(int64_t flag) const { return (flags & flag) != 0; }
    char next() const { return ascii::at(text, at); }

    char nextToken() {
        if (next() > ' ') [[likely]] {
            return next();
        }
        static constexpr ByteSet isBlank(" \t\n\r");
        at = ascii::skip(text, at, isBlank);
        return next();
    }

    bool accept(char byte) {
        const bool matches = nextToken() == byte;
        at += matches ? 1 : 0;
        return matches;
    }

    /// A token that is malformed in itself is reported as such, before its being out of place.
    [[noreturn]] void failAtToken() {
        if (nextToken() == '"') {
            readString();
        } else if (at < text.size() && static_cast<uint8_t>(next()) < ' ') {
            throw JsonFailure{JsonError::ControlCharacter};
        } else if (at < text.size() && readUtf8(text, at).code == invalidCharacter) {
            throw JsonFailure{JsonError::Utf8};
        }
        throw JsonFailure{JsonError::Syntax};
    }

    bool acceptWord(std::string_view word) {
        const bool matches = text.substr(at).starts_with(word);
        at += matches ? word.size() : 0;
        return matches;
    }

    ValueHandle readValue() {
        const char first = nextToken();
        if (first == '"') {
            return readString();
        }
        if (first == '[' || first == '{') {
            return readContainer(first == '[' ? ']' : '}');
        }
        if (ascii::isDigit(ascii::at(text, at + (first == '-' ? 1 : 0)))) {
            return adopt(readNumber());
        }
        if (acceptWord("true") || acceptWord("false")) {
            return adopt(boolValue(first == 't'));
        }
        if (!acceptWord("null")) {
            failAtToken();
        }
        return adopt(nullValue());
    }

    /// Gives Undefined, and reads nothing, for any other number.
    Value readSmallNatural() {
        const size_t end = ascii::skip(text, at, ascii::isDigit);
        const char after = ascii::toLower(ascii::at(text, end));
        if (end == at || end - at > 18 || next() == '0' || after == '.' || after == 'e') {
            return undefinedValue();
        }
        int64_t number = 0;
        for (; at < end; ++at) {
            number = 10 * number + (text[at] - '0');
        }
        return intValue(number);
    }

    Value readNumber() {
        if (const Value natural = readSmallNatural(); natural.tag == Tag::Int) {
            return natural;
        }
        const NumericPrefix prefix = parseNumericPrefix(text.substr(at));
        const std::string_view numeral = text.substr(at, prefix.length);
        const std::string_view digits = numeral.substr(numeral.starts_with('-') ? 1 : 0);
        const size_t point = digits.find('.');
        if ((digits.starts_with('0') && ascii::isDigit(ascii::at(digits, 1))) ||
            (point != notFound && !ascii::isDigit(ascii::at(digits, point + 1)))) {
            throw JsonFailure{JsonError::Syntax};
        }
        at += prefix.length;
        if (prefix.overflowed && has(json_flag::bigIntAsString)) {
            return newStringValue(numeral);
        }
        return prefix.number;
    }

    char32_t readUnit() {
        const std::string_view digits = text.substr(at, 4);
        uint16_t unit = 0;
        if (std::from_chars(digits.begin(), digits.end(), unit, 16).ptr - digits.begin() != 4) {
            throw JsonFailure{JsonError::Syntax};
        }
        at += 4;
        return unit;
    }

    char32_t readEscape() {
        const char letter = ascii::at(text, at + 1);
        at += 2;
        if (const size_t escape = jsonEscapeLetters.find(letter); escape != notFound) {
            return jsonEscapedBytes[escape];
        }
        if (letter != 'u') {
            throw JsonFailure{JsonError::Syntax};
        }
        const char32_t high = readUnit();
        if (!isSurrogate(high)) {
            return high;
        }
        if (high < 0xdc00 && text.substr(at).starts_with("\\u")) {
            at += 2;
            if (const char32_t low = readUnit(); low >= 0xdc00 && isSurrogate(low)) {
                return 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
            }
        }
        throw JsonFailure{JsonError::Utf16};
    }

    void readSpecial(StringBuilder& bytes) {
        if (next() == '\\') {
            return appendUtf8(bytes, readEscape());
        }
        if (static_cast<uint8_t>(next()) < ' ') {
            throw JsonFailure{JsonError::ControlCharacter};
        }
        const auto [code, length] = readUtf8(text, at);
        at += code != invalidCharacter ? length : 1;
        if (code != invalidCharacter || has(json_flag::substituteInvalid)) {
            appendUtf8(bytes, code != invalidCharacter ? code : 0xfffd);
        } else if (!has(json_flag::ignoreInvalid)) {
            throw JsonFailure{JsonError::Utf8};
        }
    }

    StringHandle readString() {
        StringBuilder bytes;
        for (++at;; readSpecial(bytes)) {
            const size_t start = std::exchange(at, ascii::skip(text, at, standsForItself));
            const std::string_view plain = text.substr(start, at - start);
            if (next() == '"' && bytes.empty()) {
                ++at;
                return adopt(newString(plain));
            }
            bytes.append(plain);
            if (next() == '"') {
                ++at;
                return adopt(bytes.take());
            }
        }
    }

    /// Records repeat their keys, which then share one string and its hash.
    StringHandle readKey() {
        const size_t end = ascii::skip(text, at + 1, standsForItself);
        const std::string_view key = text.substr(at + 1, end - at - 1);
        if (ascii::at(text, end) != '"' || key.empty()) {
            return readString();
        }
        at = end + 1;
        const size_t mixed =
            key.size() + 5 * static_cast<size_t>(key.front()) + 3 * static_cast<size_t>(key.back());
        StringHandle& recent = recentKeys[mixed % recentKeys.size()];
        if (!recent || view(recent) != key) {
            recent = adopt(newString(key));
        }
        return recent;
    }

    bool acceptEnd(char closing) {
        if (nextToken() == (closing == ']' ? '}' : ']')) {
            throw JsonFailure{JsonError::StateMismatch};
        }
        return accept(closing);
    }

    /// As in PHP, an object gets its id only once its first value has been read.
    void readMember(ValueHandle& container) {
        if (nextToken() != '"') {
            failAtToken();
        }
        const StringHandle name = readKey();
        if (!accept(':')) {
            failAtToken();
        }
        ValueHandle value = readValue();
        if (container.tag() == Tag::Array) {
            return arraySet(container->array, Key::ofString(name.get()), value.take());
        }
        if (view(name).starts_with('\0')) {
            throw JsonFailure{JsonError::PropertyName};
        }
        if (container.tag() == Tag::Undefined) {
            container = adopt(newStdClass(newHash(usualMemberCount)));
        }
        arraySet(writableDynamicProperties(container->object), Key::exact(name.get()),
                 value.take());
    }

    ValueHandle readContainer(char closing) {
        checkStack();
        if (--depthLeft == 0) {
            throw JsonFailure{JsonError::Depth};
        }
        ++at;
        const bool isArray = closing == ']' || has(json_flag::objectAsArray);
        const size_t members = closing == '}' && nextToken() == '"' ? usualMemberCount : 0;
        ValueHandle container = isArray ? ValueHandle(adopt(newHash(members))) : ValueHandle();
        for (bool isFirst = true; !acceptEnd(closing); isFirst = false) {
            if (!isFirst && !accept(',')) {
                failAtToken();
            }
            if (closing == ']') {
                arrayAppend(container->array, readValue().take());
            } else {
                readMember(container);
            }
        }
        ++depthLeft;
        return container.tag() != Tag::Undefined ? std::move(container) : adopt(newStdClass());
    }

    std::string_view text;
    int64_t flags;
    int64_t depthLeft;
    size_t at = 0;
    std::array<StringHandle, 64> recentKeys;
};

} // namespace

JsonError decodeJson(std::string_view text, int64_t flags, int64_t maximumDepth,
                     ValueHandle& value) {
    try {
        value = JsonDecoder(text, flags, maximumDepth).readDocument();
        return JsonError::None;
    } catch (const JsonFailure& failure) {
        value = adopt(nullValue());
        return failure.error;
    }
}

} // namespace howdah::runtime
