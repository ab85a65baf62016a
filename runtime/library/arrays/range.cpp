// PHP's `range`, over ints, floats and bytes.
#include "runtime/core/operators/convert.h"
#include "runtime/library/arrays/support.h"
#include "runtime/library/builtin.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <string>

namespace howdah::runtime {
namespace {

/// An end of the range. A digit counts as a byte or as a number, whichever the other end is.
struct Bound {
    Value number = intValue(0);
    bool isByte = false;
    bool isDigit = false;
    unsigned char byte = 0;
};

/// The size of a step, apart from its sign.
struct Step {
    double real = 1;
    uint64_t integer = 1;
    bool isFractional = false;
    bool isNegative = false;
};

void requireFinite(Value number, uint32_t position) {
    if (number.tag == Tag::Float && !std::isfinite(number.real)) {
        runningBuiltin().failValue(position - 1, "must be a finite number, ",
                                   std::isnan(number.real) ? "NAN" : "INF", " provided");
    }
}

Step readStep(Value value) {
    requireFinite(value, 3);
    if (value.tag == Tag::Int && value.integer == INT64_MIN) {
        runningBuiltin().failValue(2, "must be greater than ", INT64_MIN);
    }
    const double real = toFloat(value);
    if (real == 0) {
        runningBuiltin().failValue(2, "cannot be 0");
    }
    Step step{.real = std::abs(real), .isNegative = real < 0};
    if (value.tag == Tag::Int) {
        step.integer = static_cast<uint64_t>(std::abs(value.integer));
    } else if (step.real < 0x1p63 && step.real == std::floor(step.real)) {
        step.integer = static_cast<uint64_t>(step.real);
    } else {
        step.isFractional = true;
    }
    return step;
}

std::string_view boundName(uint32_t position) {
    return position == 1 ? "#1 ($start)" : "#2 ($end)";
}

Bound readBound(Value value, uint32_t position) {
    if (value.tag != Tag::String) {
        requireFinite(value, position);
        return {.number = value};
    }
    const std::string_view text = view(value.string);
    if (text.empty()) {
        runningBuiltin().warn("Argument ", boundName(position), " must not be empty, casted to 0");
        return {};
    }
    const auto byte = static_cast<unsigned char>(text[0]);
    if (const Value number = parseNumeric(text); number.tag != Tag::Undefined) {
        requireFinite(number, position);
        return {number, text.size() == 1, text.size() == 1, byte};
    }
    if (text.size() != 1) {
        runningBuiltin().warn("Argument ", boundName(position),
                              " must be a single byte, subsequent bytes are ignored");
    }
    return {.isByte = true, .byte = byte};
}

bool areBytes(const Bound& start, const Bound& end, const Step& step) {
    const bool hasLetter = (start.isByte && !start.isDigit) || (end.isByte && !end.isDigit);
    if (start.isByte != end.isByte && hasLetter) {
        const std::string_view letter = boundName(start.isByte ? 1 : 2);
        runningBuiltin().warn("Argument ", boundName(start.isByte ? 2 : 1),
                              " must be a single byte string if argument ", letter,
                              " is a single byte string, argument ", letter, " converted to 0");
    } else if (hasLetter && step.isFractional) {
        runningBuiltin().warn("Argument #3 ($step) must be of type int when generating an array of "
                              "characters, inputs converted to 0");
    }
    return start.isByte && end.isByte && !step.isFractional;
}

void checkStep(bool increases, bool overshoots, const Step& step) {
    if (increases && step.isNegative) {
        runningBuiltin().failValue(2, "must be greater than 0 for increasing ranges");
    }
    if (overshoots) {
        runningBuiltin().failValue(2, "must be less than the range spanned by argument #1 ($start) "
                                      "and argument #2 ($end)");
    }
}

Array* integerRange(int64_t start, int64_t end, const Step& step) {
    const auto [low, high] = std::minmax(start, end);
    const uint64_t span = static_cast<uint64_t>(high) - static_cast<uint64_t>(low);
    checkStep(start < end, span != 0 && span < step.integer, step);
    const uint64_t steps = span / step.integer;
    if (steps >= maxArraySize - 1) {
        throwValueError("The supplied range exceeds the maximum array size by ",
                        std::to_string(steps - (maxArraySize - 1)), " elements: start=", low,
                        ", end=", high, ", step=", step.integer,
                        ". Calculated size: ", std::to_string(steps),
                        ". Maximum size: ", maxArraySize, ".");
    }
    Array* list = newList(steps + 1);
    const uint64_t stride = start < end ? step.integer : -step.integer;
    for (uint64_t index = 0; index <= steps; ++index) {
        list->values[index] =
            intValue(static_cast<int64_t>(static_cast<uint64_t>(start) + index * stride));
    }
    setListSize(list, steps + 1);
    return list;
}

std::string withOneDecimal(double number) {
    if (std::isinf(number)) {
        return "inf";
    }
    std::array<char, 320> text{};
    return {text.data(),
            static_cast<size_t>(std::snprintf(text.data(), text.size(), "%.1f", number))};
}

Array* floatRange(double start, double end, const Step& step) {
    const auto [low, high] = std::minmax(start, end);
    checkStep(start < end, low != high && high - low < step.real, step);
    const double size = (high - low) / step.real + 1;
    if (size >= maxArraySize) {
        throwValueError("The supplied range exceeds the maximum array size by ",
                        withOneDecimal(size - maxArraySize),
                        " elements: start=", withOneDecimal(low), ", end=", withOneDecimal(high),
                        ", step=", withOneDecimal(step.real), ". Max size: ", maxArraySize);
    }
    const auto count = static_cast<size_t>(std::round(size));
    const double stride = start < end ? step.real : -step.real;
    Array* list = newList(count);
    for (size_t index = 0; index < count; ++index) {
        const double element = start + static_cast<double>(index) * stride;
        if (element < low || element > high) {
            break;
        }
        arrayAppend(list, floatValue(element));
    }
    return list;
}

} // namespace

HOWDAH_FUNCTION(range,
                "(string|int|float $start, string|int|float $end, int|float $step = 1): array") {
    const Step step = readStep(arguments[2]);
    const Bound start = readBound(arguments[0], 1);
    const Bound end = readBound(arguments[1], 2);
    if (areBytes(start, end, step)) {
        Array* bytes = integerRange(start.byte, end.byte, step);
        for (const auto [key, element] : entriesOf(bytes)) {
            element = stringValue(byteString(static_cast<unsigned char>(element.integer)));
        }
        return arrayValue(bytes);
    }
    if (start.number.tag == Tag::Float || end.number.tag == Tag::Float || step.isFractional) {
        return arrayValue(floatRange(toFloat(start.number), toFloat(end.number), step));
    }
    return arrayValue(integerRange(start.number.integer, end.number.integer, step));
}

} // namespace howdah::runtime
