// An array key: an int, or a borrowed string.
#pragma once

#include "runtime/abi/layout.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace howdah::runtime {

/// The int that `text` spells in canonical decimal form ("12", "-3", but not "012" or "-0").
std::optional<int64_t> parseIntegerKey(std::string_view text);

/// A cheap test that rules out most strings before `parseIntegerKey`.
inline bool mayBeIntegerKey(const abi::String* string) {
    const auto mayOccur = [](char byte) {
        return byte <= '9' && (byte >= '0' || byte == '-');
    };
    const char* bytes = reinterpret_cast<const char*>(string + 1);
    return mayOccur(bytes[0]) && mayOccur(bytes[string->length / 2]);
}

struct Key {
    abi::String* string = nullptr; ///< Null for an int key.
    int64_t integer = 0;

    static Key ofInt(int64_t integer) { return {nullptr, integer}; }

    /// PHP's rule for arrays: "12" is the int 12.
    static Key ofString(abi::String* string) {
        if (mayBeIntegerKey(string)) {
            const char* bytes = reinterpret_cast<const char*>(string + 1);
            if (const auto integer = parseIntegerKey({bytes, string->length})) {
                return ofInt(*integer);
            }
        }
        return exact(string);
    }

    /// The string as it is, for tables of properties and variables and for keys known not to be
    /// numeric.
    static Key exact(abi::String* string) { return {string, 0}; }

    bool isString() const { return string != nullptr; }

    /// The key as a borrowed int or string value.
    abi::Value value() const {
        if (isString()) {
            return {{.string = string}, abi::Tag::String};
        }
        return {{.integer = integer}, abi::Tag::Int};
    }
};

/// What a key is wanted for, which decides the wording of the TypeError for an illegal one.
enum class KeyUse : uint8_t { Access, Isset, Unset };

/// Converts any value but a Reference as `$array[$value]` does. It can warn, which runs user code,
/// and it throws for an array or object.
Key toKey(abi::Value value, KeyUse use = KeyUse::Access);

/// Reports `Undefined array key ...`.
void warnUndefinedKey(Key key);

} // namespace howdah::runtime
