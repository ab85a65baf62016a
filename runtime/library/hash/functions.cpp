// The `hash` functions and HashContext.
#include "runtime/core/objects/object.h"
#include "runtime/core/operators/ascii.h"
#include "runtime/library/encoding/file_contents.h"
#include "runtime/library/hash/algorithms.h"
#include "runtime/library/spl/support.h"
#include "runtime/library/strings/pieces.h"

#include <functional>

namespace howdah::runtime {
namespace {

const Algorithm& algorithmArgument(Arguments arguments, bool isCryptographic) {
    const std::span algorithms = hashAlgorithms();
    const auto found =
        std::ranges::find(algorithms, ascii::lowered(arguments.text(0)), &Algorithm::name);
    if (found == algorithms.end() || (isCryptographic && found->blockSize == 0)) {
        arguments.failValue(0, "must be a valid ", isCryptographic ? "cryptographic " : "",
                            "hashing algorithm");
    }
    return *found;
}

std::string keyedDigest(const Algorithm& algorithm, std::string_view data, std::string_view key) {
    std::string block =
        key.size() > algorithm.blockSize ? algorithm.digest(key, 0) : std::string(key);
    block.resize(algorithm.blockSize);
    const auto masked = [&block](char mask) {
        std::string bytes = block;
        for (char& byte : bytes) {
            byte = static_cast<char>(byte ^ mask);
        }
        return bytes;
    };
    return algorithm.digest(masked(0x5c) + algorithm.digest(masked(0x36).append(data), 0), 0);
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

uint64_t seedOption(Arguments arguments, size_t index) {
    if (arrayFind(arguments.array(index), "secret") != nullptr) {
        arguments.failValue(index, "has the option \"secret\", which Howdah does not support");
    }
    const Value* seed = arrayFind(arguments.array(index), "seed");
    return seed != nullptr && dereference(*seed).tag == Tag::Int ? dereference(*seed).integer : 0;
}

/// The state of a HashContext. It keeps the data, and digests it at the end.
struct PendingDigest {
    const Algorithm* algorithm = nullptr; ///< Null once it is finalized.
    std::optional<std::string> key;
    StringHandle data;
    uint64_t seed = 0;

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

void addToContext(Arguments arguments, std::string_view bytes) {
    StringHandle& data = contextArgument(arguments).data;
    data.slot() = appendToString(data.get(), bytes);
}

} // namespace

HOWDAH_FUNCTION(hash,
                "(string $algo, string $data, bool $binary = false, array $options = []): string") {
    const Algorithm& algorithm = algorithmArgument(arguments, false);
    return shownDigest(algorithm.digest(arguments.text(1), seedOption(arguments, 3)),
                       arguments.boolean(2));
}

HOWDAH_FUNCTION(hash_file, "(string $algo, string $filename, bool $binary = false, "
                           "array $options = []): string|false") {
    const Algorithm& algorithm = algorithmArgument(arguments, false);
    const StringHandle contents = fileArgument(arguments, 1);
    if (!contents) {
        return false;
    }
    return shownDigest(algorithm.digest(view(contents), seedOption(arguments, 3)),
                       arguments.boolean(2));
}

HOWDAH_FUNCTION(hash_hmac_file, R"((string $algo, string $filename,
    #[SensitiveParameter] string $key, bool $binary = false): string|false)") {
    const Algorithm& algorithm = algorithmArgument(arguments, true);
    const StringHandle contents = fileArgument(arguments, 1);
    if (!contents) {
        return false;
    }
    return shownDigest(keyedDigest(algorithm, view(contents), arguments.text(2)),
                       arguments.boolean(3));
}

HOWDAH_FUNCTION(hash_hkdf, R"((string $algo, #[SensitiveParameter] string $key, int $length = 0,
    string $info = "", string $salt = ""): string)") {
    constexpr size_t mostBlocks = 255;
    const Algorithm& algorithm = algorithmArgument(arguments, true);
    const std::string key =
        keyedDigest(algorithm, nonEmptyArgument(arguments, 1), arguments.text(4));
    const size_t length = arguments.integer(2) != 0 ? countArgument(arguments, 2, 0) : key.size();
    if (length > mostBlocks * key.size()) {
        arguments.failValue(2, "must be less than or equal to ", mostBlocks * key.size());
    }
    std::string output;
    for (std::string block; output.size() < length; output += block) {
        const auto number = static_cast<char>(output.size() / key.size() + 1);
        block = keyedDigest(algorithm, joined(block, arguments.text(3), number), key);
    }
    return output.substr(0, length);
}

HOWDAH_FUNCTION(hash_hmac, "(string $algo, #[SensitiveParameter] string $data, "
                           "#[SensitiveParameter] string $key, bool $binary = false): string") {
    return shownDigest(
        keyedDigest(algorithmArgument(arguments, true), arguments.text(1), arguments.text(2)),
        arguments.boolean(3));
}

HOWDAH_FUNCTION(hash_algos, "(): array") {
    ArrayHandle names = adopt(newList());
    for (const Algorithm& algorithm : hashAlgorithms()) {
        appendText(names, algorithm.name);
    }
    return names;
}

HOWDAH_FUNCTION(hash_hmac_algos, "(): array") {
    ArrayHandle names = adopt(newList());
    for (const Algorithm& algorithm : hashAlgorithms()) {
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
    return equalsInConstantTime(arguments.text(0), arguments.text(1));
}

HOWDAH_CONSTANT(HASH_HMAC, "1")

HOWDAH_NATIVE_CLASS(HashContext, "final class HashContext {}") {
    useNativeState<PendingDigest>(type.native);
    type.native.isSerializable = false;
}

HOWDAH_METHOD(HashContext, __construct, "private ()") {
    throwNew("Exception", "Illegal call to private/final constructor");
}

HOWDAH_METHOD(HashContext, __debugInfo, "(): array") {
    const Algorithm* algorithm = nativeState<PendingDigest>(arguments.self()).algorithm;
    return algorithm != nullptr ? newRecord({{"algo", newStringValue(algorithm->name)}})
                                : emptyArray();
}

HOWDAH_FUNCTION(hash_init, R"((string $algo, int $flags = 0, #[SensitiveParameter] string $key = "",
                               array $options = []): HashContext)") {
    const bool isKeyed = (arguments.integer(1) & 1) != 0;
    PendingDigest state{&algorithmArgument(arguments, isKeyed), std::nullopt, adopt(emptyString()),
                        seedOption(arguments, 3)};
    if (isKeyed) {
        state.key = nonEmptyArgument(arguments, 2);
    }
    Object* context = newObject(builtinClass("HashContext"));
    nativeState<PendingDigest>(context) = std::move(state);
    return context;
}

HOWDAH_FUNCTION(hash_update, "(HashContext $context, string $data): true") {
    addToContext(arguments, arguments.text(1));
    return true;
}

HOWDAH_FUNCTION(hash_update_stream, "(HashContext $context, $stream, int $length = -1): int") {
    StringBuilder bytes;
    streamArgument(arguments, 1).read(bytes, static_cast<size_t>(arguments.integer(2)));
    addToContext(arguments, bytes.view());
    return bytes.size();
}

HOWDAH_FUNCTION(hash_update_file,
                "(HashContext $context, string $filename, $stream_context = null): bool") {
    const StringHandle contents = fileArgument(arguments, 1);
    addToContext(arguments, contents ? view(contents) : "");
    return static_cast<bool>(contents);
}

HOWDAH_FUNCTION(hash_copy, "(HashContext $context): HashContext") {
    contextArgument(arguments);
    return cloneObject(arguments.object(0));
}

HOWDAH_FUNCTION(hash_final, "(HashContext $context, bool $binary = false): string") {
    const auto [algorithm, key, data, seed] = std::exchange(contextArgument(arguments), {});
    return shownDigest(key ? keyedDigest(*algorithm, view(data), *key)
                           : algorithm->digest(view(data), seed),
                       arguments.boolean(1));
}

} // namespace howdah::runtime
