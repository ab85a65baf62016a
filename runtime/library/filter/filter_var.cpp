// `filter_var`, its options, and the filters that sanitize text.
#include "runtime/core/calls/callable.h"
#include "runtime/core/objects/types.h"
#include "runtime/library/builtin_calls.h"
#include "runtime/library/encoding/hex.h"
#include "runtime/library/filter/filters.h"
#include "runtime/library/strings/pieces.h"

namespace howdah::runtime {

extern "C" abi::BuiltinFunction hw_builtin_addslashes, hw_builtin_htmlentities,
    hw_builtin_preg_match, hw_builtin_strip_tags;

namespace {

constexpr int64_t stripsLow = 4;
constexpr int64_t stripsHigh = 8;
constexpr int64_t encodesLow = 16;
constexpr int64_t encodesHigh = 32;
constexpr int64_t encodesAmpersands = 64;
constexpr int64_t keepsQuotes = 128;
constexpr int64_t emptyIsNull = 256;
constexpr int64_t stripsBackticks = 512;
constexpr int64_t needsArray = 1 << 24;
constexpr int64_t needsScalar = 1 << 25;
constexpr int64_t forcesArray = 1 << 26;
constexpr int64_t failsWithNull = 1 << 27;
constexpr int64_t failsByThrowing = 1 << 28;
constexpr int64_t defaultFilter = 516;
constexpr int64_t callbackFilter = 1024;

bool isHighByte(char byte) {
    return static_cast<uint8_t>(byte) >= 127;
}

bool isLowByte(char byte) {
    return static_cast<uint8_t>(byte) < ' ';
}

std::string strippedText(const FilterInput& input) {
    std::string text(input.text);
    std::erase_if(text, [&](char byte) {
        return (isLowByte(byte) && input.has(stripsLow)) ||
               (isHighByte(byte) && input.has(stripsHigh)) ||
               (byte == '`' && input.has(stripsBackticks));
    });
    return text;
}

/// Strips and encodes as the flags say, and encodes `special` too.
StringHandle withCharacterReferences(const FilterInput& input, std::string_view special) {
    StringBuilder text;
    for (const char byte : strippedText(input)) {
        if (special.find(byte) != notFound || (byte == '&' && input.has(encodesAmpersands)) ||
            (isLowByte(byte) && input.has(encodesLow)) ||
            (isHighByte(byte) && input.has(encodesHigh))) {
            text.append(joined("&#", int{static_cast<uint8_t>(byte)}, ';'));
        } else {
            text.append(byte);
        }
    }
    return adopt(text.take());
}

Value sanitizeRaw(const FilterInput& input) {
    return input.text.empty() && input.has(emptyIsNull)
               ? nullValue()
               : withCharacterReferences(input, "").takeValue();
}

Value sanitizeString(const FilterInput& input) {
    const StringHandle text = withCharacterReferences(input, input.has(keepsQuotes) ? "" : "'\"");
    ValueHandle bare = callBuiltin(hw_builtin_strip_tags, {text.value()});
    return bare->string->length == 0 && input.has(emptyIsNull) ? nullValue() : bare.take();
}

Value sanitizeSpecialCharacters(const FilterInput& input) {
    return withCharacterReferences({input.text, input.flags | encodesLow}, "'\"<>&").takeValue();
}

Value sanitizeAllSpecialCharacters(const FilterInput& input) {
    const Value quotes = intValue(input.has(keepsQuotes) ? 0 : 3);
    return callBuiltin(hw_builtin_htmlentities, {adopt(newString(input.text)).value(), quotes,
                                                 nullValue(), boolValue(false)})
        .take();
}

Value sanitizeWithSlashes(const FilterInput& input) {
    return callBuiltin(hw_builtin_addslashes, {adopt(newString(input.text)).value()}).take();
}

Value sanitizeByEncoding(const FilterInput& input) {
    StringBuilder text;
    for (const char byte : strippedText(input)) {
        if (ascii::isAlphanumeric(byte) || ByteSet("-._")(byte)) {
            text.append(byte);
        } else {
            text.append('%');
            appendHex(text, byte, ascii::upperDigits);
        }
    }
    return text.takeValue();
}

Value keepingOnly(const FilterInput& input, bool (*isKept)(char), std::string_view others) {
    std::string text(input.text);
    std::erase_if(text, [&](char byte) { return !isKept(byte) && others.find(byte) == notFound; });
    return newStringValue(text);
}

Value sanitizeEmailAddress(const FilterInput& input) {
    return keepingOnly(input, ascii::isAlphanumeric, "!#$%&'*+-=?^_`{|}~@.[]");
}

Value sanitizeUrl(const FilterInput& input) {
    return keepingOnly(input, ascii::isAlphanumeric, urlPunctuation);
}

Value sanitizeInt(const FilterInput& input) {
    return keepingOnly(input, ascii::isDigit, "+-");
}

Value sanitizeFloat(const FilterInput& input) {
    return keepingOnly(input, ascii::isDigit,
                       joined("+-", input.has(1 << 12) ? "." : "", input.has(1 << 13) ? "," : "",
                              input.has(1 << 14) ? "eE" : ""));
}

bool matchesRegex(const FilterInput& input) {
    const Value regex = input.option("regexp");
    if (regex.tag != Tag::String) {
        throwValueError(runningBuiltin().functionName(), "(): \"regexp\" option is missing");
    }
    return toBool(
        callBuiltin(hw_builtin_preg_match, {regex, adopt(newString(input.text)).value()}).get());
}

template <bool (*isValid)(const FilterInput&)>
Value textIf(const FilterInput& input) {
    return isValid(input) ? newStringValue(input.text) : undefinedValue();
}

struct Filter {
    std::string_view name;
    int64_t id;
    Value (*apply)(const FilterInput&); ///< Null for the callback.
};

constexpr auto filters = std::to_array<Filter>({
    {"int", 257, validateInt},
    {"boolean", 258, validateBool},
    {"float", 259, validateFloat},
    {"validate_regexp", 272, textIf<matchesRegex>},
    {"validate_domain", 277, textIf<isDomain>},
    {"validate_url", 273, textIf<isUrl>},
    {"validate_email", 274, textIf<isEmailAddress>},
    {"validate_ip", 275, textIf<isIpAddress>},
    {"validate_mac", 276, textIf<isMacAddress>},
    {"string", 513, sanitizeString},
    {"stripped", 513, sanitizeString},
    {"encoded", 514, sanitizeByEncoding},
    {"special_chars", 515, sanitizeSpecialCharacters},
    {"full_special_chars", 522, sanitizeAllSpecialCharacters},
    {"unsafe_raw", defaultFilter, sanitizeRaw},
    {"email", 517, sanitizeEmailAddress},
    {"url", 518, sanitizeUrl},
    {"number_int", 519, sanitizeInt},
    {"number_float", 520, sanitizeFloat},
    {"add_slashes", 523, sanitizeWithSlashes},
    {"callback", callbackFilter, nullptr},
});

Value entryOrUndefined(Value array, std::string_view name) {
    const Value* value = array.tag == Tag::Array ? arrayFind(array.array, name) : nullptr;
    return value != nullptr ? dereference(*value) : undefinedValue();
}

/// A filter with its flags and options, which it borrows.
class FilterRequest {
public:
    /// `settings` is flags, or an array that may name another filter.
    FilterRequest(int64_t id, Value settings) : options(entryOrUndefined(settings, "options")) {
        const Value other = entryOrUndefined(settings, "filter");
        id = other.tag != Tag::Undefined ? toInt(other) : id;
        filter = std::ranges::find(filters, id, &Filter::id);
        filter = filter != filters.end() ? filter
                                         : std::ranges::find(filters, defaultFilter, &Filter::id);
        flags = toInt(settings.tag == Tag::Array ? entryOrUndefined(settings, "flags") : settings);
        flags |= has(needsArray | forcesArray) || id == callbackFilter ? 0 : needsScalar;
    }

    ValueHandle apply(Value value) const {
        const bool isArray = value.tag == Tag::Array;
        if (has(isArray ? needsScalar : needsArray)) {
            return fail(isArray ? "not a scalar value (got an array)"
                                : joined("not an array (got ", describeValue(value), ')'));
        }
        ValueHandle filtered = applyToEach(value);
        if (isArray || !has(forcesArray)) {
            return filtered;
        }
        return adopt(newListOf(std::array{filtered.take()}));
    }

private:
    bool has(int64_t flag) const { return (flags & flag) != 0; }

    ValueHandle fail(std::string_view reason) const {
        if (has(failsByThrowing)) {
            throwNew("Filter\\FilterFailedException", "filter validation failed: ", reason);
        }
        return adopt(has(failsWithNull) ? nullValue() : boolValue(false));
    }

    ValueHandle applyToEach(Value value) const {
        checkStack();
        if (value.tag == Tag::Array) {
            ArrayHandle filtered = adopt(newList());
            for (const auto [key, element] : entriesOf(value.array)) {
                arraySet(filtered.get(), key, applyToEach(dereference(element)).take());
            }
            return filtered;
        }
        const bool hasText =
            value.tag != Tag::Object || value.object->type->magic.toString != nullptr;
        const ValueHandle result = hasText ? applyToText(textOf(value))
                                           : fail(joined("object of type ", describeValue(value),
                                                         " has no __toString() method"));
        const bool hasFailed = has(failsWithNull)
                                   ? result.tag() == Tag::Null
                                   : result.tag() == Tag::Bool && result->integer == 0;
        const Value fallback = entryOrUndefined(options, "default");
        return hasFailed && fallback.tag != Tag::Undefined ? share(fallback) : result;
    }

    ValueHandle applyToText(const StringHandle& text) const {
        if (filter->apply == nullptr) {
            if (options.tag == Tag::Undefined || !isCallable(options)) {
                throwTypeError(runningBuiltin().functionName(),
                               "(): Option must be a valid callback");
            }
            return adopt(Callable(options)({text.value()}));
        }
        const Value result = filter->apply({view(text), flags, options});
        return result.tag != Tag::Undefined
                   ? adopt(result)
                   : fail(joined("filter ", filter->name, " not satisfied by '", text, '\''));
    }

    const Filter* filter = nullptr;
    int64_t flags = 0;
    Value options;
};

bool isKnownFilter(Arguments arguments, int64_t id) {
    if (std::ranges::find(filters, id, &Filter::id) == filters.end()) {
        arguments.warn("Unknown filter with ID ", id);
        return false;
    }
    return true;
}

} // namespace

Value FilterInput::option(std::string_view name) const {
    return entryOrUndefined(options, name);
}

HOWDAH_FUNCTION(filter_var,
                "(mixed $value, int $filter = FILTER_DEFAULT, array|int $options = 0): mixed") {
    if (!isKnownFilter(arguments, arguments.integer(1))) {
        return false;
    }
    return FilterRequest(arguments.integer(1), arguments[2]).apply(arguments[0]);
}

HOWDAH_FUNCTION(filter_var_array, R"((array $array, array|int $options = FILTER_DEFAULT,
    bool $add_empty = true): array|false|null)") {
    if (arguments.is(1, Tag::Int)) {
        if (!isKnownFilter(arguments, arguments.integer(1))) {
            return false;
        }
        return FilterRequest(arguments.integer(1), intValue(needsArray)).apply(arguments[0]);
    }
    ArrayHandle filtered = adopt(newHash());
    for (const auto [key, entry] : entriesOf(arguments.array(1))) {
        if (!key.isString()) {
            arguments.failType(1, "must contain only string keys");
        }
        const Value rule = dereference(entry);
        const FilterRequest request = rule.tag == Tag::Array
                                          ? FilterRequest(defaultFilter, rule)
                                          : FilterRequest(toInt(rule), intValue(0));
        if (const Value* value = arrayFind(arguments.array(0), key)) {
            arraySet(filtered.get(), key, request.apply(dereference(*value)).take());
        } else if (arguments.boolean(2)) {
            arraySet(filtered.get(), key, nullValue());
        }
    }
    return filtered;
}

HOWDAH_FUNCTION(filter_list, "(): array") {
    ArrayHandle names = adopt(newList());
    for (const Filter& filter : filters) {
        appendText(names, filter.name);
    }
    return names;
}

HOWDAH_FUNCTION(filter_id, "(string $name): int|false") {
    const auto* filter = std::ranges::find(filters, arguments.text(0), &Filter::name);
    return filter != filters.end() ? Result(filter->id) : Result(false);
}

} // namespace howdah::runtime
