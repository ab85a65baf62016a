// Seeds and advances the Mersenne Twister.
#include "runtime/library/random/twister.h"

#include "runtime/core/operators/numbers.h"
#include "runtime/library/random/random.h"

namespace howdah::runtime {

Twister::Twister(uint32_t seed, bool isLegacy) : isLegacy(isLegacy) {
    words[0] = seed;
    for (uint32_t index = 1; index < wordCount; ++index) {
        words[index] = 1812433253 * (words[index - 1] ^ (words[index - 1] >> 30)) + index;
    }
    twist();
}

void Twister::twist() {
    constexpr size_t reach = 397;
    const auto mix = [this](size_t index, size_t next, size_t far) {
        const uint32_t joined = (words[index] & 0x80000000) | (words[next] & 0x7fffffff);
        const uint32_t lowBit = (isLegacy ? words[index] : words[next]) & 1;
        words[index] = words[far] ^ (joined >> 1) ^ (-lowBit & 0x9908b0df);
    };
    for (size_t index = 0; index < wordCount - reach; ++index) {
        mix(index, index + 1, index + reach);
    }
    for (size_t index = wordCount - reach; index < wordCount - 1; ++index) {
        mix(index, index + 1, index + reach - wordCount);
    }
    mix(wordCount - 1, 0, reach - 1);
    used = 0;
}

int64_t Twister::scaledTo(int64_t least, int64_t most) {
    const double count = static_cast<double>(most) - static_cast<double>(least) + 1;
    return offsetFrom(least, wrapFloatToInt(count * (((*this)() >> 1) / 0x1p31)));
}

} // namespace howdah::runtime
