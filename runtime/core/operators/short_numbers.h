// Reads the numbers and numeric strings that programs mostly have, without a call.
#pragma once

#include "runtime/core/operators/ascii.h"
#include "runtime/core/operators/decimal.h"
#include "runtime/core/values/string.h"

namespace howdah::runtime {

/// The number in text such as `12` or `3.5` of up to 15 bytes, and Undefined for any other. Such
/// digits and their power of ten are exact floats, so one division rounds correctly.
[[gnu::always_inline]] inline Value parseShortNumber(std::string_view text) {
    if (text.empty() || text.size() > 15 || !ascii::isDigit(text.front())) {
        return undefinedValue();
    }
    int64_t digits = 0;
    size_t afterPoint = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        if (ascii::isDigit(text[at])) {
            digits = 10 * digits + (text[at] - '0');
        } else if (text[at] == '.' && afterPoint == 0) {
            afterPoint = at + 1;
        } else {
            return undefinedValue();
        }
    }
    if (afterPoint == 0) {
        return intValue(digits);
    }
    const auto scale = static_cast<int64_t>(decimal::powersOfTen[text.size() - afterPoint]);
    return floatValue(static_cast<double>(digits) / static_cast<double>(scale));
}

/// An int or float as it is, the number of a bool or of such a short string, or else Undefined.
[[gnu::always_inline]] inline Value plainNumber(Value value) {
    if (value.tag == Tag::String) {
        return parseShortNumber(view(value.string));
    }
    if (value.tag == Tag::Bool) {
        return intValue(value.integer);
    }
    return value.tag == Tag::Int || value.tag == Tag::Float ? value : undefinedValue();
}

} // namespace howdah::runtime
