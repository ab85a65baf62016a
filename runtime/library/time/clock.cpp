// Reading the clocks and waiting.
#include "runtime/core/process/output.h"
#include "runtime/library/random/random.h"
#include "runtime/library/strings/format.h"
#include "runtime/library/strings/pieces.h"

#include <cerrno>
#include <ctime>

namespace howdah::runtime {
namespace {

constexpr int64_t nanosecondsInSecond = 1'000'000'000;
constexpr int64_t microsecondsInSecond = 1'000'000;

timespec readClock(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return now;
}

int64_t microsecondsNow() {
    const timespec now = readClock(CLOCK_REALTIME);
    return now.tv_sec * microsecondsInSecond + now.tv_nsec / 1000;
}

void waitFor(size_t seconds, size_t nanoseconds) {
    flushStandardOutput();
    timespec left{static_cast<time_t>(seconds), static_cast<long>(nanoseconds)};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {
    }
}

} // namespace

HOWDAH_FUNCTION(time, "(): int") {
    return readClock(CLOCK_REALTIME).tv_sec;
}

HOWDAH_FUNCTION(microtime, "(bool $as_float = false): string|float") {
    const int64_t now = microsecondsNow();
    const double fraction = static_cast<double>(now % microsecondsInSecond) / microsecondsInSecond;
    const int64_t seconds = now / microsecondsInSecond;
    if (arguments.boolean(0)) {
        return static_cast<double>(seconds) + fraction;
    }
    return joined(formatFixed(fraction, 8), ' ', seconds);
}

HOWDAH_FUNCTION(hrtime, "(bool $as_number = false): array|int") {
    const timespec now = readClock(CLOCK_MONOTONIC);
    if (arguments.boolean(0)) {
        return now.tv_sec * nanosecondsInSecond + now.tv_nsec;
    }
    return newListOf(std::array{intValue(now.tv_sec), intValue(now.tv_nsec)});
}

HOWDAH_FUNCTION(sleep, "(int $seconds): int") {
    waitFor(countArgument(arguments, 0, 0), 0);
    return 0;
}

HOWDAH_FUNCTION(usleep, "(int $microseconds): void") {
    const size_t microseconds = countArgument(arguments, 0, 0);
    waitFor(microseconds / microsecondsInSecond, microseconds % microsecondsInSecond * 1000);
    return {};
}

HOWDAH_FUNCTION(time_nanosleep, "(int $seconds, int $nanoseconds): bool") {
    const size_t seconds = countArgument(arguments, 0, 0);
    if (arguments.integer(1) >= nanosecondsInSecond) {
        throwValueError(
            "Nanoseconds was not in the range 0 to 999 999 999 or seconds was negative");
    }
    waitFor(seconds, countArgument(arguments, 1, 0));
    return true;
}

HOWDAH_FUNCTION(time_sleep_until, "(float $timestamp): bool") {
    const double left = arguments.real(0) - static_cast<double>(microsecondsNow()) / 1e6;
    if (!(left > 0)) {
        arguments.warn(
            "Argument #1 ($timestamp) must be greater than or equal to the current time");
        return false;
    }
    const int64_t microseconds = saturateFloatToInt(left * 1e6 + 1);
    waitFor(microseconds / microsecondsInSecond, microseconds % microsecondsInSecond * 1000);
    return true;
}

HOWDAH_FUNCTION(uniqid, R"((string $prefix = "", bool $more_entropy = false): string)") {
    static int64_t last = 0;
    last = std::max(microsecondsNow(), last + 1);
    const std::array parts = {arguments[0], intValue(last / microsecondsInSecond),
                              intValue(last % microsecondsInSecond),
                              floatValue(arguments.boolean(1) ? secureFraction() * 10 : 0)};
    return formatValues(arguments.boolean(1) ? "%s%08x%05x%.8F" : "%s%08x%05x", parts, 0);
}

} // namespace howdah::runtime
