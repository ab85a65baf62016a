// Checksums and message digests, from libdeflate and libmd.
#include "runtime/core/objects/object.h"
#include "runtime/library/encoding/file_contents.h"
#include "runtime/library/encoding/hex.h"
#include "runtime/library/encoding/sha3.h"
#include "runtime/library/strings/pieces.h"

#include <functional>
#include <libdeflate.h>
#include <md4.h>
#include <md5.h>
#include <rmd160.h>
#include <sha1.h>
#include <sha2.h>
#include <string>

namespace howdah::runtime {
namespace {

const uint8_t* octetsOf(std::string_view bytes) {
    return reinterpret_cast<const uint8_t*>(bytes.data());
}

template <typename Context, auto start, auto update, auto finish, size_t size>
std::string libraryDigest(std::string_view bytes) {
    Context context;
    start(&context);
    update(&context, octetsOf(bytes), bytes.size());
    std::string digest(size, '\0');
    finish(reinterpret_cast<uint8_t*>(digest.data()), &context);
    return digest;
}

template <typename Word>
std::string highByteFirst(Word word) {
    std::string bytes(sizeof word, '\0');
    for (size_t index = bytes.size(); index-- > 0; word >>= 8) {
        bytes[index] = static_cast<char>(word);
    }
    return bytes;
}

uint32_t checksumOf(std::string_view bytes) {
    return libdeflate_crc32(0, bytes.data(), bytes.size());
}

std::string crcDigest(std::string_view bytes) {
    return highByteFirst(checksumOf(bytes));
}

/// Castagnoli's polynomial, as iSCSI and ext4 use it.
std::string castagnoliDigest(std::string_view bytes) {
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
std::string bzipDigest(std::string_view bytes) {
    uint32_t remainder = ~0U;
    for (const char byte : bytes) {
        remainder ^= uint32_t{static_cast<uint8_t>(byte)} << 24;
        for (int bit = 0; bit < 8; ++bit) {
            remainder = remainder << 1 ^ (remainder >> 31) * 0x04c11db7;
        }
    }
    return highByteFirst(__builtin_bswap32(~remainder));
}

std::string adlerDigest(std::string_view bytes) {
    return highByteFirst(libdeflate_adler32(1, bytes.data(), bytes.size()));
}

template <typename Word, bool mixesFirst>
std::string fnvDigest(std::string_view bytes) {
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

std::string sha224Digest(std::string_view bytes) {
    return libraryDigest<SHA2_CTX, startSha224, SHA256Update, SHA256Final, 32>(bytes).substr(0, 28);
}

template <size_t size>
std::string spongeDigest(std::string_view bytes) {
    return sha3(bytes, size);
}

constexpr auto md5Digest = libraryDigest<MD5_CTX, MD5Init, MD5Update, MD5Final, 16>;
constexpr auto sha1Digest = libraryDigest<SHA1_CTX, SHA1Init, SHA1Update, SHA1Final, 20>;

struct Algorithm {
    std::string_view name;
    std::string (*digest)(std::string_view);
    size_t blockSize; ///< Zero for one that is not cryptographic.
};

constexpr auto algorithms = std::to_array<Algorithm>({
    {"md4", libraryDigest<MD4_CTX, MD4Init, MD4Update, MD4Final, 16>, 64},
    {"md5", md5Digest, 64},
    {"sha1", sha1Digest, 64},
    {"sha224", sha224Digest, 64},
    {"sha256", libraryDigest<SHA2_CTX, SHA256Init, SHA256Update, SHA256Final, 32>, 64},
    {"sha384", libraryDigest<SHA2_CTX, SHA384Init, SHA384Update, SHA384Final, 48>, 128},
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
});

const Algorithm& algorithmArgument(Arguments arguments, bool isCryptographic) {
    const auto* found =
        std::ranges::find(algorithms, ascii::lowered(arguments.text(0)), &Algorithm::name);
    if (found == algorithms.end() || (isCryptographic && found->blockSize == 0)) {
        arguments.failValue(0, "must be a valid ", isCryptographic ? "cryptographic " : "",
                            "hashing algorithm");
    }
    return *found;
}

std::string keyedDigest(const Algorithm& algorithm, std::string_view data, std::string_view key) {
    std::string block = key.size() > algorithm.blockSize ? algorithm.digest(key) : std::string(key);
    block.resize(algorithm.blockSize);
    const auto masked = [&block](char mask) {
        std::string bytes = block;
        for (char& byte : bytes) {
            byte = static_cast<char>(byte ^ mask);
        }
        return bytes;
    };
    return algorithm.digest(masked(0x5c) + algorithm.digest(masked(0x36).append(data)));
}

/// One block of PBKDF2, as in RFC 8018. Blocks count from 1.
std::string stretchedBlock(const Algorithm& algorithm, std::string_view password,
                           std::string_view salt, size_t rounds, uint32_t number) {
    std::string round = std::string(salt) + highByteFirst(number);
    std::string block;
    for (; rounds > 0; --rounds) {
        round = keyedDigest(algorithm, round, password);
        block.resize(round.size());
        std::ranges::transform(block, round, block.begin(), std::bit_xor<char>());
    }
    return block;
}

String* shownDigest(std::string_view digest, bool isBinary) {
    return isBinary ? newString(digest) : toHex(digest);
}

/// The path is at `index`, and the choice of binary output follows it.
Result digestFile(Arguments arguments, size_t index, std::string (*digest)(std::string_view)) {
    const StringHandle contents = fileArgument(arguments, index);
    if (!contents) {
        return false;
    }
    return shownDigest(digest(view(contents)), arguments.boolean(index + 1));
}

/// The state of a HashContext. It keeps the data, and digests it at the end.
struct PendingDigest {
    const Algorithm* algorithm = nullptr; ///< Null once it is finalized.
    std::optional<std::string> key;
    StringHandle data;

    void visitChildren(const ChildVisitor& visit) const {
        if (data) {
            visit(&data->header);
        }
    }
};

PendingDigest& contextArgument(Arguments arguments) {
    auto& state = nativeState<PendingDigest>(arguments.object(0));
    if (state.algorithm == nullptr) {
        arguments.failType(0, "must be a valid, non-finalized HashContext");
    }
    return state;
}

} // namespace

HOWDAH_FUNCTION(crc32, "pure (string $string): int") {
    return checksumOf(arguments.text(0));
}

HOWDAH_FUNCTION(md5, "pure (string $string, bool $binary = false): string") {
    return shownDigest(md5Digest(arguments.text(0)), arguments.boolean(1));
}

HOWDAH_FUNCTION(sha1, "pure (string $string, bool $binary = false): string") {
    return shownDigest(sha1Digest(arguments.text(0)), arguments.boolean(1));
}

HOWDAH_FUNCTION(hash,
                "(string $algo, string $data, bool $binary = false, array $options = []): string") {
    return shownDigest(algorithmArgument(arguments, false).digest(arguments.text(1)),
                       arguments.boolean(2));
}

HOWDAH_FUNCTION(md5_file, "(string $filename, bool $binary = false): string|false") {
    return digestFile(arguments, 0, md5Digest);
}

HOWDAH_FUNCTION(sha1_file, "(string $filename, bool $binary = false): string|false") {
    return digestFile(arguments, 0, sha1Digest);
}

HOWDAH_FUNCTION(hash_file, "(string $algo, string $filename, bool $binary = false, "
                           "array $options = []): string|false") {
    return digestFile(arguments, 1, algorithmArgument(arguments, false).digest);
}

HOWDAH_FUNCTION(hash_hmac, "(string $algo, #[SensitiveParameter] string $data, "
                           "#[SensitiveParameter] string $key, bool $binary = false): string") {
    return shownDigest(
        keyedDigest(algorithmArgument(arguments, true), arguments.text(1), arguments.text(2)),
        arguments.boolean(3));
}

HOWDAH_FUNCTION(hash_algos, "(): array") {
    ArrayHandle names = adopt(newList());
    for (const Algorithm& algorithm : algorithms) {
        appendText(names, algorithm.name);
    }
    return names;
}

HOWDAH_FUNCTION(hash_hmac_algos, "(): array") {
    ArrayHandle names = adopt(newList());
    for (const Algorithm& algorithm : algorithms) {
        if (algorithm.blockSize != 0) {
            appendText(names, algorithm.name);
        }
    }
    return names;
}

HOWDAH_FUNCTION(hash_pbkdf2, R"((string $algo, #[SensitiveParameter] string $password, string $salt,
                                 int $iterations, int $length = 0, bool $binary = false,
                                 array $options = []): string)") {
    const Algorithm& algorithm = algorithmArgument(arguments, true);
    const size_t rounds = countArgument(arguments, 3, 1);
    const size_t length = countArgument(arguments, 4, 0);
    StringBuilder key(length);
    for (uint32_t number = 1; number == 1 || key.size() < length; ++number) {
        const StringHandle block = adopt(shownDigest(
            stretchedBlock(algorithm, arguments.text(1), arguments.text(2), rounds, number),
            arguments.boolean(5)));
        key.append(view(block).substr(0, length != 0 ? length - key.size() : notFound));
    }
    return key.take();
}

HOWDAH_FUNCTION(hash_equals,
                "(#[SensitiveParameter] $known_string, #[SensitiveParameter] $user_string): bool") {
    for (const size_t index : {0, 1}) {
        if (!arguments.is(index, Tag::String)) {
            arguments.failExpected(index, "string");
        }
    }
    const std::string_view known = arguments.text(0);
    const std::string_view given = arguments.text(1);
    if (known.size() != given.size()) {
        return false;
    }
    // The time taken must not tell where they differ.
    volatile int difference = 0;
    for (size_t index = 0; index < known.size(); ++index) {
        difference = difference | (known[index] ^ given[index]);
    }
    return difference == 0;
}

HOWDAH_CONSTANT(HASH_HMAC, "1")

HOWDAH_NATIVE_CLASS(HashContext, "final class HashContext {}") {
    useNativeState<PendingDigest>(type.native);
    type.native.isSerializable = false;
}

HOWDAH_METHOD(HashContext, __construct, "private ()") {
    throwNew("Exception", "Illegal call to private/final constructor");
}

HOWDAH_FUNCTION(hash_init, R"((string $algo, int $flags = 0, #[SensitiveParameter] string $key = "",
                               array $options = []): HashContext)") {
    const bool isKeyed = (arguments.integer(1) & 1) != 0;
    PendingDigest state{&algorithmArgument(arguments, isKeyed), std::nullopt, adopt(emptyString())};
    if (isKeyed) {
        state.key = nonEmptyArgument(arguments, 2);
    }
    Object* context = newObject(builtinClass("HashContext"));
    nativeState<PendingDigest>(context) = std::move(state);
    return context;
}

HOWDAH_FUNCTION(hash_update, "(HashContext $context, string $data): true") {
    StringHandle& data = contextArgument(arguments).data;
    data.slot() = appendToString(data.get(), arguments.text(1));
    return true;
}

HOWDAH_FUNCTION(hash_copy, "(HashContext $context): HashContext") {
    contextArgument(arguments);
    return cloneObject(arguments.object(0));
}

HOWDAH_FUNCTION(hash_final, "(HashContext $context, bool $binary = false): string") {
    const auto [algorithm, key, data] = std::exchange(contextArgument(arguments), {});
    return shownDigest(key ? keyedDigest(*algorithm, view(data), *key)
                           : algorithm->digest(view(data)),
                       arguments.boolean(1));
}

} // namespace howdah::runtime
