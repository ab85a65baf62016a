// The functions that format and make timestamps, in the default time zone and in UTC.
#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"
#include "runtime/library/time/moment.h"

namespace howdah::runtime {
namespace {

Moment momentAt(std::optional<int64_t> timestamp, const Zone& zone = defaultZone()) {
    return {.seconds = timestamp.value_or(Moment::now(zone).seconds), .zone = zone};
}

int64_t makeTimestamp(Arguments arguments, const Zone& zone) {
    WallTime wall = Moment::now(zone).wall();
    const std::array fields = {&wall.hour,  &wall.minute, &wall.second,
                               &wall.month, &wall.day,    &wall.year};
    for (size_t index = 0; index < fields.size(); ++index) {
        *fields[index] = arguments.optionalInteger(index).value_or(*fields[index]);
    }
    if (wall.year >= 0 && wall.year <= 100) {
        wall.year += wall.year < 70 ? 2000 : 1900;
    }
    return zone.timestampOf(wall.seconds());
}

} // namespace

HOWDAH_CONSTANT(DATE_ATOM, R"("Y-m-d\\TH:i:sP")")
HOWDAH_CONSTANT(DATE_COOKIE, R"("l, d-M-Y H:i:s T")")
HOWDAH_CONSTANT(DATE_ISO8601, R"("Y-m-d\\TH:i:sO")")
HOWDAH_CONSTANT(DATE_RFC822, R"("D, d M y H:i:s O")")
HOWDAH_CONSTANT(DATE_ISO8601_EXPANDED, R"("X-m-d\\TH:i:sP")")
HOWDAH_CONSTANT(DATE_RFC850, R"("l, d-M-y H:i:s T")")
HOWDAH_CONSTANT(DATE_RFC1036, R"("D, d M y H:i:s O")")
HOWDAH_DEPRECATED_CONSTANT(
    DATE_RFC7231, R"("D, d M Y H:i:s \\G\\M\\T")",
    "since 8.5, as this format ignores the associated timezone and always uses GMT")
HOWDAH_CONSTANT(DATE_RFC1123, R"("D, d M Y H:i:s O")")
HOWDAH_CONSTANT(DATE_RFC2822, R"("D, d M Y H:i:s O")")
HOWDAH_CONSTANT(DATE_RFC3339, R"("Y-m-d\\TH:i:sP")")
HOWDAH_CONSTANT(DATE_RFC3339_EXTENDED, R"("Y-m-d\\TH:i:s.vP")")
HOWDAH_CONSTANT(DATE_RSS, R"("D, d M Y H:i:s O")")
HOWDAH_CONSTANT(DATE_W3C, R"("Y-m-d\\TH:i:sP")")

HOWDAH_FUNCTION(date, "(string $format, ?int $timestamp = null): string") {
    return formatMoment(momentAt(arguments.optionalInteger(1)), arguments.text(0));
}

HOWDAH_FUNCTION(gmdate, "(string $format, ?int $timestamp = null): string") {
    Zone zone = Zone::ofPlace(findZoneRules("UTC"));
    zone.fixed.abbreviation = "GMT";
    return formatMoment(momentAt(arguments.optionalInteger(1), zone), arguments.text(0));
}

HOWDAH_FUNCTION(idate, "(string $format, ?int $timestamp = null): int|false") {
    const std::string_view format = arguments.text(0);
    if (format.size() != 1 || !ByteSet("BdhHiILmNostUwWyYzZjngG")(format.front())) {
        arguments.warn(format.size() != 1 ? "idate format is one char"
                                          : "Unrecognized date format token");
        return false;
    }
    return stringToInt(formatMoment(momentAt(arguments.optionalInteger(1)), format));
}

HOWDAH_FUNCTION(getdate, "(?int $timestamp = null): array") {
    constexpr std::string_view letters = "siHdwmYzlFU";
    constexpr std::array<std::string_view, letters.size()> keys = {
        "seconds", "minutes", "hours",   "mday",  "wday", "mon",
        "year",    "yday",    "weekday", "month", "0"};
    const Moment moment = momentAt(arguments.optionalInteger(0));
    Array* result = newHash(keys.size());
    for (size_t index = 0; index < keys.size(); ++index) {
        const std::string text = formatMoment(moment, letters.substr(index, 1));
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
    const Moment moment = momentAt(arguments.optionalInteger(0));
    Array* result = newList(keys.size());
    for (size_t index = 0; index < keys.size(); ++index) {
        const Value field =
            intValue(stringToInt(formatMoment(moment, letters.substr(index, 1))) - origins[index]);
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
    const Moment moment = momentAt(now.tv_sec);
    Array* result = newHash();
    arraySet(result, "sec", intValue(now.tv_sec));
    arraySet(result, "usec", intValue(microseconds));
    arraySet(result, "minuteswest", intValue(-stringToInt(formatMoment(moment, "Z")) / 60));
    arraySet(result, "dsttime", intValue(stringToInt(formatMoment(moment, "I"))));
    return result;
}

HOWDAH_FUNCTION(mktime, "(int $hour, ?int $minute = null, ?int $second = null, ?int $month = null, "
                        "?int $day = null, ?int $year = null): int|false") {
    return makeTimestamp(arguments, defaultZone());
}

HOWDAH_FUNCTION(gmmktime, "(int $hour, ?int $minute = null, ?int $second = null, "
                          "?int $month = null, ?int $day = null, ?int $year = null): int|false") {
    return makeTimestamp(arguments, Zone());
}

HOWDAH_FUNCTION(checkdate, "pure (int $month, int $day, int $year): bool") {
    const int64_t year = arguments.integer(2);
    return year >= 1 && year <= 32767 &&
           isValidDate(year, arguments.integer(0), arguments.integer(1));
}

HOWDAH_FUNCTION(date_default_timezone_get, "(): string") {
    return defaultZone().name();
}

HOWDAH_FUNCTION(date_default_timezone_set, "(string $timezoneId): bool") {
    const std::string_view name = arguments.text(0);
    const ZoneRules* rules = findZoneRules(name);
    if (rules == nullptr) {
        arguments.notice("Timezone ID '", name, "' is invalid");
        return false;
    }
    defaultZone() = Zone::ofPlace(rules);
    return true;
}

} // namespace howdah::runtime
