// SHA-256, with the processor's own instructions where it has them.
#include "runtime/library/hash/algorithms.h"

#include <array>
#include <bit>
#include <sha2.h>

#ifdef __x86_64__
#include <cpuid.h>
#include <immintrin.h>
#endif

namespace howdah::runtime {

#ifdef __x86_64__
namespace {

constexpr size_t sha256BlockSize = 64;

/// The first 32 bits after the point in the cube root of a prime below 512.
constexpr uint32_t cubeRootFraction(uint32_t prime) {
    __uint128_t root = 0;
    for (int bit = 34; bit >= 0; --bit) {
        const __uint128_t tried = root | __uint128_t{1} << bit;
        root = tried * tried * tried <= __uint128_t{prime} << 96 ? tried : root;
    }
    return static_cast<uint32_t>(root);
}

constexpr auto sha256RoundConstants = [] {
    std::array<uint32_t, 64> constants{};
    size_t count = 0;
    for (uint32_t number = 2; count < constants.size(); ++number) {
        uint32_t divisor = 2;
        while (number % divisor != 0) {
            ++divisor;
        }
        if (divisor == number) {
            constants[count++] = cubeRootFraction(number);
        }
    }
    return constants;
}();

bool hasShaInstructions() {
    std::array<unsigned, 4> registers{};
    auto& [eax, ebx, ecx, edx] = registers;
    return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0 && (ebx & bit_SHA) != 0;
}

// NOLINTBEGIN(portability-simd-intrinsics): nothing portable stands for these instructions.

/// The standard's eight working variables, as the instructions want them.
struct Sha256State {
    __m128i abef = _mm_set_epi64x(0x6a09e667bb67ae85, 0x510e527f9b05688c);
    __m128i cdgh = _mm_set_epi64x(0x3c6ef372a54ff53a, 0x1f83d9ab5be0cd19);
};

/// Four words of the message schedule, from the sixteen before them.
[[gnu::target("sha,ssse3")]] __m128i scheduleWords(__m128i oldest, __m128i older, __m128i newer,
                                                   __m128i newest) {
    const __m128i partial = _mm_sha256msg1_epu32(oldest, older);
    return _mm_sha256msg2_epu32(_mm_add_epi32(partial, _mm_alignr_epi8(newest, newer, 4)), newest);
}

[[gnu::target("sha,ssse3")]] void compressBlock(Sha256State& state, const char* block) {
    const __m128i highByteFirst = _mm_set_epi64x(0x0c0d0e0f08090a0b, 0x0405060700010203);
    const auto* message = reinterpret_cast<const __m128i*>(block);
    const auto* constants = reinterpret_cast<const __m128i*>(sha256RoundConstants.data());
    __m128i oldest = _mm_shuffle_epi8(_mm_loadu_si128(message), highByteFirst);
    __m128i older = _mm_shuffle_epi8(_mm_loadu_si128(message + 1), highByteFirst);
    __m128i newer = _mm_shuffle_epi8(_mm_loadu_si128(message + 2), highByteFirst);
    __m128i newest = _mm_shuffle_epi8(_mm_loadu_si128(message + 3), highByteFirst);
    auto [abef, cdgh] = state;
    for (size_t group = 0; group < sha256RoundConstants.size() / 4; ++group) {
        const __m128i inputs = _mm_add_epi32(oldest, _mm_loadu_si128(constants + group));
        cdgh = _mm_sha256rnds2_epu32(cdgh, abef, inputs);
        abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_unpackhi_epi64(inputs, inputs));
        const __m128i next = scheduleWords(oldest, older, newer, newest);
        oldest = older;
        older = newer;
        newer = newest;
        newest = next;
    }
    state = {_mm_add_epi32(state.abef, abef), _mm_add_epi32(state.cdgh, cdgh)};
}

std::string digestOf(const Sha256State& state) {
    const auto abef = std::bit_cast<std::array<uint64_t, 2>>(state.abef);
    const auto cdgh = std::bit_cast<std::array<uint64_t, 2>>(state.cdgh);
    const std::array pairs = {__builtin_bswap64(abef[1]), __builtin_bswap64(cdgh[1]),
                              __builtin_bswap64(abef[0]), __builtin_bswap64(cdgh[0])};
    return {reinterpret_cast<const char*>(pairs.data()), sizeof pairs};
}

// NOLINTEND(portability-simd-intrinsics)

std::string digestByInstructions(std::string_view bytes) {
    const uint64_t bitCount = __builtin_bswap64(8 * bytes.size());
    Sha256State state;
    for (; bytes.size() >= sha256BlockSize; bytes.remove_prefix(sha256BlockSize)) {
        compressBlock(state, bytes.data());
    }
    std::array<char, sha256BlockSize> block{};
    block[bytes.copy(block.data(), bytes.size())] = '\x80';
    if (bytes.size() >= sha256BlockSize - sizeof bitCount) {
        compressBlock(state, block.data());
        block = {};
    }
    std::memcpy(&block[sha256BlockSize - sizeof bitCount], &bitCount, sizeof bitCount);
    compressBlock(state, block.data());
    return digestOf(state);
}

} // namespace
#endif

std::string sha256Digest(std::string_view bytes, uint64_t /*seed*/) {
#ifdef __x86_64__
    static const bool hasInstructions = hasShaInstructions();
    if (hasInstructions) {
        return digestByInstructions(bytes);
    }
#endif
    return libraryDigest<SHA2_CTX, SHA256Init, SHA256Update, SHA256Final, 32>(bytes);
}

} // namespace howdah::runtime
