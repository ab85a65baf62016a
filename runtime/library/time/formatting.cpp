// The format letters of `date`.
#include "runtime/core/operators/ascii.h"
#include "runtime/core/process/errors.h"
#include "runtime/library/time/moment.h"

namespace howdah::runtime {
namespace {

std::optional<std::string> formatDayLetter(const WallTime& date, char letter) {
    switch (letter) {
    case 'd':
    case 'j':
        return zeroPadded(date.day, letter == 'd' ? 2 : 1);
    case 'D':
    case 'l':
        return joined(weekdayNames.at(date.weekday()).substr(0, letter == 'D' ? 3 : 9));
    case 'S':
        return date.day / 10 == 1 || date.day % 10 > 3
                   ? "th"
                   : std::array{"th", "st", "nd", "rd"}.at(date.day % 10);
    case 'w':
        return joined(date.weekday());
    case 'N':
        return joined((date.weekday() + 6) % 7 + 1);
    case 'z':
        return joined(date.dayOfYear());
    case 'W':
        return zeroPadded(thursdayOfWeek(date).dayOfYear() / 7 + 1, 2);
    default:
        return std::nullopt;
    }
}

std::optional<std::string> formatMonthOrYearLetter(const WallTime& date, char letter) {
    switch (letter) {
    case 'M':
    case 'F':
        return joined(monthNames.at(date.month - 1).substr(0, letter == 'M' ? 3 : 9));
    case 'm':
    case 'n':
        return zeroPadded(date.month, letter == 'm' ? 2 : 1);
    case 't':
        return joined(daysInMonth(date.year, date.month));
    case 'L':
        return isLeapYear(date.year) ? "1" : "0";
    case 'o':
        return joined(thursdayOfWeek(date).year);
    case 'y':
        return zeroPadded(floorRemainder(date.year, 100), 2);
    case 'X':
    case 'x':
    case 'Y': {
        const bool showsPlus = letter == 'X' || (letter == 'x' && date.year >= 10000);
        return (showsPlus && date.year >= 0 ? "+" : "") + zeroPadded(date.year, 4);
    }
    default:
        return std::nullopt;
    }
}

std::optional<std::string> formatClockLetter(const WallTime& time, char letter) {
    switch (letter) {
    case 'a':
        return time.hour < 12 ? "am" : "pm";
    case 'A':
        return time.hour < 12 ? "AM" : "PM";
    case 'g':
    case 'h':
        return zeroPadded((time.hour + 11) % 12 + 1, letter == 'h' ? 2 : 1);
    case 'G':
    case 'H':
        return zeroPadded(time.hour, letter == 'H' ? 2 : 1);
    case 'i':
        return zeroPadded(time.minute, 2);
    case 's':
        return zeroPadded(time.second, 2);
    default:
        return std::nullopt;
    }
}

std::string formatOtherLetter(const Moment& moment, char letter) {
    switch (letter) {
    case 'B':
        return zeroPadded(floorRemainder(moment.seconds + 3600, secondsPerDay) * 10 / 864, 3);
    case 'u':
        return zeroPadded(moment.microseconds, 6);
    case 'v':
        return zeroPadded(moment.microseconds / 1000, 3);
    case 'e':
        return moment.zone.name();
    case 'T':
        return moment.zone.fixed.abbreviation.empty() ? moment.setting().abbreviation
                                                      : moment.zone.fixed.abbreviation;
    case 'I':
        return moment.setting().isSummer ? "1" : "0";
    case 'p':
        if (const std::string name = moment.setting().abbreviation;
            name == "UTC" || name == "Z" || name == "GMT+0000") {
            return "Z";
        }
        [[fallthrough]];
    case 'P':
    case 'O':
        return formatOffset(moment.setting().offset, letter == 'O' ? "" : ":");
    case 'Z':
        return joined(moment.setting().offset);
    case 'c':
        return formatMoment(moment, "Y-m-d\\TH:i:sP");
    case 'r':
        return formatMoment(moment, "D, d M Y H:i:s O");
    case 'U':
        return joined(moment.seconds);
    default:
        return {letter};
    }
}

std::string formatLetter(const Moment& moment, const WallTime& wall, char letter) {
    for (const auto format : {formatDayLetter, formatMonthOrYearLetter, formatClockLetter}) {
        if (std::optional<std::string> text = format(wall, letter)) {
            return std::move(*text);
        }
    }
    return formatOtherLetter(moment, letter);
}

} // namespace

std::string formatMoment(const Moment& moment, std::string_view format) {
    const WallTime wall = moment.wall();
    std::string text;
    for (size_t at = 0; at < format.size(); ++at) {
        if (format[at] == '\\') {
            text += ascii::at(format, ++at);
        } else {
            text += formatLetter(moment, wall, format[at]);
        }
    }
    return text;
}

} // namespace howdah::runtime
