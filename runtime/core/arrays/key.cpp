// Converts values to array keys, with PHP's diagnostics.
#include "runtime/core/arrays/key.h"

#include "runtime/core/arrays/offsets.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/resource.h"
#include "runtime/core/values/string.h"

#include <limits>

namespace howdah::runtime {

std::optional<int64_t> parseIntegerKey(std::string_view text) {
    const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
    if (digits.empty() || (digits.front() == '0' && text.size() > 1)) {
        return std::nullopt;
    }
    if (digits.size() > std::numeric_limits<int64_t>::digits10 + 1) {
        return std::nullopt;
    }
    uint64_t magnitude = 0;
    for (const char digit : digits) {
        if (digit < '0' || digit > '9') {
            return std::nullopt;
        }
        magnitude = magnitude * 10 + (digit - '0');
    }
    const bool isNegative = digits.size() != text.size();
    if (magnitude - (isNegative ? 1 : 0) > INT64_MAX) {
        return std::nullopt;
    }
    return static_cast<int64_t>(isNegative ? 0 - magnitude : magnitude);
}

void throwIllegalOffset(Value offset, std::string_view container, KeyUse use) {
    const std::string_view type = typeName(offset);
    if (use == KeyUse::Isset) {
        throwTypeError("Cannot access offset of type ", type, " in isset or empty");
    }
    throwTypeError(use == KeyUse::Unset ? "Cannot unset" : "Cannot access", " offset of type ",
                   type, " on ", container);
}

Key toKey(Value value, KeyUse use) {
    switch (value.tag) {
    case Tag::Int:
    case Tag::Bool:
        return Key::ofInt(value.integer);
    case Tag::String:
        return Key::ofString(value.string);
    case Tag::Undefined:
    case Tag::Null:
        if (use != KeyUse::Unset) {
            deprecate("Using null as an array offset is deprecated, use an empty string instead");
        }
        return Key::exact(emptyString());
    case Tag::Float:
        return Key::ofInt(narrowFloatToInt(value.real));
    case Tag::Resource: {
        const int64_t id = resourceId(resourceOf(value));
        warn("Resource ID#", id, " used as offset, casting to integer (", id, ")");
        return Key::ofInt(id);
    }
    default:
        throwIllegalOffset(value, "array", use);
    }
}

void warnUndefinedKey(Key key) {
    if (key.isString()) {
        const std::string_view text = view(key.string);
        warn("Undefined array key \"", text.substr(0, text.find('\0')), "\"");
    } else {
        warn("Undefined array key ", key.integer);
    }
}

} // namespace howdah::runtime
