// `crypt` and the password functions, on libxcrypt.
#include "runtime/library/hash/algorithms.h"
#include "runtime/library/random/random.h"
#include "runtime/library/spl/support.h"
#include "runtime/library/strings/pieces.h"

#include <crypt.h>
#include <memory>

namespace howdah::runtime {
namespace {

constexpr std::string_view bcryptName = "2y";
constexpr int64_t defaultCost = 12;

/// A failure gives `*0`, or `*1` if the salt is `*0`.
std::string hashWithSalt(std::string_view password, const char* salt) {
    // bcrypt reads no more than this, and libxcrypt would refuse a long password.
    constexpr size_t bcryptLimit = 72;
    const bool isBcrypt = std::string_view(salt).starts_with("$2");
    const std::string phrase(password.substr(0, isBcrypt ? bcryptLimit : notFound));
    const auto memory = std::make_unique<crypt_data>();
    const char* hash = crypt_rn(phrase.c_str(), salt, memory.get(), sizeof(crypt_data));
    if (hash != nullptr) {
        return hash;
    }
    return std::string_view(salt).starts_with("*0") ? "*1" : "*0";
}

std::optional<int64_t> bcryptCostOf(std::string_view hash) {
    constexpr size_t bcryptLength = 60;
    return hash.size() == bcryptLength && hash.starts_with("$2y$")
               ? std::optional(stringToInt(hash.substr(4, 2)))
               : std::nullopt;
}

bool asksForBcrypt(Arguments arguments) {
    if (arguments.is(1, Tag::String)) {
        return arguments.text(1) == bcryptName;
    }
    return arguments.isNull(1) || arguments.integer(1) == 0 || arguments.integer(1) == 1;
}

int64_t costOption(Arguments arguments) {
    const Value* cost = arrayFind(arguments.array(2), "cost");
    return cost != nullptr ? toInt(*cost) : defaultCost;
}

} // namespace

HOWDAH_CONSTANT(CRYPT_SALT_LENGTH, "123")
HOWDAH_CONSTANT(CRYPT_STD_DES, "1")
HOWDAH_CONSTANT(CRYPT_EXT_DES, "1")
HOWDAH_CONSTANT(CRYPT_MD5, "1")
HOWDAH_CONSTANT(CRYPT_BLOWFISH, "1")
HOWDAH_CONSTANT(CRYPT_SHA256, "1")
HOWDAH_CONSTANT(CRYPT_SHA512, "1")
HOWDAH_CONSTANT(PASSWORD_DEFAULT, R"("2y")")
HOWDAH_CONSTANT(PASSWORD_BCRYPT, R"("2y")")
HOWDAH_CONSTANT(PASSWORD_BCRYPT_DEFAULT_COST, "12")

HOWDAH_FUNCTION(crypt, "(#[SensitiveParameter] string $string, string $salt): string") {
    return hashWithSalt(arguments.text(0), bytesOf(arguments.string(1)));
}

HOWDAH_FUNCTION(password_hash, R"((#[SensitiveParameter] string $password, string|int|null $algo,
    array $options = []): string)") {
    if (!asksForBcrypt(arguments)) {
        arguments.failValue(1, "must be a valid password hashing algorithm");
    }
    if (arguments.text(0).find('\0') != notFound) {
        throwValueError("Bcrypt password must not contain null character");
    }
    const int64_t cost = costOption(arguments);
    if (cost < 4 || cost > 31) {
        throwValueError("Invalid bcrypt cost parameter specified: ", cost);
    }
    if (arrayFind(arguments.array(2), "salt") != nullptr) {
        arguments.warn("The \"salt\" option has been ignored, since providing a custom salt is no "
                       "longer supported");
    }
    std::array<char, 16> noise{};
    fillSecurely(noise.data(), noise.size());
    std::array<char, CRYPT_GENSALT_OUTPUT_SIZE> salt{};
    crypt_gensalt_rn("$2y$", cost, noise.data(), noise.size(), salt.data(), salt.size());
    return hashWithSalt(arguments.text(0), salt.data());
}

HOWDAH_FUNCTION(password_verify, "(#[SensitiveParameter] string $password, string $hash): bool") {
    const std::string hash = hashWithSalt(arguments.text(0), bytesOf(arguments.string(1)));
    return !hash.starts_with('*') && equalsInConstantTime(hash, arguments.text(1));
}

HOWDAH_FUNCTION(password_needs_rehash,
                "(string $hash, string|int|null $algo, array $options = []): bool") {
    return asksForBcrypt(arguments) && bcryptCostOf(arguments.text(0)) != costOption(arguments);
}

HOWDAH_FUNCTION(password_get_info, "(string $hash): array") {
    const std::optional<int64_t> cost = bcryptCostOf(arguments.text(0));
    Array* options = cost ? newRecord({{"cost", intValue(*cost)}}) : emptyArray();
    return newRecord({{"algo", cost ? newStringValue(bcryptName) : nullValue()},
                      {"algoName", newStringValue(cost ? "bcrypt" : "unknown")},
                      {"options", arrayValue(options)}});
}

HOWDAH_FUNCTION(password_algos, "(): array") {
    return newTuple({newStringValue(bcryptName)});
}

} // namespace howdah::runtime
