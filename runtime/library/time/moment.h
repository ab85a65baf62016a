// A moment in a time zone, and the arithmetic of dates.
#pragma once

#include "runtime/library/time/calendar.h"
#include "runtime/library/time/zone.h"

#include <compare>
#include <utility>

namespace howdah::runtime {

/// A step such as "+1 month" or "last Friday of next month".
struct DateStep {
    enum class Anchor : uint8_t { None, FirstDay, LastDay, FirstWeekday, LastWeekday };
    /// How the day that `weekday` names is found.
    enum class Search : uint8_t { AfterToday, FromToday, InThisWeek };

    int64_t years = 0;
    int64_t months = 0;
    int64_t days = 0;
    int64_t hours = 0;
    int64_t minutes = 0;
    int64_t seconds = 0;
    int64_t microseconds = 0;

    Anchor anchor = Anchor::None;   ///< A place in the month.
    std::optional<int64_t> weekday; ///< From 0 for Sunday; negative after "ago".
    Search search = Search::AfterToday;
    std::optional<int64_t> workdays;

    /// Negates the seven amounts.
    void reverse();
};

struct Moment {
    int64_t seconds = 0;
    int64_t microseconds = 0;
    Zone zone;

    static Moment now(Zone zone);

    ClockSetting setting() const { return zone.settingAt(seconds); }
    WallTime wall() const {
        return WallTime::at(checkedSeconds(__int128{seconds} + setting().offset));
    }
    /// Of two moments with that time, it takes the one with its present offset.
    void setWall(const WallTime& time) {
        seconds = zone.timestampOf(time.seconds(), setting().offset);
    }

    /// Moves to `start` and takes the step, all of it on the wall.
    void moveTo(WallTime start, const DateStep& step);

    std::strong_ordering operator<=>(const Moment& other) const {
        return std::pair(seconds, microseconds) <=> std::pair(other.seconds, other.microseconds);
    }
};

struct DateDifference {
    DateStep step; ///< From the earlier moment to the later one.
    bool isInverted = false;
    int64_t totalDays = 0;
};

DateDifference differenceBetween(const Moment& from, const Moment& to);

/// With the letters of `date`.
std::string formatMoment(const Moment& moment, std::string_view format);

} // namespace howdah::runtime
