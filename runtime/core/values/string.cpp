// Allocates, grows, interns and frees strings.
#include "runtime/core/values/string.h"

#include "runtime/abi/entry/shortcuts.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/objects/name_table.h"
#include "runtime/core/operators/copy_bytes.h"
#include "runtime/core/operators/decimal.h"
#include "runtime/core/values/string_cells.h"

#include <algorithm>
#include <array>
#include <bit>

namespace howdah::runtime {
namespace {

constexpr int mantissaBits = 32 - block_flag::rootShift - sizeShiftBits;
constexpr size_t longestString = size_t{1} << 62;

uint32_t sizeCodeFor(size_t length) {
    if (length > longestString) [[unlikely]] {
        requireMemory(length);
    }
    const size_t size = std::min(length, longestString) + stringOverhead;
    if (size < size_t{1} << mantissaBits) [[likely]] {
        return static_cast<uint32_t>((size + 7) / 8) << sizeShiftBits | 3;
    }
    const int shift = std::max(3, static_cast<int>(std::bit_width(size)) - (mantissaBits - 1));
    return static_cast<uint32_t>(((size - 1) >> shift) + 1) << sizeShiftBits | shift;
}

size_t capacityOf(const String* string) {
    return blockSizeOf(string) - stringOverhead;
}

bool hasRoomFor(const String* string, size_t more) {
    return string->header.count == 1 &&
           string->length + more + stringOverhead <= blockSizeOf(string);
}

String* allocateWithRoom(size_t capacity) {
    const uint32_t code = sizeCodeFor(capacity);
    auto* string = allocateBlock<String>(sizeOfCode(code));
    setSizeCode(string, code);
    return string;
}

[[gnu::noinline]] String* allocateAnyLength(size_t length) {
    return setLength(allocateWithRoom(length), length);
}

[[gnu::always_inline]] inline String* allocateWithLength(size_t length) {
    return fitsFreeCell(length) ? takeStringCell(length, length) : allocateAnyLength(length);
}

[[gnu::noinline]] String* copyAnyLength(std::string_view bytes) {
    String* string = allocateWithLength(bytes.size());
    std::memcpy(bytesOf(string), bytes.data(), bytes.size());
    return string;
}

/// What is appended to once is mostly appended to again, so the copy has some room.
[[gnu::noinline]] String* appendWithoutRoom(String* string, const String* tail) {
    constexpr size_t spareBytes = 8;
    const size_t length = string->length + tail->length;
    const size_t capacity =
        string->header.count == 1 ? length + length / 2 + 2 * spareBytes : length + spareBytes;
    if (tail->length == 0 || !fitsFreeCell(capacity)) {
        return appendToString(string, view(tail));
    }
    String* longer = takeStringCell(length, capacity);
    copyBytes(copyBytes(bytesOf(longer), view(string)), view(tail));
    if (--string->header.count == 0) {
        freeStringCell(string);
    }
    return longer;
}

/// Consumes the string. The copy has room for `capacity` bytes and no length yet.
String* moveToRoom(String* string, size_t capacity) {
    if (string->header.count == 1 && !heapIsWatched) {
        const uint32_t code = sizeCodeFor(capacity);
        string = static_cast<String*>(reallocate(string, stringByteSize(string), sizeOfCode(code)));
        setSizeCode(string, code);
        return string;
    }
    String* copy = allocateWithRoom(capacity);
    std::memcpy(bytesOf(copy), bytesOf(string), std::min<size_t>(string->length, capacity));
    if (string->header.count != 1) {
        noteSplit(&string->header, &copy->header);
    }
    release(string);
    return copy;
}

constexpr Header literalHeader = {abi::immortalCount,
                                  static_cast<uint32_t>(Tag::String) | Header::immortal, 0};

constinit abi::ByteString emptyLiteral = {{literalHeader, 0}, {}};

} // namespace

extern "C" std::array<abi::ByteString, 256> hw_byte_strings;

constinit std::array<abi::ByteString, 256> hw_byte_strings = [] {
    std::array<abi::ByteString, 256> literals{};
    for (size_t byte = 0; byte < literals.size(); ++byte) {
        literals[byte] = {{literalHeader, 1}, {static_cast<char>(byte)}};
    }
    return literals;
}();

uint32_t computeHash(String* string) noexcept {
    string->header.extra = abi::hashBytes(view(string));
    return string->header.extra;
}

String* emptyString() noexcept {
    return &emptyLiteral.string;
}

String* byteString(unsigned char byte) noexcept {
    return &hw_byte_strings[byte].string;
}

String* internString(std::string_view bytes) noexcept {
    if (bytes.size() <= 1) {
        return newString(bytes);
    }
    static constinit NameTable<String> interned;
    if (String* found = interned.find(bytes)) {
        return found;
    }
    auto* string = static_cast<String*>(::operator new(bytes.size() + stringOverhead));
    string->header = literalHeader;
    std::memcpy(bytesOf(string), bytes.data(), bytes.size());
    computeHash(setLength(string, bytes.size()));
    interned.set(string, string);
    return string;
}

String* newString(std::string_view bytes) noexcept {
    if (bytes.size() <= 1) {
        return bytes.empty() ? emptyString() : byteString(static_cast<unsigned char>(bytes[0]));
    }
    if (bytes.size() > longestInlineCopy || !fitsFreeCell(bytes.size())) {
        return copyAnyLength(bytes);
    }
    String* string = takeStringCell(bytes.size(), bytes.size());
    copyBytes(bytesOf(string), bytes);
    return string;
}

String* allocateString(size_t length) noexcept {
    return allocateWithLength(length);
}

String* resizeString(String* string, size_t length) noexcept {
    if (string->header.count != 1) {
        return setLength(moveToRoom(string, length), length);
    }
    const size_t capacity = capacityOf(string);
    if (length > capacity) {
        string = moveToRoom(string, std::max(length, capacity + capacity / 2 + 16));
    } else if (length < string->length && capacity - length > length / 2 + 64) {
        string = moveToRoom(string, length);
    }
    return setLength(string, length);
}

String* appendToString(String* string, std::string_view tail) noexcept {
    const size_t length = string->length;
    if (tail.empty()) {
        return string;
    }
    const auto offset =
        reinterpret_cast<uintptr_t>(tail.data()) - reinterpret_cast<uintptr_t>(bytesOf(string));
    if (string->header.count == 1 && length + tail.size() <= capacityOf(string)) [[likely]] {
        setLength(string, length + tail.size());
    } else {
        string = resizeString(string, length + tail.size());
    }
    char* bytes = bytesOf(string);
    if (tail.size() == 1 && offset >= length) {
        bytes[length] = tail[0];
    } else {
        std::memcpy(bytes + length, offset < length ? bytes + offset : tail.data(), tail.size());
    }
    return string;
}

extern "C" String* hw_append_string(String* string, const String* tail) {
    const size_t length = string->length;
    if (!hasRoomFor(string, tail->length)) [[unlikely]] {
        return appendWithoutRoom(string, tail);
    }
    const std::string_view added = view(tail);
    setLength(string, length + added.size());
    copyBytes(bytesOf(string) + length, added);
    return string;
}

extern "C" String* hw_append_byte(String* string, int64_t byte) {
    if (!hasRoomFor(string, 1)) [[unlikely]] {
        return appendWithoutRoom(string, byteString(static_cast<unsigned char>(byte)));
    }
    bytesOf(string)[string->length] = static_cast<char>(byte);
    return setLength(string, string->length + 1);
}

size_t stringByteSize(const String* string) noexcept {
    if (isImmortal(&string->header)) {
        return string->length + stringOverhead;
    }
    return blockSizeOf(string);
}

void destroyString(String* string) noexcept {
    if (heapIsWatched) [[unlikely]] {
        freeWatchedBlock(&string->header, blockSizeOf(string), 0);
    } else {
        freeStringCell(string);
    }
}

void StringBuilder::grow(size_t count) {
    constexpr size_t leastCapacity = 39;
    string = string == nullptr
                 ? allocateWithLength(std::max(count, leastCapacity))
                 : moveToRoom(string, std::max(checkedSize(1, used, count), 2 * capacity));
    capacity = blockSizeOf(string) - stringOverhead;
    setLength(string, capacity);
}

void StringBuilder::appendInt(int64_t number) {
    const size_t length = decimalLength(number);
    writeDecimal(extend(length), length, number);
}

String* StringBuilder::take() {
    const size_t length = std::exchange(used, 0);
    capacity = 0;
    if (length == 0) {
        adopt(std::exchange(string, nullptr)).reset();
        return emptyString();
    }
    return resizeString(std::exchange(string, nullptr), length);
}

} // namespace howdah::runtime
