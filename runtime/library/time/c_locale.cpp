// What the C locale says about dates and numbers. The constants have the C library's values.
#include "runtime/library/builtin.h"
#include "runtime/library/time/moment.h"

#include <ctime>
#include <langinfo.h>

namespace howdah::runtime {
namespace {

Result formatWithDirectives(Arguments arguments, const Zone& zone) {
    const Moment moment{arguments.optionalInteger(1).value_or(Moment::now(zone).seconds), 0, zone};
    const ClockSetting setting = moment.setting();
    const time_t wallSeconds = moment.wall().seconds();
    tm parts{};
    gmtime_r(&wallSeconds, &parts);
    parts.tm_isdst = setting.isSummer ? 1 : 0;
    parts.tm_gmtoff = setting.offset;
    parts.tm_zone = setting.abbreviation.c_str();
    constexpr size_t longestDirective = 32;
    std::string text(arguments.text(0).size() * longestDirective + 1, '\0');
    text.resize(std::strftime(text.data(), text.size(), bytesOf(arguments.string(0)), &parts));
    return text.empty() ? Result(false) : Result(text);
}

} // namespace

HOWDAH_FUNCTION(strftime, R"(#[Deprecated(since: "8.1",
    message: "use IntlDateFormatter::format() instead")]
    (string $format, ?int $timestamp = null): string|false)") {
    return formatWithDirectives(arguments, defaultZone());
}

HOWDAH_FUNCTION(gmstrftime, R"(#[Deprecated(since: "8.1",
    message: "use IntlDateFormatter::format() instead")]
    (string $format, ?int $timestamp = null): string|false)") {
    return formatWithDirectives(arguments, {.fixed = {.abbreviation = "GMT"}});
}

HOWDAH_FUNCTION(nl_langinfo, "(int $item): string|false") {
    // Other items of the C library are numbers, and not text.
    const int64_t item = arguments.integer(0);
    if ((item >= ABDAY_1 && item <= T_FMT_AMPM) || item == CODESET || item == RADIXCHAR ||
        item == THOUSEP || item == YESEXPR || item == NOEXPR || item == CRNCYSTR) {
        return item == CODESET ? "UTF-8" : nl_langinfo(static_cast<nl_item>(item));
    }
    arguments.warn("Item '", item, "' is not valid");
    return false;
}

HOWDAH_CONSTANT(ABDAY_1, "131072")
HOWDAH_CONSTANT(ABDAY_2, "131073")
HOWDAH_CONSTANT(ABDAY_3, "131074")
HOWDAH_CONSTANT(ABDAY_4, "131075")
HOWDAH_CONSTANT(ABDAY_5, "131076")
HOWDAH_CONSTANT(ABDAY_6, "131077")
HOWDAH_CONSTANT(ABDAY_7, "131078")
HOWDAH_CONSTANT(DAY_1, "131079")
HOWDAH_CONSTANT(DAY_2, "131080")
HOWDAH_CONSTANT(DAY_3, "131081")
HOWDAH_CONSTANT(DAY_4, "131082")
HOWDAH_CONSTANT(DAY_5, "131083")
HOWDAH_CONSTANT(DAY_6, "131084")
HOWDAH_CONSTANT(DAY_7, "131085")
HOWDAH_CONSTANT(ABMON_1, "131086")
HOWDAH_CONSTANT(ABMON_2, "131087")
HOWDAH_CONSTANT(ABMON_3, "131088")
HOWDAH_CONSTANT(ABMON_4, "131089")
HOWDAH_CONSTANT(ABMON_5, "131090")
HOWDAH_CONSTANT(ABMON_6, "131091")
HOWDAH_CONSTANT(ABMON_7, "131092")
HOWDAH_CONSTANT(ABMON_8, "131093")
HOWDAH_CONSTANT(ABMON_9, "131094")
HOWDAH_CONSTANT(ABMON_10, "131095")
HOWDAH_CONSTANT(ABMON_11, "131096")
HOWDAH_CONSTANT(ABMON_12, "131097")
HOWDAH_CONSTANT(MON_1, "131098")
HOWDAH_CONSTANT(MON_2, "131099")
HOWDAH_CONSTANT(MON_3, "131100")
HOWDAH_CONSTANT(MON_4, "131101")
HOWDAH_CONSTANT(MON_5, "131102")
HOWDAH_CONSTANT(MON_6, "131103")
HOWDAH_CONSTANT(MON_7, "131104")
HOWDAH_CONSTANT(MON_8, "131105")
HOWDAH_CONSTANT(MON_9, "131106")
HOWDAH_CONSTANT(MON_10, "131107")
HOWDAH_CONSTANT(MON_11, "131108")
HOWDAH_CONSTANT(MON_12, "131109")
HOWDAH_CONSTANT(AM_STR, "131110")
HOWDAH_CONSTANT(PM_STR, "131111")
HOWDAH_CONSTANT(D_T_FMT, "131112")
HOWDAH_CONSTANT(D_FMT, "131113")
HOWDAH_CONSTANT(T_FMT, "131114")
HOWDAH_CONSTANT(T_FMT_AMPM, "131115")
HOWDAH_CONSTANT(CRNCYSTR, "262159")
HOWDAH_CONSTANT(RADIXCHAR, "65536")
HOWDAH_CONSTANT(THOUSEP, "65537")
HOWDAH_CONSTANT(YESEXPR, "327680")
HOWDAH_CONSTANT(NOEXPR, "327681")
HOWDAH_CONSTANT(CODESET, "14")

} // namespace howdah::runtime
