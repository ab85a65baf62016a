// The history of a time zone, from the system's database.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::runtime {

constexpr std::string_view zoneFolder = "/usr/share/zoneinfo";

/// How clocks are set from some moment on.
struct ClockSetting {
    int64_t since = INT64_MIN;
    int64_t offset = 0; ///< Seconds east of UTC.
    bool isSummer = false;
    std::string abbreviation;
};

/// A change that comes every year, such as "at 2:00 on the last Sunday of March".
struct YearlyChange {
    ClockSetting setting;
    int64_t month = 0;
    int64_t week = 0; ///< 5 is the last.
    int64_t weekday = 0;
    int64_t time = 0; ///< On the clock before the change.
};

struct ZoneRules {
    std::string name;
    std::vector<ClockSetting> history; ///< Never empty.
    std::vector<YearlyChange> yearly;  ///< What follows the history: none, or two changes.

    ClockSetting settingAt(int64_t seconds) const;
    /// The changes of `yearly` in a year, in order.
    std::vector<ClockSetting> changesIn(int64_t year) const;
};

/// The name matches in any case, and is kept as given. The rules are immortal;
/// those of UTC need no database.
const ZoneRules* findZoneRules(std::string_view name);

/// The contents of a file of the database; empty if it is missing.
std::string readZoneFile(std::string_view name);

} // namespace howdah::runtime
