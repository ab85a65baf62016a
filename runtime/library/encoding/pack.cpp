// pack and unpack.
#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"

#include <bit>
#include <cstring>
#include <limits>
#include <string>

namespace howdah::runtime {
namespace {

static_assert(std::endian::native == std::endian::little);

/// The repeat count `*`.
constexpr int64_t allRemaining = -1;

/// The bytes of a numeric code, and zero for any other.
size_t sizeOfCode(char code) {
    constexpr std::string_view codes = "cCsSnviIlLNVfgGqQJPdeE";
    constexpr std::string_view sizes = "1122224444444448888888";
    const size_t index = codes.find(code);
    return index != notFound ? static_cast<size_t>(sizes[index] - '0') : 0;
}

constexpr ByteSet isBigEndianCode("nNJGE");
constexpr ByteSet isFloatCode("fgGdeE");
constexpr ByteSet isSignedCode("csilq");
constexpr ByteSet isTextCode("aAZhH");

int64_t takeRepeatCount(std::string_view& format) {
    const size_t length = format.starts_with('*') ? 1 : ascii::skip(format, 0, ascii::isDigit);
    const std::string_view count = format.substr(0, length);
    format.remove_prefix(length);
    if (count.empty()) {
        return 1;
    }
    return count == "*" ? allRemaining : stringToInt(count);
}

uint64_t swappedFor(char code, uint64_t bits) {
    return isBigEndianCode(code) ? __builtin_bswap64(bits) >> (64 - 8 * sizeOfCode(code)) : bits;
}

void packNumber(StringBuilder& bytes, char code, Value value) {
    const size_t size = sizeOfCode(code);
    uint64_t bits = 0;
    if (!isFloatCode(code)) {
        bits = static_cast<uint64_t>(toInt(value));
    } else if (size == sizeof(float)) {
        bits = std::bit_cast<uint32_t>(static_cast<float>(toFloat(value)));
    } else {
        bits = std::bit_cast<uint64_t>(toFloat(value));
    }
    bits = swappedFor(code, bits);
    std::memcpy(bytes.extend(size), &bits, size);
}

Value unpackNumber(char code, std::string_view bytes) {
    const size_t size = sizeOfCode(code);
    uint64_t bits = 0;
    std::memcpy(&bits, bytes.data(), size);
    bits = swappedFor(code, bits);
    if (isFloatCode(code)) {
        return floatValue(size == sizeof(float) ? std::bit_cast<float>(static_cast<uint32_t>(bits))
                                                : std::bit_cast<double>(bits));
    }
    const size_t unused = isSignedCode(code) ? 64 - 8 * size : 0;
    return intValue(static_cast<int64_t>(bits << unused) >> unused);
}

int nibbleShift(char code, size_t index) {
    return (index % 2 == 0) == (code == 'H') ? 4 : 0;
}

void packNibbles(StringBuilder& bytes, char code, std::string_view digits, size_t count) {
    if (count > digits.size()) {
        runningBuiltin().warn("Type ", code, ": not enough characters in string");
    }
    digits = digits.substr(0, count);
    std::string packed((digits.size() + 1) / 2, '\0');
    for (size_t index = 0; index < digits.size(); ++index) {
        if (ascii::isHexDigit(digits[index])) {
            packed[index / 2] = static_cast<char>(
                packed[index / 2] | ascii::digitValue(digits[index]) << nibbleShift(code, index));
        } else {
            runningBuiltin().warn("Type ", code, ": illegal hex digit ", digits[index]);
        }
    }
    bytes.append(packed);
}

void packText(StringBuilder& bytes, char code, int64_t count, std::string_view text) {
    const size_t terminator = code == 'Z' ? 1 : 0;
    const size_t length =
        count == allRemaining ? text.size() + terminator : static_cast<size_t>(count);
    if (code == 'h' || code == 'H') {
        return packNibbles(bytes, code, text, length);
    }
    text = text.substr(0, length - std::min(length, terminator));
    bytes.append(text);
    bytes.append(length - text.size(), code == 'A' ? ' ' : '\0');
}

size_t distanceOf(char code, int64_t count) {
    if (count == allRemaining) {
        runningBuiltin().warn("Type ", code, ": '*' ignored");
        return 1;
    }
    return static_cast<size_t>(count);
}

void packMovement(StringBuilder& bytes, char code, size_t distance) {
    if (code == 'X') {
        if (distance > bytes.size()) {
            runningBuiltin().warn("Type X: outside of string");
        }
        return bytes.truncate(bytes.size() - std::min(distance, bytes.size()));
    }
    const size_t end = code == 'x' ? bytes.size() + distance : distance;
    bytes.append(end - std::min(end, bytes.size()), '\0');
    bytes.truncate(end);
}

Value unpackText(char code, std::string_view bytes, int64_t count) {
    if (code == 'A') {
        return newStringValue(bytes.substr(0, bytes.find_last_not_of({" \t\r\n\0", 5}) + 1));
    }
    if (code == 'a' || code == 'Z') {
        return newStringValue(bytes.substr(0, code == 'Z' ? bytes.find('\0') : notFound));
    }
    std::string digits(count == allRemaining ? 2 * bytes.size() : static_cast<size_t>(count), '0');
    for (size_t index = 0; index < digits.size(); ++index) {
        digits[index] = ascii::lowerDigits[bytes[index / 2] >> nibbleShift(code, index) & 15];
    }
    return newStringValue(digits);
}

class Unpacker {
public:
    explicit Unpacker(std::string_view data) : data(data) {}

    /// False, after a warning, if the data is too short.
    bool read(char code, int64_t count, std::string_view name) {
        if (isTextCode(code)) {
            return readText(code, count, name);
        }
        if (code == 'X' || code == '@') {
            // A count of `*` does not step back from the start.
            const size_t distance = distanceOf(code, count);
            move(code, count == allRemaining && code == 'X' ? std::min(distance, at) : distance);
            return true;
        }
        const size_t size = code == 'x' ? 1 : sizeOfCode(code);
        if (size == 0) {
            throwValueError("Invalid format type ", code);
        }
        for (int64_t index = 0; count == allRemaining ? size <= left() : index < count;
             ++index, at += size) {
            if (!has(code, size)) {
                return false;
            }
            if (code != 'x') {
                arraySet(values.get(),
                         count == 1 && !name.empty() ? joined(name) : joined(name, index + 1),
                         unpackNumber(code, data.substr(at)));
            }
        }
        return true;
    }

    ArrayHandle result() const { return values; }

private:
    size_t left() const { return data.size() - at; }

    bool has(char code, size_t size) const {
        if (size > left()) {
            runningBuiltin().warn("Type ", code, ": not enough input values, need ", size,
                                  " values but only ", left(), left() == 1 ? " was" : " were",
                                  " provided");
        }
        return size <= left();
    }

    bool readText(char code, int64_t count, std::string_view name) {
        const int64_t wanted = code == 'h' || code == 'H' ? (count + 1) / 2 : count;
        const size_t size = count == allRemaining ? left() : static_cast<size_t>(wanted);
        if (!has(code, size)) {
            return false;
        }
        arraySet(values.get(), name.empty() ? "1" : name,
                 unpackText(code, data.substr(at, size), count));
        at += size;
        return true;
    }

    void move(char code, size_t distance) {
        if (distance > (code == 'X' ? at : data.size())) {
            runningBuiltin().warn("Type ", code, ": outside of string");
            at = code == 'X' ? 0 : at;
        } else {
            at = code == 'X' ? at - distance : distance;
        }
    }

    std::string_view data;
    size_t at = 0;
    ArrayHandle values = adopt(newHash());
};

} // namespace

HOWDAH_FUNCTION(pack, "(string $format, mixed ...$values): string") {
    std::span<const Value> values = arguments.rest();
    StringBuilder bytes;
    for (std::string_view format = arguments.text(0); !format.empty();) {
        const char code = format.front();
        format.remove_prefix(1);
        const int64_t count = takeRepeatCount(format);
        if (count > std::numeric_limits<int32_t>::max()) {
            throwValueError("Type ", code, ": integer overflow in format string");
        }
        if (ByteSet("xX@")(code)) {
            packMovement(bytes, code, distanceOf(code, count));
        } else if (isTextCode(code)) {
            if (values.empty()) {
                throwValueError("Type ", code, ": not enough arguments");
            }
            packText(bytes, code, count, view(textOf(values.front())));
            values = values.subspan(1);
        } else if (sizeOfCode(code) == 0 || count > std::ssize(values)) {
            throwValueError("Type ", code,
                            sizeOfCode(code) == 0 ? ": unknown format code"
                                                  : ": too few arguments");
        } else {
            const size_t used = count == allRemaining ? values.size() : static_cast<size_t>(count);
            for (const Value value : values.first(used)) {
                packNumber(bytes, code, value);
            }
            values = values.subspan(used);
        }
    }
    if (!values.empty()) {
        arguments.warn(values.size(), " arguments unused");
    }
    return bytes.take();
}

HOWDAH_FUNCTION(unpack, "(string $format, string $string, int $offset = 0): array|false") {
    if (arguments.integer(2) < 0 || arguments.integer(2) > std::ssize(arguments.text(1))) {
        arguments.failValue(2, "must be contained in argument #2 ($data)");
    }
    Unpacker unpacker(arguments.text(1).substr(static_cast<size_t>(arguments.integer(2))));
    for (std::string_view format = arguments.text(0); !format.empty();) {
        const char code = format.front();
        format.remove_prefix(1);
        const int64_t count = takeRepeatCount(format);
        if (count > std::numeric_limits<int32_t>::max()) {
            arguments.warn("Type ", code, ": integer overflow");
            return false;
        }
        const std::string_view name = format.substr(0, format.find('/'));
        if (!unpacker.read(code, count, name)) {
            return false;
        }
        format.remove_prefix(std::min(name.size() + 1, format.size()));
    }
    return unpacker.result();
}

} // namespace howdah::runtime
