// The printf family.
#include "runtime/core/operators/ascii.h"
#include "runtime/core/operators/short_floats.h"
#include "runtime/core/process/output.h"
#include "runtime/library/strings/format.h"
#include "runtime/library/strings/pieces.h"

#include <charconv>
#include <cmath>
#include <limits>
#include <vector>

namespace howdah::runtime {
namespace {

constexpr int64_t largestField = std::numeric_limits<int32_t>::max();
constexpr int largestFloatPrecision = 53;

struct Conversion {
    char padding = ' ';
    bool alignsLeft = false;
    bool showsPlus = false;
    size_t width = 0;
    std::optional<int64_t> precision;
    bool truncates = false; ///< A number follows the precision's point.
};

std::string formatScientific(double real, int decimals, char marker) {
    DecimalDigits decimal = decimalDigits(real, decimals + 1);
    decimal.digits.resize(static_cast<size_t>(decimals) + 1, '0');
    decimal.digits.insert(1, decimals > 0 ? "." : "");
    return joined(decimal.digits, marker, decimal.point > 0 ? "+" : "", decimal.point - 1);
}

std::string formatMagnitude(double real, char specifier, int precision) {
    if (specifier == 'f' || specifier == 'F') {
        return formatFixed(real, precision);
    }
    if (specifier == 'e' || specifier == 'E') {
        return formatScientific(real, precision, specifier);
    }
    const std::string text = formatFloat(std::fabs(real), precision);
    return ascii::isLower(specifier) ? ascii::lowered(text) : text;
}

class Formatter {
public:
    Formatter(std::string_view format, std::span<const Value> values)
        : format(format), values(values), text(2 * format.size() + 32) {}

    /// Null if the format needs more values; `needed` then says how many.
    String* run() {
        while (!format.empty()) {
            const size_t percent = ascii::skip(format, 0, [](char byte) { return byte != '%'; });
            copyBytes(text.extend(percent), format.substr(0, percent));
            format.remove_prefix(percent);
            if (accept('%') && !convertPlainly()) {
                convertNext();
            }
        }
        return needed > values.size() ? nullptr : text.take();
    }

    size_t neededCount() const { return needed; }

private:
    char next() const { return ascii::at(format, 0); }

    bool accept(char byte) {
        const bool matches = format.starts_with(byte);
        format.remove_prefix(matches ? 1 : 0);
        return matches;
    }

    /// It stops growing at `largestField`.
    int64_t readNumber() {
        int64_t number = 0;
        for (; ascii::isDigit(next()); format.remove_prefix(1)) {
            number = std::min(number * 10 + (next() - '0'), largestField);
        }
        return number;
    }

    std::optional<size_t> readPosition() {
        if (ascii::at(format, ascii::skip(format, 0, ascii::isDigit)) != '$') {
            return std::nullopt;
        }
        const int64_t position = readNumber();
        if (position == 0 || position == largestField) {
            throwValueError("Argument number specifier must be greater than zero and less than ",
                            largestField);
        }
        accept('$');
        return position - 1;
    }

    const Value* takeValue(std::optional<size_t> position) {
        const size_t index = position ? *position : nextIndex++;
        needed = std::max(needed, index + 1);
        return index < values.size() ? &values[index] : nullptr;
    }

    void readFlags(Conversion& conversion) {
        for (;; format.remove_prefix(1)) {
            if (next() == ' ' || next() == '0') {
                conversion.padding = next();
            } else if (next() == '-') {
                conversion.alignsLeft = true;
            } else if (next() == '+') {
                conversion.showsPlus = true;
            } else if (!accept('\'')) {
                return;
            } else if (format.empty()) {
                throwValueError("Missing padding character");
            } else {
                conversion.padding = next();
            }
        }
    }

    /// A width or precision, written out or as `*`. It is nothing if its value is missing.
    std::optional<int64_t> readAmount(const char* name, int64_t least) {
        if (!accept('*')) {
            const int64_t amount = readNumber();
            if (amount == largestField) {
                throwValueError(name, " must be between 0 and ", largestField);
            }
            return amount;
        }
        const Value* given = takeValue(readPosition());
        if (given == nullptr) {
            return std::nullopt;
        }
        const Value amount = dereference(*given);
        if (amount.tag != Tag::Int) {
            throwValueError(name, " must be an integer");
        }
        if (amount.integer < least || amount.integer > largestField) {
            throwValueError(name, " must be between ", least, " and ", largestField);
        }
        return amount.integer;
    }

    /// Most conversions are `%s`, `%d` or like `%02d`, with a value of that type.
    bool convertPlainly() {
        if (nextIndex >= values.size()) {
            return false;
        }
        const Value value = values[nextIndex];
        const bool hasZeros = next() == '0' && ascii::isDigit(ascii::at(format, 1));
        const size_t specifier = hasZeros ? 2 : 0;
        if (next() == 's' && value.tag == Tag::String) {
            copyBytes(text.extend(value.string->length), view(value.string));
        } else if (ascii::at(format, specifier) == 'd' && value.tag == Tag::Int &&
                   value.integer >= 0) {
            const size_t digits = decimalLength(value.integer);
            for (size_t width = hasZeros ? format[1] - '0' : 0; width > digits; --width) {
                text.append('0');
            }
            decimal::writeDigitsBefore(text.extend(digits) + digits, value.integer);
        } else {
            return false;
        }
        format.remove_prefix(specifier + 1);
        needed = std::max(needed, ++nextIndex);
        return true;
    }

    void convertNext() {
        if (accept('%')) {
            return text.append('%');
        }
        const std::optional<size_t> position = readPosition();
        Conversion conversion;
        readFlags(conversion);
        const std::optional<int64_t> width = readAmount("Width", 0);
        if (!width) {
            return;
        }
        conversion.width = static_cast<size_t>(*width);
        if (accept('.')) {
            conversion.truncates = next() == '*' || ascii::isDigit(next());
            conversion.precision = readAmount("Precision", -1);
            if (!conversion.precision) {
                return;
            }
        }
        accept('l');
        const Value* value = takeValue(position);
        if (value == nullptr) {
            return;
        }
        if (format.empty()) {
            throwValueError("Missing format specifier at end of string");
        }
        convert(conversion, next(), *value);
        format.remove_prefix(1);
    }

    void convert(const Conversion& conversion, char specifier, Value value) {
        if (conversion.precision == -1 && !ByteSet("gGhH")(specifier)) {
            throwValueError("Precision -1 is only supported for %g, %G, %h and %H");
        }
        switch (specifier) {
        case 's':
            return pad(conversion, "", truncated(conversion, view(textOf(value))));
        case 'd':
        case 'u':
            return writeDecimal(conversion, toInt(value), specifier == 'd');
        case 'b':
        case 'o':
        case 'x':
        case 'X':
            return writeBits(conversion, static_cast<uint64_t>(toInt(value)), specifier);
        case 'c':
            return text.append(static_cast<char>(toInt(value)));
        case '%':
            return text.append('%');
        default:
            if (!ByteSet("eEfFgGhH")(specifier)) {
                throwValueError("Unknown format specifier \"", specifier, '"');
            }
            return writeFloat(conversion, toFloat(value), specifier);
        }
    }

    static std::string_view truncated(const Conversion& conversion, std::string_view bytes) {
        return conversion.truncates ? bytes.substr(0, conversion.precision.value_or(0)) : bytes;
    }

    static std::string_view signOf(const Conversion& conversion, bool isNegative) {
        if (isNegative) {
            return "-";
        }
        return conversion.showsPlus ? "+" : "";
    }

    void pad(const Conversion& conversion, std::string_view sign, std::string_view body) {
        const size_t length = sign.size() + body.size();
        const size_t fill = conversion.width > length ? conversion.width - length : 0;
        const size_t before = conversion.alignsLeft ? 0 : fill;
        if (fill == 0) {
            copyBytes(copyBytes(text.extend(length), sign), body);
            return;
        }
        const bool fillsAfterSign = conversion.padding == '0';
        text.append(fillsAfterSign ? sign : "");
        text.append(before, conversion.padding);
        text.append(fillsAfterSign ? "" : sign);
        text.append(body);
        text.append(fill - before, conversion.padding);
    }

    void writeDecimal(Conversion conversion, int64_t number, bool isSigned) {
        if (conversion.alignsLeft && conversion.padding == '0') {
            conversion.padding = ' ';
        }
        const auto bits = static_cast<uint64_t>(number);
        const uint64_t magnitude = isSigned && number < 0 ? 0 - bits : bits;
        std::array<char, 20> digits;
        pad(conversion, isSigned ? signOf(conversion, number < 0) : "",
            {digits.data(), std::to_chars(digits.begin(), digits.end(), magnitude).ptr});
    }

    void writeBits(const Conversion& conversion, uint64_t bits, char specifier) {
        const int wideBase = specifier == 'o' ? 8 : 16;
        std::array<char, 64> digits;
        char* end =
            std::to_chars(digits.begin(), digits.end(), bits, specifier == 'b' ? 2 : wideBase).ptr;
        if (specifier == 'X') {
            std::transform(digits.data(), end, digits.data(), ascii::toUpper);
        }
        // With any precision, PHP prints no digit.
        pad(conversion, "", {digits.data(), conversion.truncates ? digits.data() : end});
    }

    void writeFloat(const Conversion& conversion, double real, char specifier) {
        auto precision = static_cast<int>(conversion.precision.value_or(6));
        if (precision > largestFloatPrecision) {
            runningBuiltin().notice("Requested precision of ", precision,
                                    " digits was truncated to PHP maximum of ",
                                    largestFloatPrecision, " digits");
            precision = largestFloatPrecision;
        }
        if (!std::isfinite(real)) {
            return text.append(std::isnan(real) ? "NaN" : formatFloat(real));
        }
        const bool isNegative = ByteSet("gGhH")(specifier) ? std::signbit(real) : real < 0;
        pad(conversion, signOf(conversion, isNegative),
            formatMagnitude(real, specifier, precision));
    }

    std::string_view format;
    std::span<const Value> values;
    StringBuilder text;
    size_t nextIndex = 0;
    size_t needed = 0;
};

size_t printFormatted(const StringHandle& text) {
    writeOutput(view(text));
    return text->length;
}

} // namespace

std::string formatFixed(double real, int decimals) {
    if (std::optional<std::string> text = formatFixedQuickly(std::fabs(real), decimals)) {
        return std::move(*text);
    }
    std::array<char, 64> brief;
    const auto write = [&](char* first, size_t size) {
        return std::to_chars(first, first + size, std::fabs(real), std::chars_format::fixed,
                             decimals);
    };
    if (const auto [end, error] = write(brief.data(), brief.size()); error == std::errc()) {
        return {brief.data(), end};
    }
    std::string text(std::numeric_limits<double>::max_exponent10 + 2 + decimals, '\0');
    text.resize(write(text.data(), text.size()).ptr - text.data());
    return text;
}

String* formatValues(std::string_view format, std::span<const Value> values,
                     size_t precedingCount) {
    Formatter formatter(format, values);
    String* text = formatter.run();
    if (text == nullptr) {
        throwNew("ArgumentCountError", formatter.neededCount() + precedingCount,
                 " arguments are required, ", values.size() + precedingCount, " given");
    }
    return text;
}

String* formatArray(std::string_view format, const Array* values) {
    std::vector<Value> list;
    for (const auto [key, value] : entriesOf(values)) {
        list.push_back(value);
    }
    Formatter formatter(format, list);
    String* text = formatter.run();
    if (text == nullptr) {
        throwValueError("The arguments array must contain ", formatter.neededCount(), " items, ",
                        list.size(), " given");
    }
    return text;
}

HOWDAH_FUNCTION(sprintf, "(string $format, mixed ...$values): string") {
    return formatValues(arguments.text(0), arguments.rest(), 1);
}

HOWDAH_FUNCTION(vsprintf, "(string $format, array $values): string") {
    return formatArray(arguments.text(0), arguments.array(1));
}

HOWDAH_FUNCTION(printf, "(string $format, mixed ...$values): int") {
    return printFormatted(adopt(formatValues(arguments.text(0), arguments.rest(), 1)));
}

HOWDAH_FUNCTION(vprintf, "(string $format, array $values): int") {
    return printFormatted(adopt(formatArray(arguments.text(0), arguments.array(1))));
}

} // namespace howdah::runtime
