// Steps from a date, and differences between two.
#include "runtime/library/time/moment.h"

#include <algorithm>
#include <ctime>

namespace howdah::runtime {
namespace {

using Anchor = DateStep::Anchor;

int64_t daysToWeekday(int64_t today, int64_t wanted, const DateStep& step) {
    if (step.search == DateStep::Search::InThisWeek) {
        // The week runs from Monday to Sunday.
        return (wanted == 0 ? 7 : wanted) - (today == 0 ? 7 : today);
    }
    if (wanted < 0) {
        return -wanted - today - 7;
    }
    const bool countsToday = step.days < 0 || step.search == DateStep::Search::FromToday;
    return wanted - today + (wanted < today || (wanted == today && !countsToday) ? 7 : 0);
}

int64_t daysToWorkday(int64_t today, int64_t count) {
    const auto isWeekend = [today](int64_t distance) {
        return floorRemainder(today + distance, 7) % 6 == 0;
    };
    const int64_t direction = count < 0 ? -1 : 1;
    const int64_t weeks = count == 0 ? 0 : (count - direction) / 5;
    int64_t distance = weeks * 7;
    for (int64_t left = count - weeks * 5; left != 0 || isWeekend(distance);) {
        distance += direction;
        left -= left == 0 || isWeekend(distance) ? 0 : direction;
    }
    return distance;
}

void moveToEdgeOfMonth(WallTime& date, Anchor anchor) {
    if (anchor == Anchor::FirstDay || anchor == Anchor::LastDay) {
        date.day = anchor == Anchor::FirstDay ? 1 : daysInMonth(date.year, date.month);
    }
    date = date.normalized();
}

WallTime afterDays(WallTime date, DateStep step) {
    if (step.anchor == Anchor::FirstWeekday || step.anchor == Anchor::LastWeekday) {
        date.day = 1;
        date.month += std::exchange(step.months, 0) + (step.anchor == Anchor::LastWeekday ? 1 : 0);
    }
    moveToEdgeOfMonth(date, step.anchor);
    if (step.weekday) {
        date.day += daysToWeekday(date.weekday(), *step.weekday, step);
        date = date.normalized();
    }
    date.year += step.years;
    date.month += step.months;
    date.day += step.days;
    moveToEdgeOfMonth(date, step.anchor);
    if (step.workdays) {
        date.day += daysToWorkday(date.weekday(), *step.workdays);
    }
    return date;
}

void carry(int64_t& small, int64_t& large, int64_t base) {
    large += floorDivide(small, base);
    small = floorRemainder(small, base);
}

/// Missing days are borrowed from the months before `base`, or from `base` on if it is inverted.
void normalizeDifference(DateDifference& difference, WallTime base) {
    DateStep& step = difference.step;
    carry(step.microseconds, step.seconds, microsecondsPerSecond);
    carry(step.seconds, step.minutes, 60);
    carry(step.minutes, step.hours, 60);
    carry(step.hours, step.days, 24);
    for (; step.days < 0; --step.months) {
        step.days += daysInMonth(base.year, difference.isInverted ? base.month++ : --base.month);
    }
    carry(step.months, step.years, 12);
}

/// In one place, whole days are counted on the wall, but the hours that remain as they pass.
void allowForClockChange(DateStep& step, const Moment& early, const Moment& late) {
    const ClockSetting before = early.setting();
    const ClockSetting after = late.setting();
    const int64_t shift = after.offset - before.offset;
    const int64_t onTheWall = late.seconds - early.seconds + shift;
    bool changedInLastDay = before.isSummer && !after.isSummer && onTheWall < secondsPerDay;
    if (!before.isSummer && after.isSummer) {
        const int64_t dayLater = early.seconds + secondsPerDay;
        const bool isSkipped = dayLater > after.since && dayLater <= after.since + shift;
        changedInLastDay = !isSkipped && onTheWall % secondsPerDay > late.seconds - after.since;
    }
    if (changedInLastDay) {
        step.hours -= shift / 3600;
        step.minutes -= shift % 3600 / 60;
    }
}

DateStep fieldsBetween(const WallTime& start, const WallTime& end) {
    return {end.year - start.year, end.month - start.month,   end.day - start.day,
            end.hour - start.hour, end.minute - start.minute, end.second - start.second};
}

} // namespace

void DateStep::reverse() {
    for (int64_t* amount : {&years, &months, &days, &hours, &minutes, &seconds, &microseconds}) {
        *amount = -*amount;
    }
}

Moment Moment::now(Zone zone) {
    timespec time{};
    clock_gettime(CLOCK_REALTIME, &time);
    return {time.tv_sec, time.tv_nsec / 1000, std::move(zone)};
}

void Moment::moveTo(WallTime start, const DateStep& step) {
    WallTime wall = afterDays(start, step);
    wall.hour += step.hours;
    wall.minute += step.minutes;
    wall.second = checkedSeconds(__int128{wall.second} + step.seconds);
    microseconds += step.microseconds;
    carry(microseconds, wall.second, microsecondsPerSecond);
    setWall(wall);
}

DateDifference differenceBetween(const Moment& from, const Moment& to) {
    const bool isInverted = to < from;
    const Moment& early = isInverted ? to : from;
    const Moment& late = isInverted ? from : to;
    const bool isOnePlace = early.zone.rules != nullptr && early.zone.rules == late.zone.rules;
    const int64_t shift = late.setting().offset - early.setting().offset;
    const WallTime start = early.wall();
    const WallTime end = late.wall();
    const int64_t elapsed = checkedSeconds(__int128{late.seconds} - early.seconds);
    const bool usesWall = isOnePlace && elapsed + shift >= 0;

    DateDifference difference{fieldsBetween(start, end), isInverted};
    difference.step.microseconds = late.microseconds - early.microseconds;
    difference.step.seconds -= usesWall ? 0 : shift;
    normalizeDifference(difference, isInverted ? start : end);
    if (usesWall) {
        allowForClockChange(difference.step, early, late);
    }
    const bool lacksFraction = late.microseconds < early.microseconds && (usesWall || shift == 0);
    difference.totalDays =
        (elapsed + (usesWall ? shift : 0) - (lacksFraction ? 1 : 0)) / secondsPerDay;
    return difference;
}

} // namespace howdah::runtime
