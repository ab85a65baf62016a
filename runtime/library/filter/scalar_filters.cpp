// The filters that validate numbers and truth values.
#include "runtime/core/operators/ascii.h"
#include "runtime/library/filter/filters.h"
#include "runtime/library/strings/pieces.h"

#include <charconv>
#include <cmath>

namespace howdah::runtime {
namespace {

constexpr int64_t allowsOctal = 1;
constexpr int64_t allowsHex = 2;
constexpr int64_t allowsThousands = 8192;

std::string_view withoutSpace(std::string_view text) {
    constexpr std::string_view space = " \t\r\v\n";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

template <typename Number>
std::optional<int64_t> parseWhole(std::string_view digits, int base) {
    Number number = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number, base);
    return end == digits.end() && error == std::errc() ? std::optional<int64_t>(number)
                                                       : std::nullopt;
}

std::optional<int64_t> parseFilteredInt(const FilterInput& input) {
    const std::string_view text = withoutSpace(input.text);
    if (text.size() > 1 && text.front() == '0') {
        const char mark = ascii::toLower(text[1]);
        if (mark == 'x' && input.has(allowsHex)) {
            return parseWhole<uint64_t>(text.substr(2), 16);
        }
        return input.has(allowsOctal) ? parseWhole<uint64_t>(text.substr(mark == 'o' ? 2 : 1), 8)
                                      : std::nullopt;
    }
    const size_t sign = text.starts_with('+') || text.starts_with('-') ? 1 : 0;
    if (!ascii::isDigit(ascii::at(text, sign)) || (text[sign] == '0' && text.size() > sign + 1)) {
        return std::nullopt;
    }
    return parseWhole<int64_t>(text.substr(text.starts_with('+') ? 1 : 0), 10);
}

template <typename Number>
bool isWithinOptions(const FilterInput& input, Number number, Number (*convert)(Value)) {
    const Value least = input.option("min_range");
    const Value most = input.option("max_range");
    return (least.tag == Tag::Undefined || number >= convert(least)) &&
           (most.tag == Tag::Undefined || number <= convert(most));
}

std::string_view textOption(const FilterInput& input, std::string_view name,
                            std::string_view otherwise) {
    const Value value = input.option(name);
    return value.tag == Tag::String ? view(value.string) : otherwise;
}

/// The number as PHP would write it; empty if its groups of digits are wrong.
std::string plainNumber(const FilterInput& input, char point, std::string_view separators) {
    std::string_view rest = withoutSpace(input.text);
    std::string number;
    const auto take = [&](size_t length) {
        number += rest.substr(0, length);
        rest.remove_prefix(length);
        return length;
    };
    take(rest.starts_with('+') || rest.starts_with('-') ? 1 : 0);
    size_t group = take(ascii::skip(rest, 0, ascii::isDigit));
    while (!rest.empty() && rest.front() != point && ascii::toLower(rest.front()) != 'e') {
        const bool separates = input.has(allowsThousands) && ByteSet(separators)(rest.front());
        rest.remove_prefix(1);
        if (!separates || group < 1 || group > 3 ||
            (group = take(ascii::skip(rest, 0, ascii::isDigit))) != 3) {
            return {};
        }
    }
    return rest.starts_with(point) ? joined(number, '.', rest.substr(1)) : joined(number, rest);
}

} // namespace

Value validateInt(const FilterInput& input) {
    const std::optional<int64_t> number = parseFilteredInt(input);
    return number && isWithinOptions(input, *number, toInt) ? intValue(*number) : undefinedValue();
}

Value validateBool(const FilterInput& input) {
    const std::string word = ascii::lowered(withoutSpace(input.text));
    if (word == "1" || word == "on" || word == "yes" || word == "true") {
        return boolValue(true);
    }
    const bool isFalse =
        word.empty() || word == "0" || word == "off" || word == "no" || word == "false";
    return isFalse ? boolValue(false) : undefinedValue();
}

Value validateFloat(const FilterInput& input) {
    const std::string_view point = textOption(input, "decimal", ".");
    const std::string_view separators = textOption(input, "thousand", "',.");
    if (point.size() != 1 || separators.empty()) {
        throwValueError(runningBuiltin().functionName(),
                        separators.empty() ? "(): \"thousand\" option must not be empty"
                                           : "(): \"decimal\" option must be one character long");
    }
    const std::string text = plainNumber(input, point.front(), separators);
    const Value parsed = parseNumeric(text);
    if (parsed.tag == Tag::Undefined) {
        return parsed;
    }
    const double number = realOf(parsed);
    const bool vanished = number == 0 && text.find_first_of("123456789") != notFound;
    return std::isfinite(number) && !vanished && isWithinOptions(input, number, toFloat)
               ? floatValue(number)
               : undefinedValue();
}

} // namespace howdah::runtime
