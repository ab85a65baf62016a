// Rounding, and numbers with grouped digits.
#include "runtime/core/objects/object.h"
#include "runtime/core/operators/decimal.h"
#include "runtime/library/strings/format.h"
#include "runtime/library/strings/pieces.h"

#include <cmath>
#include <cstdlib>
#include <limits>
#include <string>

namespace howdah::runtime {
namespace {

/// The numbers are those that `round` takes.
enum class Rounding : int64_t {
    HalfAwayFromZero = 1,
    HalfTowardsZero,
    HalfEven,
    HalfOdd,
    PositiveInfinity,
    NegativeInfinity,
    TowardsZero,
    AwayFromZero,
};

constexpr int exactPowersOfTen = 22;

Rounding roundingArgument(Arguments arguments) {
    static constexpr auto cases = std::to_array<std::string_view>(
        {"HalfAwayFromZero", "HalfTowardsZero", "HalfEven", "HalfOdd", "PositiveInfinity",
         "NegativeInfinity", "TowardsZero", "AwayFromZero"});
    if (arguments.is(2, Tag::Object)) {
        const auto* found = std::ranges::find(cases, view(enumCaseName(arguments.object(2))));
        return static_cast<Rounding>(found - cases.begin() + 1);
    }
    if (arguments.integer(2) < 1 || arguments.integer(2) > std::ssize(cases)) {
        arguments.failValue(2, "must be a valid rounding mode (RoundingMode::*)");
    }
    return static_cast<Rounding>(arguments.integer(2));
}

/// Whether `magnitude` goes up from `whole`, which stands for `below`; `half` is the next midpoint.
bool roundsUp(Rounding mode, double magnitude, double whole, double below, double half,
              bool isNegative) {
    const bool isOdd = static_cast<int64_t>(whole) % 2 != 0;
    switch (mode) {
    case Rounding::HalfAwayFromZero:
        return magnitude >= half;
    case Rounding::HalfTowardsZero:
        return magnitude > half;
    case Rounding::HalfEven:
        return magnitude > half || (magnitude == half && isOdd);
    case Rounding::HalfOdd:
        return magnitude > half || (magnitude == half && !isOdd);
    case Rounding::PositiveInfinity:
        return !isNegative && magnitude > below;
    case Rounding::NegativeInfinity:
        return isNegative && magnitude > below;
    case Rounding::AwayFromZero:
        return magnitude > below;
    case Rounding::TowardsZero:
        break;
    }
    return false;
}

/// Midpoints are compared as the floats nearest to them, so that 0.285 rounds to 0.29.
double roundToPlaces(double real, int places, Rounding mode) {
    if (!std::isfinite(real) || real == 0) {
        return real;
    }
    const auto exponent = static_cast<size_t>(std::abs(places));
    const double scale = exponent < decimal::powersOfTen.size()
                             ? static_cast<double>(decimal::powersOfTen[exponent])
                             : std::pow(10.0, std::abs(places));
    const auto unscale = [&](double scaled) {
        return places > 0 ? scaled / scale : scaled * scale;
    };
    const double magnitude = std::fabs(real);
    double whole = std::floor(places > 0 ? magnitude * scale : magnitude / scale);
    whole += unscale(whole + 1) == magnitude ? 1 : 0;
    if (!(whole < 1e16)) {
        return real;
    }
    whole +=
        roundsUp(mode, magnitude, whole, unscale(whole), unscale(whole + 0.5), real < 0) ? 1 : 0;
    if (std::abs(places) <= exactPowersOfTen) {
        return std::copysign(unscale(whole), real);
    }
    if (whole == 0) {
        return 0; // PHP goes through text here, which drops the sign.
    }
    const double rounded = stringToFloat(joined(formatFixed(whole, 0), 'e', -places));
    return std::isfinite(rounded) ? std::copysign(rounded, real) : real;
}

int placesArgument(Arguments arguments) {
    constexpr int64_t most = std::numeric_limits<int>::max();
    return static_cast<int>(std::clamp(arguments.integer(1), -most, most));
}

/// The digits of an int's magnitude, rounded half up to `places` if that is negative.
std::string roundedDigits(int64_t number, int places) {
    const auto bits = static_cast<uint64_t>(number);
    const uint64_t magnitude = number < 0 ? 0 - bits : bits;
    if (places < -std::numeric_limits<uint64_t>::digits10) {
        return "0";
    }
    uint64_t unit = 1;
    for (; places < 0; ++places) {
        unit *= 10;
    }
    return std::to_string((magnitude + unit / 2) / unit * unit);
}

} // namespace

HOWDAH_CONSTANT(PHP_ROUND_HALF_UP, "1")
HOWDAH_CONSTANT(PHP_ROUND_HALF_DOWN, "2")
HOWDAH_CONSTANT(PHP_ROUND_HALF_EVEN, "3")
HOWDAH_CONSTANT(PHP_ROUND_HALF_ODD, "4")

HOWDAH_CLASS(RoundingMode, R"(enum RoundingMode {
    case HalfAwayFromZero; case HalfTowardsZero; case HalfEven; case HalfOdd;
    case TowardsZero; case AwayFromZero; case NegativeInfinity; case PositiveInfinity;
})")

HOWDAH_FUNCTION(floor, "pure (int|float $num): float") {
    return std::floor(realOf(arguments[0]));
}

HOWDAH_FUNCTION(ceil, "pure (int|float $num): float") {
    return std::ceil(realOf(arguments[0]));
}

HOWDAH_FUNCTION(round, "(int|float $num, int $precision = 0, RoundingMode|int $mode = 1): float") {
    const Rounding mode = roundingArgument(arguments);
    if (arguments.is(0, Tag::Int) && arguments.integer(1) >= 0) {
        return realOf(arguments[0]);
    }
    return roundToPlaces(realOf(arguments[0]), placesArgument(arguments), mode);
}

HOWDAH_FUNCTION(number_format, R"((int|float $num, int $decimals = 0,
    ?string $decimal_separator = ".", ?string $thousands_separator = ","): string)") {
    constexpr int mostDecimals = 318;
    const int places = placesArgument(arguments);
    const int decimals = std::max(places, 0);
    const double real = realOf(arguments[0]);
    if (!std::isfinite(real)) {
        return std::isnan(real) ? "nan" : "inf";
    }
    const bool isWhole = arguments.is(0, Tag::Int) || (std::fabs(real) >= 0x1p52 && fitsInt(real));
    const std::string digits =
        isWhole ? roundedDigits(toInt(arguments[0]), places)
                : formatFixed(roundToPlaces(real, places, Rounding::HalfAwayFromZero),
                              std::min(decimals, mostDecimals));
    const size_t point = std::min(digits.find('.'), digits.size());
    StringBuilder text;
    text.append(real < 0 && digits.find_first_not_of("0.") != notFound ? "-" : "");
    for (size_t index = 0; index < point; ++index) {
        if (index > 0 && (point - index) % 3 == 0) {
            text.append(arguments.isNull(3) ? "," : arguments.text(3));
        }
        text.append(digits[index]);
    }
    if (decimals > 0) {
        const std::string fraction = digits.substr(std::min(point + 1, digits.size()));
        text.append(arguments.isNull(2) ? "." : arguments.text(2));
        text.append(fraction);
        text.append(static_cast<size_t>(decimals) - fraction.size(), '0');
    }
    return text.take();
}

} // namespace howdah::runtime
