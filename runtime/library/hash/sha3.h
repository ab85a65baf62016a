// The SHA-3 digests of FIPS 202, which libmd lacks.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace howdah::runtime {

/// The bytes absorbed between two permutations, for a digest of `size` bytes.
constexpr size_t sha3BlockSize(size_t size) {
    return 200 - 2 * size;
}

/// `size` is 28, 32, 48 or 64.
std::string sha3(std::string_view bytes, size_t size);

} // namespace howdah::runtime
