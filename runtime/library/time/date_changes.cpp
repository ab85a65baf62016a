// The changes that DateTime makes in place, and DateTimeImmutable in a copy.
#include "runtime/core/objects/properties.h"
#include "runtime/library/time/date_objects.h"

namespace howdah::runtime {
namespace {

/// It gives false after a warning.
using DateChange = bool (*)(const DateCall&, Moment&);

Result changeInPlace(Arguments arguments, DateChange change) {
    const DateCall call(arguments);
    Moment moment = dateState<Moment>(call.subject());
    if (!change(call, moment)) {
        return false;
    }
    dateState<Moment>(call.subject()) = moment;
    return retain(call.subject());
}

Result changeInCopy(Arguments arguments, DateChange change) {
    Object* original = arguments.self();
    Moment moment = dateState<Moment>(original);
    change(DateCall(arguments), moment);
    // A subclass's properties are copied, but its `__clone` does not run.
    ObjectHandle copy = adopt(newDateObject(original->type, moment));
    restoreMembers(copy.get(), adopt(rawPropertiesOf(original)).get());
    return copy;
}

bool modifyMoment(const DateCall& call, Moment& moment) {
    const std::string_view text = view(call[0].string);
    const ParsedDate date = parseDateText(text);
    lastDateComplaints() = date.complaints;
    if (!date.complaints.errors.empty()) {
        call.fail("DateMalformedStringException",
                  "Failed to parse time string " + describeDateError(text, date));
        return false;
    }
    date.applyTo(moment);
    return true;
}

bool addToMoment(const DateCall& call, Moment& moment) {
    addInterval(moment, intervalOf(call[0].object));
    return true;
}

bool subtractFromMoment(const DateCall& call, Moment& moment) {
    Interval interval = intervalOf(call[0].object);
    DateStep& step = interval.difference.step;
    if (step.weekday || step.workdays) {
        call.fail("DateInvalidOperationException",
                  "Only non-special relative time specifications are supported for subtraction");
        return true;
    }
    step.anchor = DateStep::Anchor::None;
    step.reverse();
    addInterval(moment, interval);
    return true;
}

bool changeZone(const DateCall& call, Moment& moment) {
    moment.zone = dateState<Zone>(call[0].object);
    return true;
}

bool changeTime(const DateCall& call, Moment& moment) {
    WallTime wall = moment.wall();
    wall.hour = call[0].integer;
    wall.minute = call[1].integer;
    wall.second = call[2].integer;
    moment.setWall(wall);
    moment.seconds += floorDivide(call[3].integer, microsecondsPerSecond);
    moment.microseconds = floorRemainder(call[3].integer, microsecondsPerSecond);
    return true;
}

bool moveToDate(Moment& moment, int64_t year, int64_t month, int64_t day) {
    const WallTime old = moment.wall();
    moment.setWall({year, month, day, old.hour, old.minute, old.second});
    return true;
}

bool changeDate(const DateCall& call, Moment& moment) {
    return moveToDate(moment, call[0].integer, call[1].integer, call[2].integer);
}

bool changeIsoDate(const DateCall& call, Moment& moment) {
    const int64_t year = call[0].integer;
    return moveToDate(moment, year, 1, 1 + daysToIsoDate(year, call[1].integer, call[2].integer));
}

bool changeTimestamp(const DateCall& call, Moment& moment) {
    moment.seconds = call[0].integer;
    moment.microseconds = 0;
    return true;
}

bool changeMicrosecond(const DateCall& call, Moment& moment) {
    moment.microseconds = call[0].integer;
    if (moment.microseconds < 0 || moment.microseconds >= microsecondsPerSecond) {
        call.arguments.fail("DateRangeError", 0,
                            {"must be between 0 and 999999, ", moment.microseconds, " given"});
    }
    return true;
}

} // namespace

void addInterval(Moment& moment, const Interval& interval) {
    DateStep step = interval.difference.step;
    if (interval.difference.isInverted) {
        step.reverse();
    }
    // Only the hours of an ISO duration count as they pass, and not on the wall.
    __int128 passing = 0;
    if (!interval.knowsTotalDays && !interval.source) {
        passing =
            (__int128{std::exchange(step.hours, 0)} * 60 + std::exchange(step.minutes, 0)) * 60 +
            std::exchange(step.seconds, 0);
    }
    moment.moveTo(moment.wall(), step);
    moment.seconds = checkedSeconds(passing + moment.seconds);
}

HOWDAH_METHOD(DateTime, modify, "tentative (string $modifier): DateTime") {
    return changeInPlace(arguments, modifyMoment);
}

HOWDAH_METHOD(DateTimeImmutable, modify, R"(#[NoDiscard(
    message: "as DateTimeImmutable::modify() does not modify the object itself")]
    tentative (string $modifier): DateTimeImmutable)") {
    return changeInCopy(arguments, modifyMoment);
}

HOWDAH_FUNCTION(date_modify, "(DateTime $object, string $modifier): DateTime|false") {
    return changeInPlace(arguments, modifyMoment);
}

HOWDAH_METHOD(DateTime, add, "tentative (DateInterval $interval): DateTime") {
    return changeInPlace(arguments, addToMoment);
}

HOWDAH_METHOD(DateTimeImmutable, add, R"(#[NoDiscard(
    message: "as DateTimeImmutable::add() does not modify the object itself")]
    tentative (DateInterval $interval): DateTimeImmutable)") {
    return changeInCopy(arguments, addToMoment);
}

HOWDAH_FUNCTION(date_add, "(DateTime $object, DateInterval $interval): DateTime") {
    return changeInPlace(arguments, addToMoment);
}

HOWDAH_METHOD(DateTime, sub, "tentative (DateInterval $interval): DateTime") {
    return changeInPlace(arguments, subtractFromMoment);
}

HOWDAH_METHOD(DateTimeImmutable, sub, R"(#[NoDiscard(
    message: "as DateTimeImmutable::sub() does not modify the object itself")]
    tentative (DateInterval $interval): DateTimeImmutable)") {
    return changeInCopy(arguments, subtractFromMoment);
}

HOWDAH_FUNCTION(date_sub, "(DateTime $object, DateInterval $interval): DateTime") {
    return changeInPlace(arguments, subtractFromMoment);
}

HOWDAH_METHOD(DateTime, setTimezone, "tentative (DateTimeZone $timezone): DateTime") {
    return changeInPlace(arguments, changeZone);
}

HOWDAH_METHOD(DateTimeImmutable, setTimezone, R"(#[NoDiscard(
    message: "as DateTimeImmutable::setTimezone() does not modify the object itself")]
    tentative (DateTimeZone $timezone): DateTimeImmutable)") {
    return changeInCopy(arguments, changeZone);
}

HOWDAH_FUNCTION(date_timezone_set, "(DateTime $object, DateTimeZone $timezone): DateTime") {
    return changeInPlace(arguments, changeZone);
}

HOWDAH_METHOD(DateTime, setTime, R"(tentative (int $hour, int $minute,
    int $second = 0, int $microsecond = 0): DateTime)") {
    return changeInPlace(arguments, changeTime);
}

HOWDAH_METHOD(DateTimeImmutable, setTime, R"(#[NoDiscard(
    message: "as DateTimeImmutable::setTime() does not modify the object itself")]
    tentative (int $hour, int $minute,
    int $second = 0, int $microsecond = 0): DateTimeImmutable)") {
    return changeInCopy(arguments, changeTime);
}

HOWDAH_FUNCTION(date_time_set, R"((DateTime $object, int $hour, int $minute,
    int $second = 0, int $microsecond = 0): DateTime)") {
    return changeInPlace(arguments, changeTime);
}

HOWDAH_METHOD(DateTime, setDate, "tentative (int $year, int $month, int $day): DateTime") {
    return changeInPlace(arguments, changeDate);
}

HOWDAH_METHOD(DateTimeImmutable, setDate, R"(#[NoDiscard(
    message: "as DateTimeImmutable::setDate() does not modify the object itself")]
    tentative (int $year, int $month, int $day): DateTimeImmutable)") {
    return changeInCopy(arguments, changeDate);
}

HOWDAH_FUNCTION(date_date_set, "(DateTime $object, int $year, int $month, int $day): DateTime") {
    return changeInPlace(arguments, changeDate);
}

HOWDAH_METHOD(DateTime, setISODate, R"(tentative (int $year, int $week,
    int $dayOfWeek = 1): DateTime)") {
    return changeInPlace(arguments, changeIsoDate);
}

HOWDAH_METHOD(DateTimeImmutable, setISODate, R"(#[NoDiscard(
    message: "as DateTimeImmutable::setISODate() does not modify the object itself")]
    tentative (int $year, int $week,
    int $dayOfWeek = 1): DateTimeImmutable)") {
    return changeInCopy(arguments, changeIsoDate);
}

HOWDAH_FUNCTION(date_isodate_set, R"((DateTime $object, int $year, int $week,
    int $dayOfWeek = 1): DateTime)") {
    return changeInPlace(arguments, changeIsoDate);
}

HOWDAH_METHOD(DateTime, setTimestamp, "tentative (int $timestamp): DateTime") {
    return changeInPlace(arguments, changeTimestamp);
}

HOWDAH_METHOD(DateTimeImmutable, setTimestamp, R"(#[NoDiscard(
    message: "as DateTimeImmutable::setTimestamp() does not modify the object itself")]
    tentative (int $timestamp): DateTimeImmutable)") {
    return changeInCopy(arguments, changeTimestamp);
}

HOWDAH_FUNCTION(date_timestamp_set, "(DateTime $object, int $timestamp): DateTime") {
    return changeInPlace(arguments, changeTimestamp);
}

HOWDAH_METHOD(DateTime, setMicrosecond, "(int $microsecond): static") {
    return changeInPlace(arguments, changeMicrosecond);
}

HOWDAH_METHOD(DateTimeImmutable, setMicrosecond, R"(#[NoDiscard(
    message: "as DateTimeImmutable::setMicrosecond() does not modify the object itself")]
    (int $microsecond): static)") {
    return changeInCopy(arguments, changeMicrosecond);
}

} // namespace howdah::runtime
