// What a text says about a date, and the two parsers that find it.
#pragma once

#include "runtime/core/values/handles.h"
#include "runtime/library/time/moment.h"

namespace howdah::runtime {

struct DateComplaint {
    size_t position = 0;
    char byte = 0;
    std::string_view message;
};

struct DateComplaints {
    std::vector<DateComplaint> warnings;
    std::vector<DateComplaint> errors;

    /// Adds the four entries that `date_parse` and `getLastErrors` share.
    void describe(Array* into) const;
};

struct ParsedDate {
    std::optional<int64_t> year;
    std::optional<int64_t> month;
    std::optional<int64_t> day;
    std::optional<int64_t> hour;
    std::optional<int64_t> minute;
    std::optional<int64_t> second;
    std::optional<int64_t> microsecond;
    std::optional<Zone> zone;
    std::optional<DateStep> step;
    bool hasDate = false; ///< With no time, it means midnight.
    bool hasTime = false;
    bool isTimestamp = false;
    DateComplaints complaints;

    DateStep& addStep() { return step ? *step : step.emplace(); }
    void setMidnight() { hour = minute = second = microsecond = 0; }
    void setTimestamp(int64_t seconds, int64_t microseconds);
    /// Warns, at the end of the text, of a day or a time that does not exist.
    void checkRanges(size_t end);

    /// With the fields that the text gave in place of its own.
    WallTime wallTimeFrom(const WallTime& old) const;
    /// Replaces those fields of `moment`, and takes the step.
    void applyTo(Moment& moment) const;
    /// The moment that the text means when it is read at `now`.
    Moment resolve(Moment now) const;
};

/// The forms of `strtotime`.
ParsedDate parseDateText(std::string_view text);

/// The letters of `DateTime::createFromFormat`.
ParsedDate parseFormattedDate(std::string_view format, std::string_view text);

/// Years of fewer than four digits, below 100, lie from 1970 to 2069.
constexpr int64_t fullYear(int64_t year) {
    return year >= 100 ? year : year + (year < 70 ? 2000 : 1900);
}

/// The microseconds of the digits after a decimal point.
int64_t microsecondsOf(std::string_view digits);

} // namespace howdah::runtime
