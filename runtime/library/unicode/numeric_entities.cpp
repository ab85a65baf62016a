// Characters as HTML's numeric references, for the ranges of a map.
#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"
#include "runtime/library/unicode/characters.h"

#include <charconv>
#include <vector>

namespace howdah::runtime {
namespace {

struct EntityRange {
    uint32_t first;
    uint32_t last;
    uint32_t offset;
    uint32_t mask;
};

std::vector<EntityRange> entityMapArgument(Arguments arguments) {
    std::vector<uint32_t> numbers;
    for (const auto [key, number] : entriesOf(arguments.array(1))) {
        numbers.push_back(static_cast<uint32_t>(toInt(number)));
    }
    if (numbers.size() % 4 != 0) {
        arguments.failValue(1, "must have a multiple of 4 elements");
    }
    std::vector<EntityRange> ranges;
    for (size_t at = 0; at < numbers.size(); at += 4) {
        ranges.push_back({numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]});
    }
    return ranges;
}

std::u32string numericEntity(uint32_t number, bool isHex) {
    std::array<char, 12> digits{};
    char* end = std::to_chars(digits.begin(), digits.end(), number, isHex ? 16 : 10).ptr;
    std::u32string entity = isHex ? U"&#x" : U"&#";
    std::transform(digits.data(), end, std::back_inserter(entity), ascii::toUpper);
    return entity + U';';
}

/// The number of the reference that opens the text, and its length; or a length of 0.
Character readNumericEntity(std::u32string_view text) {
    if (!text.starts_with(U"&#")) {
        return {0, 0};
    }
    const bool isHex = text.starts_with(U"&#x") || text.starts_with(U"&#X");
    const int base = isHex ? 16 : 10;
    const size_t start = isHex ? 3 : 2;
    uint64_t number = 0;
    size_t at = start;
    for (; at < text.size() && text[at] < 0x80 && number <= UINT32_MAX; ++at) {
        const int digit = ascii::digitValue(static_cast<char>(text[at]));
        if (digit >= base) {
            break;
        }
        number = number * base + digit;
    }
    const size_t length = at + (text.substr(at).starts_with(U';') ? 1 : 0);
    return {static_cast<char32_t>(number), at > start && number <= UINT32_MAX ? length : 0};
}

} // namespace

HOWDAH_FUNCTION(mb_encode_numericentity, R"((string $string, array $map, ?string $encoding = null,
    bool $hex = false): string)") {
    const Encoding encoding = encodingArgument(arguments, 2);
    const std::vector<EntityRange> ranges = entityMapArgument(arguments);
    std::u32string result;
    for (const char32_t code : decodeCharacters(encoding, arguments.text(0))) {
        const auto range = std::ranges::find_if(
            ranges, [code](EntityRange one) { return code >= one.first && code <= one.last; });
        result += range != ranges.end()
                      ? numericEntity((code + range->offset) & range->mask, arguments.boolean(3))
                      : std::u32string(1, code);
    }
    return encodeCharacters(encoding, result);
}

HOWDAH_FUNCTION(mb_decode_numericentity,
                "(string $string, array $map, ?string $encoding = null): string") {
    const Encoding encoding = encodingArgument(arguments, 2);
    const std::vector<EntityRange> ranges = entityMapArgument(arguments);
    const std::u32string characters = decodeCharacters(encoding, arguments.text(0));
    std::u32string result;
    for (std::u32string_view rest = characters; !rest.empty();) {
        const Character entity = readNumericEntity(rest);
        const auto range = std::ranges::find_if(ranges, [entity](EntityRange one) {
            return entity.code - one.offset >= one.first && entity.code - one.offset <= one.last;
        });
        const bool isDecoded = entity.length != 0 && range != ranges.end();
        result += isDecoded ? entity.code - range->offset : rest.front();
        rest.remove_prefix(isDecoded ? entity.length : 1);
    }
    return encodeCharacters(encoding, result);
}

} // namespace howdah::runtime
