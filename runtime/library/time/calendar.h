// The proleptic Gregorian calendar, for any year that a 64-bit timestamp can reach.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace howdah::runtime {

constexpr int64_t secondsPerDay = 86400;
constexpr int64_t microsecondsPerSecond = 1'000'000;

constexpr std::array<std::string_view, 12> monthNames = {
    "January", "February", "March",     "April",   "May",      "June",
    "July",    "August",   "September", "October", "November", "December"};
constexpr std::array<std::string_view, 7> weekdayNames = {
    "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};

template <typename Number>
constexpr Number floorDivide(Number number, int64_t divisor) {
    return number / divisor - (number % divisor < 0 ? 1 : 0);
}

constexpr int64_t floorRemainder(int64_t number, int64_t divisor) {
    return (number % divisor + divisor) % divisor;
}

/// What a clock and a calendar on the wall show. A field that is out of range carries over.
struct WallTime {
    int64_t year = 1970;
    int64_t month = 1;
    int64_t day = 1;
    int64_t hour = 0;
    int64_t minute = 0;
    int64_t second = 0;

    static WallTime at(int64_t seconds);

    /// Since 1970. It throws if that does not fit an int.
    int64_t seconds() const;
    /// Likewise, for the date alone.
    int64_t days() const;
    /// From 0 for Sunday.
    int64_t weekday() const { return floorRemainder(days() + 4, 7); }
    /// From 0.
    int64_t dayOfYear() const { return days() - WallTime{.year = year}.days(); }
    WallTime normalized() const { return at(seconds()); }
};

bool isLeapYear(int64_t year);
/// The month may be out of range.
int64_t daysInMonth(int64_t year, int64_t month);
bool isValidDate(int64_t year, int64_t month, int64_t day);

/// The Thursday of the same ISO week, which decides the week's year and number.
WallTime thursdayOfWeek(const WallTime& date);
/// The days from the first of January to a day (1 for Monday) of an ISO week.
int64_t daysToIsoDate(int64_t year, int64_t week, int64_t day);

/// Throws for a number of seconds that does not fit an int.
int64_t checkedSeconds(__int128 seconds);

/// From 1, for a full or abbreviated English name in any case.
std::optional<int64_t> findMonth(std::string_view name);
/// Likewise, from 0 for Sunday.
std::optional<int64_t> findWeekday(std::string_view name);

} // namespace howdah::runtime
