// Turns a parsed date into a moment or an array.
#include "runtime/library/time/parsed_date.h"

#include "runtime/library/spl/support.h"
#include "runtime/library/strings/pieces.h"

namespace howdah::runtime {
namespace {

Value describeComplaints(const std::vector<DateComplaint>& complaints) {
    Array* messages = newHash();
    for (const DateComplaint& complaint : complaints) {
        arraySet(messages, Key::ofInt(static_cast<int64_t>(complaint.position)),
                 newStringValue(complaint.message));
    }
    return arrayValue(messages);
}

Value intOrFalse(std::optional<int64_t> number) {
    return number ? intValue(*number) : boolValue(false);
}

void describeZone(Array* into, const Zone& zone) {
    const bool isUtc = zone.name() == "UTC";
    const Zone::Kind kind = isUtc ? Zone::Kind::Abbreviation : zone.kind;
    arraySet(into, "zone_type", intValue(static_cast<int64_t>(kind)));
    if (kind == Zone::Kind::Place) {
        arraySet(into, "tz_id", newStringValue(zone.name()));
        return;
    }
    arraySet(into, "zone", intValue(zone.fixed.offset - (zone.fixed.isSummer ? 3600 : 0)));
    arraySet(into, "is_dst", boolValue(zone.fixed.isSummer));
    if (kind == Zone::Kind::Abbreviation) {
        arraySet(into, "tz_abbr", newStringValue(zone.name()));
    }
}

Array* describeStep(const DateStep& step) {
    Array* fields = newRecord({{"year", intValue(step.years)},
                               {"month", intValue(step.months)},
                               {"day", intValue(step.days)},
                               {"hour", intValue(step.hours)},
                               {"minute", intValue(step.minutes)},
                               {"second", intValue(step.seconds)}});
    if (step.weekday) {
        arraySet(fields, "weekday", intValue(*step.weekday));
    }
    if (step.workdays) {
        arraySet(fields, "weekdays", intValue(*step.workdays));
    }
    if (step.anchor == DateStep::Anchor::FirstDay) {
        arraySet(fields, "first_day_of_month", boolValue(true));
    } else if (step.anchor == DateStep::Anchor::LastDay) {
        arraySet(fields, "last_day_of_month", boolValue(true));
    }
    return fields;
}

Array* describeParsedDate(const ParsedDate& date) {
    const double fraction = static_cast<double>(date.microsecond.value_or(0)) / 1e6;
    Array* fields =
        newRecord({{"year", intOrFalse(date.year)},
                   {"month", intOrFalse(date.month)},
                   {"day", intOrFalse(date.day)},
                   {"hour", intOrFalse(date.hour)},
                   {"minute", intOrFalse(date.minute)},
                   {"second", intOrFalse(date.second)},
                   {"fraction", date.microsecond ? floatValue(fraction) : boolValue(false)}});
    date.complaints.describe(fields);
    arraySet(fields, "is_localtime", boolValue(date.zone.has_value()));
    if (date.zone) {
        describeZone(fields, *date.zone);
    }
    if (date.step) {
        arraySet(fields, "relative", arrayValue(describeStep(*date.step)));
    }
    return fields;
}

} // namespace

int64_t microsecondsOf(std::string_view digits) {
    std::string six(digits);
    six.resize(6, '0');
    return stringToInt(six);
}

void DateComplaints::describe(Array* into) const {
    arraySet(into, "warning_count", intValue(std::ssize(warnings)));
    arraySet(into, "warnings", describeComplaints(warnings));
    arraySet(into, "error_count", intValue(std::ssize(errors)));
    arraySet(into, "errors", describeComplaints(errors));
}

void ParsedDate::setTimestamp(int64_t seconds, int64_t microseconds) {
    year = 1970;
    month = day = 1;
    setMidnight();
    addStep().seconds = checkedSeconds(__int128{addStep().seconds} + seconds);
    addStep().microseconds = microseconds;
    zone = Zone::ofOffset(0);
    isTimestamp = true;
}

void ParsedDate::checkRanges(size_t end) {
    if (hour.value_or(0) > 23 || minute.value_or(0) > 59 || second.value_or(0) > 59) {
        complaints.warnings.push_back({end, 0, "The parsed time was invalid"});
    }
    if (month && day && !isValidDate(year.value_or(2000), *month, *day)) {
        complaints.warnings.push_back({end, 0, "The parsed date was invalid"});
    }
}

WallTime ParsedDate::wallTimeFrom(const WallTime& old) const {
    return {year.value_or(old.year), month.value_or(old.month),   day.value_or(old.day),
            hour.value_or(old.hour), minute.value_or(old.minute), second.value_or(old.second)};
}

void ParsedDate::applyTo(Moment& moment) const {
    const WallTime start = wallTimeFrom(moment.wall());
    moment.microseconds = microsecond.value_or(moment.microseconds);
    if (isTimestamp && start.seconds() == 0) {
        moment.zone = Zone::ofOffset(0);
    }
    moment.moveTo(start, step.value_or(DateStep()));
}

Moment ParsedDate::resolve(Moment now) const {
    WallTime wall = now.wall();
    if (hasDate && !hasTime) {
        wall.hour = wall.minute = wall.second = 0;
    }
    const bool givesField = year || month || day || hour;
    if (givesField) {
        now.microseconds = 0;
    }
    // The fields that the text lacks are those of the reader's wall, even in another zone.
    wall = wallTimeFrom(wall);
    now.zone = zone.value_or(now.zone);
    now.microseconds = microsecond.value_or(now.microseconds);
    if (step || !givesField) {
        now.moveTo(wall, step.value_or(DateStep()));
    } else {
        now.seconds = now.zone.timestampOf(wall.seconds());
    }
    return now;
}

HOWDAH_FUNCTION(strtotime, "(string $datetime, ?int $baseTimestamp = null): int|false") {
    const ParsedDate date = parseDateText(arguments.text(0));
    if (!date.complaints.errors.empty()) {
        return false;
    }
    Moment now = Moment::now(defaultZone());
    now.seconds = arguments.optionalInteger(1).value_or(now.seconds);
    now.microseconds = 0;
    return date.resolve(now).seconds;
}

HOWDAH_FUNCTION(date_parse, "(string $datetime): array") {
    return describeParsedDate(parseDateText(arguments.text(0)));
}

HOWDAH_FUNCTION(date_parse_from_format, "(string $format, string $datetime): array") {
    return describeParsedDate(parseFormattedDate(arguments.text(0), arguments.text(1)));
}

} // namespace howdah::runtime
