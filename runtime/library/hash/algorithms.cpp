// Checksums and message digests, from libdeflate, libmd, libmurmurhash and xxHash.
#include "runtime/library/hash/algorithms.h"

#include "runtime/library/hash/sha3.h"

#include <algorithm>
#include <array>
#include <libdeflate.h>
#include <md2.h>
#include <md4.h>
#include <murmurhash.h>
#include <rmd160.h>
#include <sha2.h>
#include <xxhash.h>

namespace howdah::runtime {
namespace {

std::string crcDigest(std::string_view bytes, uint64_t /*seed*/) {
    return highByteFirst(libdeflate_crc32(0, bytes.data(), bytes.size()));
}

/// Castagnoli's polynomial, as iSCSI and ext4 use it.
std::string castagnoliDigest(std::string_view bytes, uint64_t /*seed*/) {
    uint32_t remainder = ~0U;
    for (const char byte : bytes) {
        remainder ^= static_cast<uint8_t>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            remainder = remainder >> 1 ^ (remainder & 1) * 0x82f63b78;
        }
    }
    return highByteFirst(~remainder);
}

/// The checksum of bzip2, which PHP calls "crc32" and writes with its low byte first.
std::string bzipDigest(std::string_view bytes, uint64_t /*seed*/) {
    uint32_t remainder = ~0U;
    for (const char byte : bytes) {
        remainder ^= uint32_t{static_cast<uint8_t>(byte)} << 24;
        for (int bit = 0; bit < 8; ++bit) {
            remainder = remainder << 1 ^ (remainder >> 31) * 0x04c11db7;
        }
    }
    return highByteFirst(__builtin_bswap32(~remainder));
}

std::string adlerDigest(std::string_view bytes, uint64_t /*seed*/) {
    return highByteFirst(libdeflate_adler32(1, bytes.data(), bytes.size()));
}

template <typename Word, bool mixesFirst>
std::string fnvDigest(std::string_view bytes, uint64_t /*seed*/) {
    constexpr auto prime = static_cast<Word>(sizeof(Word) == 4 ? 0x01000193 : 0x100000001b3);
    auto hash = static_cast<Word>(sizeof(Word) == 4 ? 0x811c9dc5 : 0xcbf29ce484222325);
    for (const char byte : bytes) {
        const auto octet = static_cast<uint8_t>(byte);
        hash = mixesFirst ? (hash ^ octet) * prime : (hash * prime) ^ octet;
    }
    return highByteFirst(hash);
}

/// SHA-224 is SHA-256 from another first state, without the last word.
void startSha224(SHA2_CTX* context) {
    constexpr std::array<uint32_t, 8> first = {0xc1059ed8, 0x367cd507, 0x3070dd17, 0xf70e5939,
                                               0xffc00b31, 0x68581511, 0x64f98fa7, 0xbefa4fa4};
    SHA256Init(context);
    std::ranges::copy(first, context->state.st32);
}

std::string sha224Digest(std::string_view bytes, uint64_t /*seed*/) {
    return libraryDigest<SHA2_CTX, startSha224, SHA256Update, SHA256Final, 32>(bytes).substr(0, 28);
}

template <size_t size>
std::string spongeDigest(std::string_view bytes, uint64_t /*seed*/) {
    return sha3(bytes, size);
}

/// SHA-512/224 and SHA-512/256 start from the digest of their own name under a masked first state.
template <size_t size>
void startShortSha512(SHA2_CTX* context) {
    const std::string name = "SHA-512/" + std::to_string(8 * size);
    SHA2_CTX masked;
    SHA512Init(&masked);
    for (uint64_t& word : masked.state.st64) {
        word ^= 0xa5a5a5a5a5a5a5a5;
    }
    SHA512Update(&masked, reinterpret_cast<const uint8_t*>(name.data()), name.size());
    SHA512Pad(&masked);
    SHA512Init(context);
    context->state = masked.state;
}

template <size_t size>
std::string shortSha512Digest(std::string_view bytes, uint64_t /*seed*/) {
    return libraryDigest<SHA2_CTX, startShortSha512<size>, SHA512Update, SHA512Final, 64>(bytes)
        .substr(0, size);
}

/// Jenkins's one-at-a-time hash.
std::string jenkinsDigest(std::string_view bytes, uint64_t /*seed*/) {
    uint32_t hash = 0;
    for (const char byte : bytes) {
        hash += static_cast<uint8_t>(byte);
        hash += hash << 10;
        hash ^= hash >> 6;
    }
    hash += hash << 3;
    hash ^= hash >> 11;
    return highByteFirst(hash + (hash << 15));
}

template <typename Word, size_t count, auto murmur>
std::string murmurDigest(std::string_view bytes, uint64_t seed) {
    std::array<Word, count> words{};
    murmur(bytes.data(), bytes.size(), seed, words.data());
    std::string digest;
    for (const Word word : words) {
        digest += highByteFirst(word);
    }
    return digest;
}

template <auto hash>
std::string xxDigest(std::string_view bytes, uint64_t seed) {
    return highByteFirst(hash(bytes.data(), bytes.size(), seed));
}

std::string wideXxDigest(std::string_view bytes, uint64_t seed) {
    const XXH128_hash_t hash = XXH3_128bits_withSeed(bytes.data(), bytes.size(), seed);
    return highByteFirst(hash.high64) + highByteFirst(hash.low64);
}

constexpr auto algorithms = std::to_array<Algorithm>({
    {"md2", libraryDigest<MD2_CTX, MD2Init, MD2Update, MD2Final, 16>, 16},
    {"md4", libraryDigest<MD4_CTX, MD4Init, MD4Update, MD4Final, 16>, 64},
    {"md5", md5Digest, 64},
    {"sha1", sha1Digest, 64},
    {"sha224", sha224Digest, 64},
    {"sha256", sha256Digest, 64},
    {"sha384", libraryDigest<SHA2_CTX, SHA384Init, SHA384Update, SHA384Final, 48>, 128},
    {"sha512/224", shortSha512Digest<28>, 128},
    {"sha512/256", shortSha512Digest<32>, 128},
    {"sha512", libraryDigest<SHA2_CTX, SHA512Init, SHA512Update, SHA512Final, 64>, 128},
    {"sha3-224", spongeDigest<28>, sha3BlockSize(28)},
    {"sha3-256", spongeDigest<32>, sha3BlockSize(32)},
    {"sha3-384", spongeDigest<48>, sha3BlockSize(48)},
    {"sha3-512", spongeDigest<64>, sha3BlockSize(64)},
    {"ripemd160", libraryDigest<RMD160_CTX, RMD160Init, RMD160Update, RMD160Final, 20>, 64},
    {"adler32", adlerDigest, 0},
    {"crc32", bzipDigest, 0},
    {"crc32b", crcDigest, 0},
    {"crc32c", castagnoliDigest, 0},
    {"fnv132", fnvDigest<uint32_t, false>, 0},
    {"fnv1a32", fnvDigest<uint32_t, true>, 0},
    {"fnv164", fnvDigest<uint64_t, false>, 0},
    {"fnv1a64", fnvDigest<uint64_t, true>, 0},
    {"joaat", jenkinsDigest, 0},
    {"murmur3a", murmurDigest<uint32_t, 1, lmmh_x86_32>, 0},
    {"murmur3c", murmurDigest<uint32_t, 4, lmmh_x86_128>, 0},
    {"murmur3f", murmurDigest<uint64_t, 2, lmmh_x64_128>, 0},
    {"xxh32", xxDigest<XXH32>, 0},
    {"xxh64", xxDigest<XXH64>, 0},
    {"xxh3", xxDigest<XXH3_64bits_withSeed>, 0},
    {"xxh128", wideXxDigest, 0},
});

} // namespace

std::span<const Algorithm> hashAlgorithms() {
    return algorithms;
}

} // namespace howdah::runtime
