// The algorithms of `hash`.
#pragma once

#include "runtime/core/values/string.h"

#include <span>
#include <string>
#include <string_view>

namespace howdah::runtime {

struct Algorithm {
    std::string_view name;
    /// Most algorithms ignore the seed.
    std::string (*digest)(std::string_view bytes, uint64_t seed);
    size_t blockSize; ///< Zero for one that is not cryptographic.
};

std::span<const Algorithm> hashAlgorithms();

/// These link no other algorithm.
std::string md5Digest(std::string_view bytes, uint64_t seed = 0);
std::string sha1Digest(std::string_view bytes, uint64_t seed = 0);
std::string sha256Digest(std::string_view bytes, uint64_t seed = 0);

template <typename Context, auto start, auto update, auto finish, size_t size>
std::string libraryDigest(std::string_view bytes, uint64_t /*seed*/ = 0) {
    Context context;
    start(&context);
    update(&context, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
    std::string digest(size, '\0');
    finish(reinterpret_cast<uint8_t*>(digest.data()), &context);
    return digest;
}

/// Owned.
String* shownDigest(std::string_view digest, bool isBinary);

/// The time taken does not tell where texts of one length differ.
bool equalsInConstantTime(std::string_view known, std::string_view given);

template <typename Word>
std::string highByteFirst(Word word) {
    std::string bytes(sizeof word, '\0');
    for (size_t index = bytes.size(); index-- > 0; word >>= 8) {
        bytes[index] = static_cast<char>(word);
    }
    return bytes;
}

} // namespace howdah::runtime
