// Dates in the default time zone and in UTC. Zones come from the system's database.
#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"

#include <chrono>
#include <cstdlib>
#include <ctime>
#include <string>
#include <sys/stat.h>

namespace howdah::runtime {
namespace {

/// Immortal, or null for UTC.
String* defaultZone = nullptr;

/// Makes the C library use a zone for a scope. The program never sees the changed environment.
class ZoneScope {
public:
    explicit ZoneScope(const String* zone) {
        if (const char* value = std::getenv("TZ")) {
            before = value;
        }
        setenv("TZ", zone != nullptr ? bytesOf(zone) : "UTC0", 1);
        tzset();
    }
    ZoneScope(const ZoneScope&) = delete;
    ZoneScope& operator=(const ZoneScope&) = delete;
    ~ZoneScope() { before ? setenv("TZ", before->c_str(), 1) : unsetenv("TZ"); }

private:
    std::optional<std::string> before;
};

struct Moment {
    time_t timestamp;
    std::string_view zone;
    tm parts{};

    int64_t year() const { return parts.tm_year + int64_t{1900}; }
};

Moment momentOf(std::optional<int64_t> timestamp, const String* zone) {
    Moment moment{timestamp.value_or(std::time(nullptr)), zone != nullptr ? view(zone) : "UTC"};
    const ZoneScope scope(zone);
    if (localtime_r(&moment.timestamp, &moment.parts) == nullptr) {
        throwValueError("Howdah does not support a timestamp as far away as ", moment.timestamp);
    }
    return moment;
}

std::string formatWithC(const Moment& moment, const char* format) {
    std::array<char, 64> text{};
    return {text.data(), std::strftime(text.data(), text.size(), format, &moment.parts)};
}

std::string zeroPadded(int64_t number, size_t width) {
    const std::string digits = std::to_string(std::abs(number));
    return (number < 0 ? "-" : "") + std::string(width - std::min(width, digits.size()), '0') +
           digits;
}

std::chrono::year calendarYear(int64_t year) {
    // The calendar repeats every 400 years.
    return std::chrono::year(static_cast<int>(year % 400));
}

int64_t daysInMonth(int64_t year, int64_t month) {
    return static_cast<unsigned>(
        (calendarYear(year) / static_cast<int>(month) / std::chrono::last).day());
}

std::string formatMoment(const Moment& moment, std::string_view format);

std::string formatDateLetter(const Moment& moment, char letter) {
    constexpr std::string_view letters = "dDjlNwWFmMnoyaAgGhHisOT";
    constexpr std::array<const char*, letters.size()> directives = {
        "%d", "%a", "%-d", "%A",  "%u",  "%w", "%V", "%B", "%m", "%b", "%-m", "%G",
        "%y", "%P", "%p",  "%-I", "%-H", "%I", "%H", "%M", "%S", "%z", "%Z"};
    if (const size_t index = letters.find(letter); index != notFound) {
        return formatWithC(moment, directives[index]);
    }
    const tm& parts = moment.parts;
    switch (letter) {
    case 'S':
        return parts.tm_mday / 10 == 1 || parts.tm_mday % 10 > 3
                   ? "th"
                   : std::array{"th", "st", "nd", "rd"}[parts.tm_mday % 10];
    case 'z':
        return joined(parts.tm_yday);
    case 't':
        return joined(daysInMonth(moment.year(), parts.tm_mon + 1));
    case 'L':
        return calendarYear(moment.year()).is_leap() ? "1" : "0";
    case 'X':
    case 'x':
    case 'Y': {
        const bool showsPlus = letter == 'X' || (letter == 'x' && moment.year() >= 10000);
        return (showsPlus && moment.year() >= 0 ? "+" : "") + zeroPadded(moment.year(), 4);
    }
    case 'B':
        return zeroPadded(((moment.timestamp + 3600) % 86400 + 86400) % 86400 * 10 / 864, 3);
    case 'u':
        return "000000";
    case 'v':
        return "000";
    case 'e':
        return joined(moment.zone);
    case 'I':
        return parts.tm_isdst > 0 ? "1" : "0";
    case 'p':
    case 'P':
        return letter == 'p' && parts.tm_gmtoff == 0 ? "Z"
                                                     : formatWithC(moment, "%z").insert(3, ":");
    case 'Z':
        return joined(parts.tm_gmtoff);
    case 'c':
        return formatMoment(moment, "Y-m-d\\TH:i:sP");
    case 'r':
        return formatMoment(moment, "D, d M Y H:i:s O");
    case 'U':
        return joined(moment.timestamp);
    default:
        return {letter};
    }
}

std::string formatMoment(const Moment& moment, std::string_view format) {
    std::string text;
    for (size_t at = 0; at < format.size(); ++at) {
        if (format[at] == '\\') {
            text += ascii::at(format, ++at);
        } else {
            text += formatDateLetter(moment, format[at]);
        }
    }
    return text;
}

int64_t makeTimestamp(Arguments arguments, const String* zone) {
    tm parts = momentOf(std::nullopt, zone).parts;
    const std::array fields = {&parts.tm_hour, &parts.tm_min,  &parts.tm_sec,
                               &parts.tm_mon,  &parts.tm_mday, &parts.tm_year};
    for (size_t index = 0; index < fields.size(); ++index) {
        const int64_t given = arguments.optionalInteger(index).value_or(*fields[index]);
        if (given != static_cast<int>(given) || given < -2'000'000'000) {
            arguments.failValue(index, "is larger than Howdah supports");
        }
        *fields[index] = static_cast<int>(given);
    }
    parts.tm_mon -= arguments.isNull(3) ? 0 : 1;
    if (!arguments.isNull(5)) {
        // The years 0 to 69 are this century's, and 70 to 100 count from 1900.
        const int year = parts.tm_year;
        parts.tm_year = year < 0 || year > 100 ? year - 1900 : year + (year < 70 ? 100 : 0);
    }
    parts.tm_isdst = -1;
    const ZoneScope scope(zone);
    return std::mktime(&parts);
}

bool isKnownZone(std::string_view name) {
    const auto isNameByte = [](char byte) {
        return ascii::isAlphanumeric(byte) || ByteSet("/_+-")(byte);
    };
    struct stat status{};
    return std::ranges::all_of(name, isNameByte) && ascii::isUpper(ascii::at(name, 0)) &&
           stat(joined("/usr/share/zoneinfo/", name).c_str(), &status) == 0 &&
           S_ISREG(status.st_mode);
}

} // namespace

HOWDAH_CONSTANT(DATE_ATOM, R"("Y-m-d\\TH:i:sP")")
HOWDAH_CONSTANT(DATE_COOKIE, R"("l, d-M-Y H:i:s T")")
HOWDAH_CONSTANT(DATE_ISO8601, R"("Y-m-d\\TH:i:sO")")
HOWDAH_CONSTANT(DATE_RFC822, R"("D, d M y H:i:s O")")
HOWDAH_CONSTANT(DATE_RFC1123, R"("D, d M Y H:i:s O")")
HOWDAH_CONSTANT(DATE_RFC2822, R"("D, d M Y H:i:s O")")
HOWDAH_CONSTANT(DATE_RFC3339, R"("Y-m-d\\TH:i:sP")")
HOWDAH_CONSTANT(DATE_RFC3339_EXTENDED, R"("Y-m-d\\TH:i:s.vP")")
HOWDAH_CONSTANT(DATE_RSS, R"("D, d M Y H:i:s O")")
HOWDAH_CONSTANT(DATE_W3C, R"("Y-m-d\\TH:i:sP")")

HOWDAH_FUNCTION(date, "(string $format, ?int $timestamp = null): string") {
    return formatMoment(momentOf(arguments.optionalInteger(1), defaultZone), arguments.text(0));
}

HOWDAH_FUNCTION(gmdate, "(string $format, ?int $timestamp = null): string") {
    Moment moment = momentOf(arguments.optionalInteger(1), nullptr);
    moment.parts.tm_zone = "GMT";
    return formatMoment(moment, arguments.text(0));
}

HOWDAH_FUNCTION(idate, "(string $format, ?int $timestamp = null): int|false") {
    const std::string_view format = arguments.text(0);
    if (format.size() != 1 || !ByteSet("BdhHiILmNostUwWyYzZjngG")(format.front())) {
        arguments.warn(format.size() != 1 ? "idate format is one char"
                                          : "Unrecognized date format token");
        return false;
    }
    return stringToInt(formatMoment(momentOf(arguments.optionalInteger(1), defaultZone), format));
}

HOWDAH_FUNCTION(getdate, "(?int $timestamp = null): array") {
    constexpr std::string_view letters = "siHdwmYzlFU";
    constexpr std::array<std::string_view, letters.size()> keys = {
        "seconds", "minutes", "hours",   "mday",  "wday", "mon",
        "year",    "yday",    "weekday", "month", "0"};
    const Moment moment = momentOf(arguments.optionalInteger(0), defaultZone);
    Array* result = newHash(keys.size());
    for (size_t index = 0; index < keys.size(); ++index) {
        const std::string text = formatDateLetter(moment, letters[index]);
        arraySet(result, keys[index],
                 ascii::isLetter(text.front()) ? newStringValue(text)
                                               : intValue(stringToInt(text)));
    }
    return result;
}

HOWDAH_FUNCTION(localtime, "(?int $timestamp = null, bool $associative = false): array") {
    constexpr std::string_view letters = "siHdmYwzI";
    constexpr std::array<std::string_view, letters.size()> keys = {
        "tm_sec",  "tm_min",  "tm_hour", "tm_mday", "tm_mon",
        "tm_year", "tm_wday", "tm_yday", "tm_isdst"};
    constexpr std::array<int64_t, letters.size()> origins = {0, 0, 0, 0, 1, 1900, 0, 0, 0};
    const Moment moment = momentOf(arguments.optionalInteger(0), defaultZone);
    Array* result = newList(keys.size());
    for (size_t index = 0; index < keys.size(); ++index) {
        const Value field =
            intValue(stringToInt(formatDateLetter(moment, letters[index])) - origins[index]);
        if (arguments.boolean(1)) {
            arraySet(result, keys[index], field);
        } else {
            arrayAppend(result, field);
        }
    }
    return result;
}

HOWDAH_FUNCTION(gettimeofday, "(bool $as_float = false): array|float") {
    timespec now{};
    clock_gettime(CLOCK_REALTIME, &now);
    const int64_t microseconds = now.tv_nsec / 1000;
    if (arguments.boolean(0)) {
        return static_cast<double>(now.tv_sec) + static_cast<double>(microseconds) / 1e6;
    }
    const Moment moment = momentOf(now.tv_sec, defaultZone);
    Array* result = newHash();
    arraySet(result, "sec", intValue(now.tv_sec));
    arraySet(result, "usec", intValue(microseconds));
    arraySet(result, "minuteswest", intValue(-stringToInt(formatDateLetter(moment, 'Z')) / 60));
    arraySet(result, "dsttime", intValue(stringToInt(formatDateLetter(moment, 'I'))));
    return result;
}

HOWDAH_FUNCTION(mktime, "(int $hour, ?int $minute = null, ?int $second = null, ?int $month = null, "
                        "?int $day = null, ?int $year = null): int") {
    return makeTimestamp(arguments, defaultZone);
}

HOWDAH_FUNCTION(gmmktime, "(int $hour, ?int $minute = null, ?int $second = null, "
                          "?int $month = null, ?int $day = null, ?int $year = null): int") {
    return makeTimestamp(arguments, nullptr);
}

HOWDAH_FUNCTION(checkdate, "pure (int $month, int $day, int $year): bool") {
    const int64_t month = arguments.integer(0);
    const int64_t day = arguments.integer(1);
    const int64_t year = arguments.integer(2);
    return year >= 1 && year <= 32767 && month >= 1 && month <= 12 && day >= 1 &&
           day <= daysInMonth(year, month);
}

HOWDAH_FUNCTION(date_default_timezone_get, "(): string") {
    return defaultZone != nullptr ? view(defaultZone) : "UTC";
}

HOWDAH_FUNCTION(date_default_timezone_set, "(string $timezoneId): bool") {
    const std::string_view name = arguments.text(0);
    const bool isUtc = ascii::lowered(name) == "utc";
    if (!isUtc && !isKnownZone(name)) {
        arguments.notice("Timezone ID '", name, "' is invalid");
        return false;
    }
    defaultZone = isUtc ? nullptr : internString(name);
    return true;
}

} // namespace howdah::runtime
