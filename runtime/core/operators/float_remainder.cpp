// `fmod` by integer division. The C library's, before glibc 2.38, takes a step for each bit.
#include "runtime/abi/entry/library.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace howdah::runtime {
namespace {

constexpr int fractionBits = 52;

/// A normal float's magnitude is `digits` * 2^`exponent`.
struct BinaryFloat {
    uint64_t digits;
    int exponent;
};

BinaryFloat binaryFormOf(double real) {
    constexpr uint64_t leadingOne = uint64_t{1} << fractionBits;
    constexpr int exponentBias = 1023;
    const auto bits = std::bit_cast<uint64_t>(std::fabs(real));
    return {(bits & (leadingOne - 1)) | leadingOne,
            static_cast<int>(bits >> fractionBits) - exponentBias - fractionBits};
}

} // namespace

extern "C" double hw_fmod(double dividend, double divisor) {
    if (!std::isnormal(dividend) || !std::isnormal(divisor) ||
        std::fabs(dividend) < std::fabs(divisor)) {
        return std::fmod(dividend, divisor);
    }
    constexpr int longestShift = 64;
    const BinaryFloat top = binaryFormOf(dividend);
    const BinaryFloat bottom = binaryFormOf(divisor);
    uint64_t rest = top.digits % bottom.digits;
    for (int left = top.exponent - bottom.exponent; left > 0; left -= longestShift) {
        const __uint128_t shifted = __uint128_t{rest} << std::min(left, longestShift);
        rest = static_cast<uint64_t>(shifted % bottom.digits);
    }
    return std::copysign(std::ldexp(static_cast<double>(rest), bottom.exponent), dividend);
}

} // namespace howdah::runtime
