// Seeded and secure random numbers.
#include "runtime/library/random/random.h"

#include "runtime/library/strings/pieces.h"

#include <cerrno>
#include <limits>
#include <sys/random.h>

namespace howdah::runtime {
namespace {

constexpr int64_t largestRandom = std::numeric_limits<int32_t>::max();

std::optional<Twister> twister;

uint32_t next32() {
    if (!twister) [[unlikely]] {
        twister.emplace(static_cast<uint32_t>(secureBits()), false);
    }
    return (*twister)();
}

uint64_t next64() {
    const uint64_t low = next32();
    return uint64_t{next32()} << 32 | low;
}

int64_t drawForRand(int64_t least, int64_t most) {
    return twister && twister->isLegacy ? twister->scaledTo(least, most)
                                        : randomInRange(least, most);
}

bool hasRange(Arguments arguments) {
    if (arguments.count() != 0 && (arguments.isNull(0) || arguments.isNull(1))) {
        throwNew("ArgumentCountError", arguments.functionName(),
                 "() expects exactly 2 arguments, 1 given");
    }
    return arguments.count() != 0;
}

} // namespace

int64_t randomInRange(int64_t least, int64_t most) {
    const uint64_t width = widthOfRange(least, most);
    const bool isNarrow = width <= std::numeric_limits<uint32_t>::max();
    return offsetFrom(least, isNarrow ? drawUpTo(static_cast<uint32_t>(width), next32)
                                      : drawUpTo(width, next64));
}

void fillSecurely(char* bytes, size_t count) {
    while (count > 0) {
        const ssize_t filled = getrandom(bytes, count, 0);
        if (filled < 0 && errno != EINTR) {
            throwNew("Random\\RandomException", "Could not gather sufficient random data");
        }
        bytes += std::max<ssize_t>(filled, 0);
        count -= std::max<ssize_t>(filled, 0);
    }
}

uint64_t secureBits() {
    uint64_t bits = 0;
    fillSecurely(reinterpret_cast<char*>(&bits), sizeof bits);
    return bits;
}

void countRejectedDraw(int& rejected) {
    constexpr int mostAttempts = 50;
    if (++rejected > mostAttempts) {
        throwNew("Random\\BrokenRandomEngineError",
                 "Failed to generate an acceptable random number in ", mostAttempts, " attempts");
    }
}

Twister twisterOfArguments(Arguments arguments) {
    const bool isLegacy = arguments.integer(1) == 1;
    if (isLegacy) {
        deprecate("The MT_RAND_PHP variant of Mt19937 is deprecated");
    }
    return {static_cast<uint32_t>(arguments.isNull(0) ? secureBits() : arguments.integer(0)),
            isLegacy};
}

String* shuffledBytes(std::string_view bytes, const RangeDraw& draw) {
    std::string text(bytes);
    for (int64_t last = std::ssize(text) - 1; last > 0; --last) {
        std::swap(text[last], text[draw(0, last)]);
    }
    return newString(text);
}

HOWDAH_CONSTANT(MT_RAND_MT19937, "0")
HOWDAH_DEPRECATED_CONSTANT(MT_RAND_PHP, "1",
                           "since 8.3, as it uses a biased non-standard variant of Mt19937")

HOWDAH_FUNCTION(mt_srand, "(?int $seed = null, int $mode = 0): void") {
    twister = twisterOfArguments(arguments);
    return {};
}
HOWDAH_ALIAS(srand, mt_srand)

HOWDAH_FUNCTION(mt_getrandmax, "pure (): int") {
    return largestRandom;
}
HOWDAH_ALIAS(getrandmax, mt_getrandmax)

HOWDAH_FUNCTION(mt_rand, "(int $min = UNKNOWN, int $max = UNKNOWN): int") {
    if (!hasRange(arguments)) {
        return next32() >> 1;
    }
    if (arguments.integer(1) < arguments.integer(0)) {
        arguments.failValue(1, "must be greater than or equal to argument #1 ($min)");
    }
    return drawForRand(arguments.integer(0), arguments.integer(1));
}

HOWDAH_FUNCTION(rand, "(int $min = UNKNOWN, int $max = UNKNOWN): int") {
    if (!hasRange(arguments)) {
        return next32() >> 1;
    }
    return drawForRand(std::min(arguments.integer(0), arguments.integer(1)),
                       std::max(arguments.integer(0), arguments.integer(1)));
}

HOWDAH_FUNCTION(random_int, "(int $min, int $max): int") {
    const int64_t least = arguments.integer(0);
    if (least > arguments.integer(1)) {
        arguments.failValue(0, "must be less than or equal to argument #2 ($max)");
    }
    return offsetFrom(least, drawUpTo(widthOfRange(least, arguments.integer(1)), secureBits));
}

HOWDAH_FUNCTION(random_bytes, "(int $length): string") {
    StringHandle bytes = adopt(allocateString(countArgument(arguments, 0, 1)));
    fillSecurely(bytesOf(bytes.get()), bytes->length);
    return bytes;
}

HOWDAH_FUNCTION(lcg_value, R"(#[Deprecated(since: "8.4",
    message: "use \\Random\\Randomizer::getFloat() instead")] (): float)") {
    return secureFraction();
}

HOWDAH_FUNCTION(str_shuffle, "(string $string): string") {
    return shuffledBytes(arguments.text(0), randomInRange);
}

} // namespace howdah::runtime
