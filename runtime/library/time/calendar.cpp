// Converts between days and dates. The calendar repeats every 400 years, and <chrono> knows one
// era.
#include "runtime/library/time/calendar.h"

#include "runtime/core/objects/names.h"
#include "runtime/core/process/errors.h"

#include <chrono>

namespace howdah::runtime {
namespace {

constexpr int64_t yearsPerEra = 400;
constexpr int64_t daysPerEra = 146097;

__int128 daysSince1970(const WallTime& date) {
    const __int128 months = __int128{date.year} * 12 + date.month - 1;
    const __int128 era = floorDivide(months, 12 * yearsPerEra);
    const auto monthOfEra = static_cast<int>(months - era * 12 * yearsPerEra);
    const std::chrono::sys_days first =
        std::chrono::year(monthOfEra / 12) / (monthOfEra % 12 + 1) / 1;
    return era * daysPerEra + first.time_since_epoch().count() + date.day - 1;
}

template <size_t Count>
std::optional<int64_t> findName(const std::array<std::string_view, Count>& names,
                                std::string_view name) {
    for (size_t index = 0; index < Count; ++index) {
        if (sameName(names[index], name) || sameName(names[index].substr(0, 3), name)) {
            return index;
        }
    }
    return std::nullopt;
}

} // namespace

int64_t checkedSeconds(__int128 seconds) {
    // The margin leaves room for any zone's offset.
    constexpr int64_t limit = INT64_MAX - 400 * secondsPerDay;
    if (seconds > limit || seconds < -limit) {
        throwValueError("Howdah does not support a date that is this far away");
    }
    return static_cast<int64_t>(seconds);
}

WallTime WallTime::at(int64_t seconds) {
    const int64_t days = floorDivide(seconds, secondsPerDay);
    const int64_t time = floorRemainder(seconds, secondsPerDay);
    const std::chrono::year_month_day date(
        std::chrono::sys_days(std::chrono::days(floorRemainder(days, daysPerEra))));
    return {.year = static_cast<int>(date.year()) + floorDivide(days, daysPerEra) * yearsPerEra,
            .month = static_cast<unsigned>(date.month()),
            .day = static_cast<unsigned>(date.day()),
            .hour = time / 3600,
            .minute = time / 60 % 60,
            .second = time % 60};
}

int64_t WallTime::seconds() const {
    return checkedSeconds(((daysSince1970(*this) * 24 + hour) * 60 + minute) * 60 + second);
}

int64_t WallTime::days() const {
    return checkedSeconds(daysSince1970(*this) * secondsPerDay) / secondsPerDay;
}

bool isLeapYear(int64_t year) {
    return std::chrono::year(static_cast<int>(year % yearsPerEra)).is_leap();
}

int64_t daysInMonth(int64_t year, int64_t month) {
    return WallTime{year, month + 1}.days() - WallTime{year, month}.days();
}

bool isValidDate(int64_t year, int64_t month, int64_t day) {
    return month >= 1 && month <= 12 && day >= 1 && day <= daysInMonth(year % yearsPerEra, month);
}

WallTime thursdayOfWeek(const WallTime& date) {
    return WallTime::at((date.days() - (date.weekday() + 6) % 7 + 3) * secondsPerDay);
}

int64_t daysToIsoDate(int64_t year, int64_t week, int64_t day) {
    const int64_t first = WallTime{.year = year}.weekday();
    return checkedSeconds((__int128{week} - 1) * 7 + day - (first > 4 ? first - 7 : first));
}

std::optional<int64_t> findMonth(std::string_view name) {
    const auto index = findName(monthNames, sameName(name, "sept") ? "sep" : name);
    return index ? std::optional(*index + 1) : std::nullopt;
}

std::optional<int64_t> findWeekday(std::string_view name) {
    for (const std::string_view longer : {"tues", "wednes", "thur", "thurs"}) {
        name = sameName(name, longer) ? name.substr(0, 3) : name;
    }
    return findName(weekdayNames, name);
}

} // namespace howdah::runtime
