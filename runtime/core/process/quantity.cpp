// Reads sizes with a base prefix and a multiplier.
#include "runtime/core/process/quantity.h"

#include "runtime/core/memory/accounting.h"
#include "runtime/core/process/errors.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

namespace howdah::runtime {
namespace {

constexpr std::string_view quantitySpaces = " \t\n\r\v\f";
/// PHP takes memory in chunks of this size, so no limit can be lower.
constexpr size_t leastMemoryLimit = size_t{2} << 20;

std::string_view trimQuantity(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(quantitySpaces), text.size()));
    return text.substr(0, text.find_last_not_of(quantitySpaces) + 1);
}

/// Takes the prefix off. The result is 0 for a letter that names no base.
int takeBase(std::string_view& digits) {
    if (digits.size() < 2 || digits[0] != '0') {
        return 10;
    }
    const auto letter = static_cast<char>(std::tolower(static_cast<unsigned char>(digits[1])));
    if (std::isdigit(static_cast<unsigned char>(letter)) != 0) {
        return 8;
    }
    const size_t named = std::string_view("xob").find(letter);
    if (named == std::string_view::npos) {
        return std::string_view("kmg \t").find(letter) != std::string_view::npos ? 10 : 0;
    }
    digits.remove_prefix(2);
    return std::array{16, 8, 2}[named];
}

/// 0 for a character that is no multiplier.
int shiftOf(char multiplier) {
    const auto letter = static_cast<char>(std::tolower(static_cast<unsigned char>(multiplier)));
    return 10 * static_cast<int>(std::string_view("kmg").find(letter) + 1);
}

Quantity readAsZero(const std::string& problem) {
    return {0, problem + ", interpreting as \"0\" for backwards compatibility"};
}

} // namespace

Quantity parseQuantity(std::string_view text) {
    const std::string invalid = joined("Invalid quantity \"", text, '"');
    std::string_view digits = trimQuantity(text);
    if (digits.empty()) {
        return {};
    }
    const bool isNegative = digits[0] == '-';
    digits.remove_prefix(isNegative || digits[0] == '+' ? 1 : 0);
    if (digits.empty() || std::isdigit(static_cast<unsigned char>(digits[0])) == 0) {
        return readAsZero(invalid + ": no valid leading digits");
    }
    const int base = takeBase(digits);
    if (base == 0) {
        return readAsZero(joined("Invalid prefix \"", digits.substr(0, 2), '"'));
    }
    uint64_t magnitude = UINT64_MAX;
    const char* end = digits.data() + digits.size();
    const char* stop = std::from_chars(digits.data(), end, magnitude, base).ptr;
    if (stop == digits.data()) {
        return readAsZero(invalid + ": no digits after base prefix");
    }
    const std::string_view suffix = trimQuantity({stop, end});
    const std::string_view number(text.data(), suffix.data());
    const int shift = suffix.empty() ? 0 : shiftOf(suffix.back());
    const uint64_t scaled = magnitude << shift;
    Quantity quantity = {static_cast<int64_t>(isNegative ? 0 - scaled : scaled), {}};
    if (!suffix.empty() && shift == 0) {
        quantity.warning =
            joined(invalid, ": unknown multiplier \"", suffix.back(), "\", interpreting as \"",
                   number, "\" for backwards compatibility");
    } else if (suffix.size() > 1) {
        quantity.warning = joined(invalid, ", interpreting as \"", number, suffix.back(),
                                  "\" for backwards compatibility");
    } else if (magnitude > (uint64_t{INT64_MAX} + (isNegative ? 1 : 0)) >> shift) {
        quantity.warning =
            invalid + ": value is out of range, using overflow result for backwards compatibility";
    }
    return quantity;
}

std::string& memoryLimitText() {
    static auto* text = new std::string(joined(defaultMemoryLimit >> 20, 'M'));
    return *text;
}

std::string applyMemoryLimit(std::string_view text) {
    const Quantity quantity = parseQuantity(text);
    if (!quantity.warning.empty()) {
        return "Invalid \"memory_limit\" setting. " + quantity.warning;
    }
    const size_t limit = quantity.value < 0 ? noMemoryLimit : static_cast<size_t>(quantity.value);
    const size_t inUse = std::max(memoryInUse(), leastMemoryLimit);
    if (limit < inUse) {
        return joined("Failed to set memory limit to ", limit, " bytes (Current memory usage is ",
                      inUse, " bytes)");
    }
    setMemoryLimit(limit);
    memoryLimitText() = text;
    return {};
}

} // namespace howdah::runtime
