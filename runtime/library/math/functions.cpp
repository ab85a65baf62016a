// The mathematical constants and functions.
#include "runtime/abi/entry/library.h"
#include "runtime/core/operators/arithmetic.h"
#include "runtime/library/builtin.h"

#include <cmath>
#include <limits>
#include <numbers>

namespace howdah::runtime {

HOWDAH_CONSTANT(M_E, "2.718281828459045")
HOWDAH_CONSTANT(M_LOG2E, "1.4426950408889634")
HOWDAH_CONSTANT(M_LOG10E, "0.4342944819032518")
HOWDAH_CONSTANT(M_LN2, "0.6931471805599453")
HOWDAH_CONSTANT(M_LN10, "2.302585092994046")
HOWDAH_CONSTANT(M_PI, "3.141592653589793")
HOWDAH_CONSTANT(M_PI_2, "1.5707963267948966")
HOWDAH_CONSTANT(M_PI_4, "0.7853981633974483")
HOWDAH_CONSTANT(M_1_PI, "0.3183098861837907")
HOWDAH_CONSTANT(M_2_PI, "0.6366197723675814")
HOWDAH_CONSTANT(M_SQRTPI, "1.772453850905516")
HOWDAH_CONSTANT(M_2_SQRTPI, "1.1283791670955126")
HOWDAH_CONSTANT(M_SQRT2, "1.4142135623730951")
HOWDAH_CONSTANT(M_SQRT1_2, "0.7071067811865476")
HOWDAH_CONSTANT(M_SQRT3, "1.7320508075688772")
HOWDAH_CONSTANT(M_EULER, "0.5772156649015329")
HOWDAH_CONSTANT(M_LNPI, "1.1447298858494002")
HOWDAH_CONSTANT(INF, "INF")
HOWDAH_CONSTANT(NAN, "NAN")

HOWDAH_FUNCTION(sin, "pure (float $num): float") {
    return std::sin(arguments.real(0));
}

HOWDAH_FUNCTION(cos, "pure (float $num): float") {
    return std::cos(arguments.real(0));
}

HOWDAH_FUNCTION(tan, "pure (float $num): float") {
    return std::tan(arguments.real(0));
}

HOWDAH_FUNCTION(asin, "pure (float $num): float") {
    return std::asin(arguments.real(0));
}

HOWDAH_FUNCTION(acos, "pure (float $num): float") {
    return std::acos(arguments.real(0));
}

HOWDAH_FUNCTION(atan, "pure (float $num): float") {
    return std::atan(arguments.real(0));
}

HOWDAH_FUNCTION(sinh, "pure (float $num): float") {
    return std::sinh(arguments.real(0));
}

HOWDAH_FUNCTION(cosh, "pure (float $num): float") {
    return std::cosh(arguments.real(0));
}

HOWDAH_FUNCTION(tanh, "pure (float $num): float") {
    return std::tanh(arguments.real(0));
}

HOWDAH_FUNCTION(asinh, "pure (float $num): float") {
    return std::asinh(arguments.real(0));
}

HOWDAH_FUNCTION(acosh, "pure (float $num): float") {
    return std::acosh(arguments.real(0));
}

HOWDAH_FUNCTION(atanh, "pure (float $num): float") {
    return std::atanh(arguments.real(0));
}

HOWDAH_FUNCTION(exp, "pure (float $num): float") {
    return std::exp(arguments.real(0));
}

HOWDAH_FUNCTION(expm1, "pure (float $num): float") {
    return std::expm1(arguments.real(0));
}

HOWDAH_FUNCTION(log1p, "pure (float $num): float") {
    return std::log1p(arguments.real(0));
}

HOWDAH_FUNCTION(log10, "pure (float $num): float") {
    return std::log10(arguments.real(0));
}

HOWDAH_FUNCTION(sqrt, "pure (float $num): float") {
    return std::sqrt(arguments.real(0));
}

HOWDAH_FUNCTION(atan2, "pure (float $y, float $x): float") {
    return std::atan2(arguments.real(0), arguments.real(1));
}

HOWDAH_FUNCTION(hypot, "pure (float $x, float $y): float") {
    return std::hypot(arguments.real(0), arguments.real(1));
}

HOWDAH_FUNCTION(fmod, "pure (float $num1, float $num2): float") {
    return abi::hw_fmod(arguments.real(0), arguments.real(1));
}

HOWDAH_FUNCTION(fpow, "pure (float $num, float $exponent): float") {
    return std::pow(arguments.real(0), arguments.real(1));
}

HOWDAH_FUNCTION(fdiv, "pure (float $num1, float $num2): float") {
    return arguments.real(0) / arguments.real(1);
}

HOWDAH_FUNCTION(pi, "pure (): float") {
    return std::numbers::pi;
}

HOWDAH_FUNCTION(deg2rad, "pure (float $num): float") {
    return arguments.real(0) / 180 * std::numbers::pi;
}

HOWDAH_FUNCTION(rad2deg, "pure (float $num): float") {
    return arguments.real(0) / std::numbers::pi * 180;
}

HOWDAH_FUNCTION(is_nan, "pure (float $num): bool") {
    return std::isnan(arguments.real(0));
}

HOWDAH_FUNCTION(is_finite, "pure (float $num): bool") {
    return std::isfinite(arguments.real(0));
}

HOWDAH_FUNCTION(is_infinite, "pure (float $num): bool") {
    return std::isinf(arguments.real(0));
}

HOWDAH_FUNCTION(log, "(float $num, float $base = 2.718281828459045): float") {
    const double number = arguments.real(0);
    const double base = arguments.real(1);
    if (base <= 0) {
        arguments.failValue(1, "must be greater than 0");
    }
    if (base == 2) {
        return std::log2(number);
    }
    if (base == 10) {
        return std::log10(number);
    }
    return base == 1 ? std::numeric_limits<double>::quiet_NaN() : std::log(number) / std::log(base);
}

HOWDAH_FUNCTION(pow, "(mixed $num, mixed $exponent): int|float") {
    return power(arguments[0], arguments[1]);
}

HOWDAH_FUNCTION(abs, "pure (int|float $num): int|float") {
    if (arguments.is(0, Tag::Float)) {
        return std::fabs(arguments.real(0));
    }
    return arguments.integer(0) < 0 ? subtract(intValue(0), arguments[0]) : arguments[0];
}

HOWDAH_FUNCTION(intdiv, "(int $num1, int $num2): int") {
    if (arguments.integer(1) == 0) {
        raiseNew("DivisionByZeroError", "Division by zero");
        return {};
    }
    if (arguments.integer(1) == -1 && arguments.integer(0) == std::numeric_limits<int64_t>::min()) {
        throwNew("ArithmeticError", "Division of PHP_INT_MIN by -1 is not an integer");
    }
    return arguments.integer(0) / arguments.integer(1);
}

} // namespace howdah::runtime
