// The Mersenne Twister. Unlike std::mt19937 it shows its state, and has PHP's old, faulty variant.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace howdah::runtime {

struct Twister {
    static constexpr size_t wordCount = 624;

    std::array<uint32_t, wordCount> words{};
    size_t used = 0;
    bool isLegacy = false; ///< MT_RAND_PHP.

    Twister() = default;
    Twister(uint32_t seed, bool isLegacy);

    uint32_t operator()() {
        if (used >= wordCount) {
            twist();
        }
        uint32_t bits = words[used++];
        bits ^= bits >> 11;
        bits ^= (bits << 7) & 0x9d2c5680;
        bits ^= (bits << 15) & 0xefc60000;
        return bits ^ (bits >> 18);
    }

    /// The biased way in which the legacy variant picks from a range.
    int64_t scaledTo(int64_t least, int64_t most);

private:
    void twist();
};

} // namespace howdah::runtime
