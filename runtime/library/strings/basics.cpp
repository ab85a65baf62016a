// Lengths, bytes, case, trimming and padding.
#include "runtime/core/memory/heap.h"
#include "runtime/core/operators/arithmetic.h"
#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"

#include <bit>
#include <cstring>
#include <string>

namespace howdah::runtime {
namespace {

enum class PadSide : int64_t { Left, Right, Both };

const char* describeBadRange(std::string_view list, size_t dots) {
    if (dots == 0) {
        return ", no character to the left of '..'";
    }
    if (dots + 2 >= list.size()) {
        return ", no character to the right of '..'";
    }
    const bool descends =
        static_cast<uint8_t>(list[dots - 1]) > static_cast<uint8_t>(list[dots + 2]);
    return descends ? ", '..'-range needs to be incrementing" : "";
}

template <typename Test>
String* trimEnds(String* string, bool left, bool right, const Test& isTrimmed) {
    std::string_view text = view(string);
    while (left && !text.empty() && isTrimmed(text.front())) {
        text.remove_prefix(1);
    }
    while (right && !text.empty() && isTrimmed(text.back())) {
        text.remove_suffix(1);
    }
    return partOf(string, text);
}

String* trimEnds(Arguments arguments, bool left, bool right) {
    static constexpr ByteSet blanks(std::string_view(" \n\r\t\v\0", 6));
    String* string = arguments.string(0);
    if (arguments.count() < 2) {
        return trimEnds(string, left, right, [](char byte) { return byte <= ' ' && blanks(byte); });
    }
    if (const std::string_view listed = arguments.text(1); listed.size() == 1) {
        return trimEnds(string, left, right, [=](char byte) { return byte == listed.front(); });
    }
    return trimEnds(string, left, right, ByteSet::withRanges(arguments.text(1)));
}

/// Fills `length` bytes with copies of a pattern that is not empty.
void fillWith(char* target, size_t length, std::string_view pattern) {
    if (pattern.size() == 1) {
        std::memset(target, pattern.front(), length);
        return;
    }
    for (size_t filled = pattern.copy(target, length); filled < length; filled *= 2) {
        std::memcpy(target + filled, target, std::min(filled, length - filled));
    }
}

/// Flips the case of the 26 letters from `first` on, sixteen bytes at a time.
String* changeCase(String* string, uint8_t first) {
    using Chunk = uint8_t __attribute__((vector_size(16)));
    constexpr uint8_t letterCount = 26;
    constexpr uint8_t caseBit = 'a' - 'A';
    const std::string_view text = view(string);
    const auto isKept = [first](char byte) {
        return static_cast<uint8_t>(byte - first) >= letterCount;
    };
    if (ascii::skip(text, 0, isKept) == text.size()) {
        return retain(string);
    }
    if (text.size() < sizeof(Chunk)) {
        return mapBytes(text, [&](char byte) {
            return isKept(byte) ? byte : static_cast<char>(byte ^ caseBit);
        });
    }
    String* result = allocateString(text.size());
    for (size_t done = 0; done < text.size(); done += sizeof(Chunk)) {
        // The last chunk may overlap the one before it.
        const size_t at = std::min(done, text.size() - sizeof(Chunk));
        Chunk chunk;
        std::memcpy(&chunk, text.data() + at, sizeof chunk);
        chunk ^= std::bit_cast<Chunk>(chunk - first < letterCount) & caseBit;
        std::memcpy(bytesOf(result) + at, &chunk, sizeof chunk);
    }
    return result;
}

String* changeFirstByte(String* string, char (*change)(char)) {
    const char first = *bytesOf(string);
    if (change(first) == first) {
        return retain(string);
    }
    String* result = resizeString(retain(string), string->length);
    *bytesOf(result) = change(first);
    return result;
}

std::string_view alphanumericArgument(Arguments arguments) {
    if (!std::ranges::all_of(nonEmptyArgument(arguments, 0), ascii::isAlphanumeric)) {
        arguments.failValue(0, "must be composed only of alphanumeric ASCII characters");
    }
    return arguments.text(0);
}

} // namespace

ByteSet ByteSet::withRanges(std::string_view list) {
    ByteSet set("");
    for (size_t index = 0; index < list.size(); ++index) {
        const auto first = static_cast<uint8_t>(list[index]);
        const auto last = static_cast<uint8_t>(ascii::at(list, index + 3));
        if (index + 3 < list.size() && list.substr(index + 1, 2) == ".." && last >= first) {
            for (int byte = first; byte <= last; ++byte) {
                set.add(static_cast<uint8_t>(byte));
            }
            index += 3;
        } else if (first == '.' && ascii::at(list, index + 1) == '.') {
            runningBuiltin().warn("Invalid '..'-range", describeBadRange(list, index));
        } else {
            set.add(first);
        }
    }
    return set;
}

HOWDAH_FUNCTION(strlen, "pure (string $string): int") {
    return arguments.string(0)->length;
}

HOWDAH_FUNCTION(ord, "(string $character): int") {
    const std::string_view text = arguments.text(0);
    if (text.empty()) {
        arguments.deprecate("Providing an empty string is deprecated");
    } else if (text.size() > 1) {
        arguments.deprecate(
            "Providing a string that is not one byte long is deprecated. Use ord($str[0]) instead");
    }
    return static_cast<uint8_t>(ascii::at(text, 0));
}

HOWDAH_FUNCTION(chr, "(int $codepoint): string") {
    const auto byte = static_cast<uint8_t>(arguments.integer(0));
    if (byte != arguments.integer(0)) {
        arguments.deprecate("Providing a value not in-between 0 and 255 is deprecated, this is "
                            "because a byte value must be in the [0, 255] interval. The value used "
                            "will be constrained using % 256");
    }
    return byteString(byte);
}

HOWDAH_FUNCTION(substr, "pure (string $string, int $offset, ?int $length = null): string") {
    return partOf(arguments.string(0),
                  sliceOf(arguments.text(0), arguments.integer(1), arguments.optionalInteger(2)));
}

HOWDAH_FUNCTION(strtolower, "pure (string $string): string") {
    return changeCase(arguments.string(0), 'A');
}

HOWDAH_FUNCTION(strtoupper, "pure (string $string): string") {
    return changeCase(arguments.string(0), 'a');
}

HOWDAH_FUNCTION(ucfirst, "pure (string $string): string") {
    return changeFirstByte(arguments.string(0), ascii::toUpper);
}

HOWDAH_FUNCTION(lcfirst, "pure (string $string): string") {
    return changeFirstByte(arguments.string(0), ascii::toLower);
}

HOWDAH_FUNCTION(ucwords, R"((string $string, string $separators = " \t\r\n\x0c\x0b"): string)") {
    const ByteSet isSeparator = ByteSet::withRanges(arguments.text(1));
    bool startsWord = true;
    return mapBytes(arguments.text(0), [&](char byte) {
        const char result = startsWord ? ascii::toUpper(byte) : byte;
        startsWord = isSeparator(result);
        return result;
    });
}

HOWDAH_FUNCTION(trim, R"((string $string, string $characters = " \n\r\t\x0b\x00"): string)") {
    return trimEnds(arguments, true, true);
}

HOWDAH_FUNCTION(ltrim, R"((string $string, string $characters = " \n\r\t\x0b\x00"): string)") {
    return trimEnds(arguments, true, false);
}

HOWDAH_FUNCTION(rtrim, R"((string $string, string $characters = " \n\r\t\x0b\x00"): string)") {
    return trimEnds(arguments, false, true);
}
HOWDAH_ALIAS(chop, rtrim)

HOWDAH_FUNCTION(str_repeat, "(string $string, int $times): string") {
    const size_t length = checkedSize(arguments.text(0).size(), countArgument(arguments, 1, 0));
    if (length == 0) {
        return emptyString();
    }
    String* result = allocateString(length);
    fillWith(bytesOf(result), length, arguments.text(0));
    return result;
}

HOWDAH_CONSTANT(STR_PAD_LEFT, "0")
HOWDAH_CONSTANT(STR_PAD_RIGHT, "1")
HOWDAH_CONSTANT(STR_PAD_BOTH, "2")

size_t paddingOnLeft(Arguments arguments, size_t total) {
    nonEmptyArgument(arguments, 2);
    switch (static_cast<PadSide>(arguments.integer(3))) {
    case PadSide::Left:
        return total;
    case PadSide::Right:
        return 0;
    case PadSide::Both:
        return total / 2;
    }
    arguments.failValue(3, "must be STR_PAD_LEFT, STR_PAD_RIGHT, or STR_PAD_BOTH");
}

HOWDAH_FUNCTION(str_pad, R"((string $string, int $length, string $pad_string = " ",
                             int $pad_type = 1): string)") {
    const std::string_view text = arguments.text(0);
    if (arguments.integer(1) <= std::ssize(text)) {
        return retain(arguments[0]);
    }
    const size_t total = static_cast<size_t>(arguments.integer(1)) - text.size();
    const size_t left = paddingOnLeft(arguments, total);
    String* result = allocateString(text.size() + total);
    fillWith(bytesOf(result), left, arguments.text(2));
    text.copy(bytesOf(result) + left, text.size());
    fillWith(bytesOf(result) + left + text.size(), total - left, arguments.text(2));
    return result;
}

HOWDAH_FUNCTION(strrev, "pure (string $string): string") {
    String* result = allocateString(arguments.text(0).size());
    std::ranges::reverse_copy(arguments.text(0), bytesOf(result));
    return result;
}

HOWDAH_FUNCTION(str_rot13, "pure (string $string): string") {
    return mapBytes(arguments.text(0), [](char byte) {
        const int shift = ascii::toLower(byte) < 'n' ? 13 : -13;
        return ascii::isLetter(byte) ? static_cast<char>(byte + shift) : byte;
    });
}

HOWDAH_FUNCTION(str_increment, "(string $string): string") {
    alphanumericArgument(arguments);
    return incrementAlphanumeric(arguments.string(0));
}

HOWDAH_FUNCTION(str_decrement, "(string $string): string") {
    std::string text(alphanumericArgument(arguments));
    if (text.front() == '0' || text == "a" || text == "A") {
        arguments.failValue(0, '"', text, "\" is out of decrement range");
    }
    bool borrows = true;
    for (size_t index = text.size(); borrows && index-- > 0;) {
        const char byte = text[index];
        borrows = byte == 'a' || byte == 'A' || byte == '0';
        const int wrap = byte == '0' ? 9 : 25;
        text[index] = static_cast<char>(byte + (borrows ? wrap : -1));
    }
    return text.substr(borrows || (text.front() == '0' && text.size() > 1) ? 1 : 0);
}

} // namespace howdah::runtime
