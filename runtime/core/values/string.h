// PHP's strings: making, reading, growing and building them. Each result is owned.
#pragma once

#include "runtime/abi/layout.h"
#include "runtime/core/values/handles.h"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace howdah::runtime {

/// The bytes, which a NUL follows. Only a string that nobody has seen yet may be written.
inline char* bytesOf(String* string) {
    return reinterpret_cast<char*>(string + 1);
}

inline const char* bytesOf(const String* string) {
    return reinterpret_cast<const char*>(string + 1);
}

inline std::string_view view(const String* string) {
    return {bytesOf(string), string->length};
}

inline std::string_view view(const StringHandle& string) {
    return view(string.get());
}

uint32_t computeHash(String* string) noexcept;

inline uint32_t hashOf(String* string) {
    return string->header.extra != 0 ? string->header.extra : computeHash(string);
}

inline bool stringsEqual(const String* left, const String* right) {
    return left == right || view(left) == view(right);
}

/// These are immortal, so they may be used as owned or as borrowed.
String* emptyString() noexcept;
String* byteString(unsigned char byte) noexcept;
/// The one immortal string with these bytes: for names and keys, never for a program's data.
String* internString(std::string_view bytes) noexcept;

/// A copy of the bytes.
String* newString(std::string_view bytes) noexcept;

inline Value newStringValue(std::string_view bytes) noexcept {
    return stringValue(newString(bytes));
}

/// An unshared string whose bytes the caller fills. The NUL is in place.
String* allocateString(size_t length) noexcept;

/// Consumes a string and gives an unshared, writable one of this length that starts with the same
/// bytes. An unshared string grows in place, in amortized constant time for each byte.
[[nodiscard]] String* resizeString(String* string, size_t length) noexcept;

/// Consumes `string` and gives it with `tail` added. `tail` may lie inside it.
[[nodiscard]] String* appendToString(String* string, std::string_view tail) noexcept;

/// Frees a string whose count has reached zero.
void destroyString(String* string) noexcept;

/// The bytes that the block takes.
size_t stringByteSize(const String* string) noexcept;

/// Builds a string in place, within the memory limit.
class StringBuilder {
public:
    StringBuilder() = default;
    explicit StringBuilder(size_t expectedSize) { reserve(expectedSize); }
    StringBuilder(const StringBuilder&) = delete;
    StringBuilder& operator=(const StringBuilder&) = delete;
    ~StringBuilder() {
        if (string != nullptr) {
            release(string);
        }
    }

    /// Makes room for `count` more bytes.
    void reserve(size_t count) {
        if (string == nullptr || count > capacity - used) {
            grow(count);
        }
    }

    /// Adds `count` bytes for the caller to fill, and gives their address.
    char* extend(size_t count) {
        reserve(count);
        used += count;
        return bytesOf(string) + used - count;
    }

    /// `bytes` must not lie inside the builder.
    void append(std::string_view bytes) {
        if (!bytes.empty()) {
            std::memcpy(extend(bytes.size()), bytes.data(), bytes.size());
        }
    }
    void append(const String* bytes) { append(runtime::view(bytes)); }
    void append(char byte) { *extend(1) = byte; }
    void append(size_t count, char byte) { std::memset(extend(count), byte, count); }
    void appendInt(int64_t number);

    size_t size() const { return used; }
    bool empty() const { return used == 0; }
    std::string_view view() const { return {string != nullptr ? bytesOf(string) : "", used}; }
    /// Keeps the first `length` bytes.
    void truncate(size_t length) { used = length; }

    /// Each gives the string and leaves the builder empty.
    [[nodiscard]] String* take();
    [[nodiscard]] Value takeValue() { return stringValue(take()); }

private:
    void grow(size_t count);

    String* string = nullptr;
    size_t used = 0;
    size_t capacity = 0;
};

} // namespace howdah::runtime
