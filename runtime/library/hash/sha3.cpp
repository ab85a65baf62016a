// The Keccak sponge. The steps of a round have the names that FIPS 202 gives them.
#include "runtime/library/hash/sha3.h"

#include <array>
#include <bit>
#include <cstdint>
#include <utility>

namespace howdah::runtime {
namespace {

constexpr size_t side = 5;
constexpr int keccakRounds = 24;
using Lanes = std::array<uint64_t, side * side>;

void theta(Lanes& lanes) {
    std::array<uint64_t, side> parity{};
    for (size_t index = 0; index < lanes.size(); ++index) {
        parity[index % side] ^= lanes[index];
    }
    for (size_t index = 0; index < lanes.size(); ++index) {
        lanes[index] ^=
            parity[(index + side - 1) % side] ^ std::rotl(parity[(index + 1) % side], 1);
    }
}

/// One walk visits every lane but the first, and turns each by the next triangular number.
void rhoAndPi(Lanes& lanes) {
    size_t column = 1;
    size_t row = 0;
    uint64_t carried = lanes[column];
    for (int step = 1; step < std::ssize(lanes); ++step) {
        column = std::exchange(row, (2 * column + 3 * row) % side);
        carried =
            std::exchange(lanes[column + side * row], std::rotl(carried, step * (step + 1) / 2));
    }
}

void chi(Lanes& lanes) {
    const Lanes before = lanes;
    for (size_t index = 0; index < lanes.size(); ++index) {
        const size_t row = index - index % side;
        lanes[index] ^= ~before[row + (index + 1) % side] & before[row + (index + 2) % side];
    }
}

/// The round's constant is the next seven bits of a feedback shift register.
void iota(Lanes& lanes, uint8_t& feedback) {
    for (int bit = 0; bit < 7; ++bit) {
        lanes[0] ^= uint64_t{feedback & 1U} << ((1 << bit) - 1);
        feedback = static_cast<uint8_t>(feedback << 1 ^ (feedback >> 7) * 0x71);
    }
}

void permuteLanes(Lanes& lanes) {
    uint8_t feedback = 1;
    for (int round = 0; round < keccakRounds; ++round) {
        theta(lanes);
        rhoAndPi(lanes);
        chi(lanes);
        iota(lanes, feedback);
    }
}

void absorb(Lanes& lanes, size_t at, uint8_t byte) {
    lanes[at / 8] ^= uint64_t{byte} << (at % 8 * 8);
}

} // namespace

std::string sha3(std::string_view bytes, size_t size) {
    const size_t blockSize = sha3BlockSize(size);
    Lanes lanes{};
    size_t at = 0;
    for (const char byte : bytes) {
        absorb(lanes, at, static_cast<uint8_t>(byte));
        if (++at == blockSize) {
            permuteLanes(lanes);
            at = 0;
        }
    }
    absorb(lanes, at, 0x06);
    absorb(lanes, blockSize - 1, 0x80);
    permuteLanes(lanes);
    std::string digest(size, '\0');
    for (size_t index = 0; index < size; ++index) {
        digest[index] = static_cast<char>(lanes[index / 8] >> (index % 8 * 8));
    }
    return digest;
}

} // namespace howdah::runtime
