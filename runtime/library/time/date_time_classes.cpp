// DateTime and DateTimeImmutable: making, reading and serializing them.
#include "runtime/core/objects/properties.h"
#include "runtime/library/strings/pieces.h"
#include "runtime/library/time/date_objects.h"

#include <cmath>

namespace howdah::runtime {
namespace {

using MomentState = std::optional<Moment>;

Array* momentFields(const Moment& moment) {
    Array* fields = newRecord({{"date", newStringValue(formatMoment(moment, "x-m-d H:i:s.u"))}});
    addZoneFields(fields, moment.zone);
    return fields;
}

int compareMoments(Object* left, Object* right) {
    if (right->type->native.compare != compareMoments) {
        return 1;
    }
    const MomentState& one = nativeState<MomentState>(left);
    const MomentState& other = nativeState<MomentState>(right);
    if (!one || !other) {
        throwNew("DateObjectError",
                 "Trying to compare an incomplete DateTime or DateTimeImmutable object");
    }
    return *one < *other ? -1 : static_cast<int>(*other < *one);
}

void setUpMoments(Class& type) {
    useNativeState<MomentState>(type.native);
    type.native.compare = compareMoments;
    type.native.properties = [](Object* object, PropertyPurpose purpose) -> Array* {
        const MomentState& moment = nativeState<MomentState>(object);
        return moment && purpose != PropertyPurpose::ObjectVars
                   ? withDateFields(object, momentFields(*moment))
                   : nullptr;
    };
}

/// Notes the complaints, and gives the moment unless one is an error.
MomentState resolveIn(const ParsedDate& date, Value zoneArgument) {
    lastDateComplaints() = date.complaints;
    if (!date.complaints.errors.empty()) {
        return std::nullopt;
    }
    if (!isNull(zoneArgument)) {
        return date.resolve(Moment::now(dateState<Zone>(zoneArgument.object)));
    }
    const bool namesPlace = date.zone && date.zone->rules != nullptr;
    return date.resolve(Moment::now(namesPlace ? *date.zone : defaultZone()));
}

ParsedDate parseOrNow(std::string_view text) {
    return text.empty() || text == "now" ? ParsedDate() : parseDateText(text);
}

Result objectOrFalse(Class* type, const MomentState& moment) {
    return moment ? Result(newDateObject(type, *moment)) : Result(false);
}

Result createFromText(Arguments arguments, std::string_view className) {
    return objectOrFalse(builtinClass(className),
                         resolveIn(parseOrNow(arguments.text(0)), arguments[1]));
}

Result createFromFormat(Arguments arguments, Class* type) {
    if (arguments.text(1).find('\0') != notFound) {
        arguments.failValue(1, "must not contain any null bytes");
    }
    return objectOrFalse(
        type, resolveIn(parseFormattedDate(arguments.text(0), arguments.text(1)), arguments[2]));
}

Result createFromOther(Arguments arguments) {
    return newDateObject(arguments.calledClass(), dateState<Moment>(arguments.object(0)));
}

void restoreMoment(Arguments arguments, Object* object, const Array* data) {
    const Value* text = arrayFind(data, "date");
    const std::optional<Zone> zone = zoneFromFields(data);
    const bool hasText = text != nullptr && text->tag == Tag::String;
    const ParsedDate date = parseDateText(hasText ? view(text->string) : "");
    if (!zone || !date.complaints.errors.empty()) {
        throwInvalidDateData(arguments.frame()->function->scope->displayName());
    }
    const Moment moment = date.resolve(Moment::now(*zone));
    nativeState<MomentState>(object) = moment;
    restoreOtherFields(object, data, momentFields(moment));
}

Result createFromState(Arguments arguments) {
    ObjectHandle object = adopt(newObject(arguments.calledClass()));
    restoreMoment(arguments, object.get(), arguments.array(0));
    return object;
}

Result lastErrors() {
    const DateComplaints& complaints = lastDateComplaints();
    if (complaints.errors.empty() && complaints.warnings.empty()) {
        return false;
    }
    Array* fields = newHash();
    complaints.describe(fields);
    return fields;
}

const Moment& subjectMoment(Arguments arguments) {
    return dateState<Moment>(DateCall(arguments).subject());
}

Result formatSubject(Arguments arguments) {
    return formatMoment(subjectMoment(arguments), view(DateCall(arguments)[0].string));
}

Result zoneOfSubject(Arguments arguments) {
    return newDateObject(builtinClass("DateTimeZone"), subjectMoment(arguments).zone);
}

Result differenceFromSubject(Arguments arguments) {
    const DateCall call(arguments);
    DateDifference difference =
        differenceBetween(subjectMoment(arguments), dateState<Moment>(call[0].object));
    difference.isInverted = difference.isInverted && call[1].integer == 0;
    return newInterval({.difference = difference, .knowsTotalDays = true});
}

} // namespace

HOWDAH_CLASS(DateTimeInterface, R"(interface DateTimeInterface {
    const string ATOM = "Y-m-d\\TH:i:sP"; const string COOKIE = "l, d-M-Y H:i:s T";
    const string ISO8601 = "Y-m-d\\TH:i:sO"; const string ISO8601_EXPANDED = "X-m-d\\TH:i:sP";
    const string RFC822 = "D, d M y H:i:s O"; const string RFC850 = "l, d-M-y H:i:s T";
    const string RFC1036 = "D, d M y H:i:s O"; const string RFC1123 = "D, d M Y H:i:s O";
    #[Deprecated(since: "8.5",
        message: "as this format ignores the associated timezone and always uses GMT")]
    const string RFC7231 = "D, d M Y H:i:s \\G\\M\\T";
    const string RFC2822 = "D, d M Y H:i:s O"; const string RFC3339 = "Y-m-d\\TH:i:sP";
    const string RFC3339_EXTENDED = "Y-m-d\\TH:i:s.vP"; const string RSS = "D, d M Y H:i:s O";
    const string W3C = "Y-m-d\\TH:i:sP"; })")
HOWDAH_ABSTRACT_METHOD(DateTimeInterface, format, "tentative (string $format): string")
HOWDAH_ABSTRACT_METHOD(DateTimeInterface, getTimezone, "tentative (): DateTimeZone|false")
HOWDAH_ABSTRACT_METHOD(DateTimeInterface, getOffset, "tentative (): int")
HOWDAH_ABSTRACT_METHOD(DateTimeInterface, getTimestamp, "tentative (): int")
HOWDAH_ABSTRACT_METHOD(DateTimeInterface, getMicrosecond, "(): int")
HOWDAH_ABSTRACT_METHOD(DateTimeInterface, diff, R"(tentative (DateTimeInterface $targetObject,
    bool $absolute = false): DateInterval)")

HOWDAH_NATIVE_CLASS(DateTime, "class DateTime implements DateTimeInterface {}") {
    setUpMoments(type);
}

HOWDAH_NATIVE_CLASS(DateTimeImmutable, "class DateTimeImmutable implements DateTimeInterface {}") {
    setUpMoments(type);
}

HOWDAH_METHOD(DateTime, __construct,
              R"((string $datetime = "now", ?DateTimeZone $timezone = null))") {
    const ParsedDate date = parseOrNow(arguments.text(0));
    const MomentState moment = resolveIn(date, arguments[1]);
    if (!moment) {
        throwNew("DateMalformedStringException", "Failed to parse time string ",
                 describeDateError(arguments.text(0), date));
    }
    nativeState<MomentState>(arguments.self()) = moment;
    return {};
}

HOWDAH_METHOD(DateTime, __serialize, "(): array") {
    const ArrayHandle own = adopt(rawPropertiesOf(arguments.self()));
    Array* fields = momentFields(subjectMoment(arguments));
    for (const auto [key, value] : entriesOf(own.get())) {
        arraySet(fields, key, retain(value));
    }
    return fields;
}

HOWDAH_METHOD(DateTime, __unserialize, "(array $data): void") {
    restoreMoment(arguments, arguments.self(), arguments.array(0));
    return {};
}

HOWDAH_METHOD(DateTime, __set_state, "static tentative (array $array): DateTime") {
    return createFromState(arguments);
}

HOWDAH_METHOD(DateTimeImmutable, __set_state,
              "static tentative (array $array): DateTimeImmutable") {
    return createFromState(arguments);
}

HOWDAH_METHOD(DateTime, createFromImmutable,
              "static tentative (DateTimeImmutable $object): static") {
    return createFromOther(arguments);
}

HOWDAH_METHOD(DateTimeImmutable, createFromMutable, "static tentative (DateTime $object): static") {
    return createFromOther(arguments);
}

HOWDAH_METHOD(DateTime, createFromInterface, "static (DateTimeInterface $object): DateTime") {
    return createFromOther(arguments);
}

HOWDAH_METHOD(DateTimeImmutable, createFromInterface,
              "static (DateTimeInterface $object): DateTimeImmutable") {
    return createFromOther(arguments);
}

HOWDAH_METHOD(DateTime, createFromFormat, R"(static tentative (string $format, string $datetime,
    ?DateTimeZone $timezone = null): DateTime|false)") {
    return createFromFormat(arguments, arguments.calledClass());
}

HOWDAH_METHOD(DateTimeImmutable, createFromFormat, R"(static tentative (string $format,
    string $datetime, ?DateTimeZone $timezone = null): DateTimeImmutable|false)") {
    return createFromFormat(arguments, arguments.calledClass());
}

HOWDAH_METHOD(DateTime, createFromTimestamp, "static tentative (int|float $timestamp): static") {
    Moment moment{.seconds = arguments.integer(0), .zone = Zone::ofOffset(0)};
    if (arguments.is(0, Tag::Float)) {
        const double whole = std::floor(arguments.real(0));
        if (!fitsInt(whole)) {
            arguments.fail("DateRangeError", 0,
                           {"must be a finite number between ", INT64_MIN, " and ", INT64_MAX,
                            ".999999, ", formatFloat(arguments.real(0), 6), " given"});
        }
        const int64_t fraction = std::llround((arguments.real(0) - whole) * 1e6);
        moment.seconds = static_cast<int64_t>(whole) + fraction / microsecondsPerSecond;
        moment.microseconds = fraction % microsecondsPerSecond;
    }
    return newDateObject(arguments.calledClass(), moment);
}

HOWDAH_METHOD(DateTime, getLastErrors, "static tentative (): array|false") {
    return lastErrors();
}

HOWDAH_METHOD(DateTime, format, "tentative (string $format): string") {
    return formatSubject(arguments);
}

HOWDAH_METHOD(DateTime, getTimezone, "tentative (): DateTimeZone|false") {
    return zoneOfSubject(arguments);
}

HOWDAH_METHOD(DateTime, getOffset, "tentative (): int") {
    return subjectMoment(arguments).setting().offset;
}

HOWDAH_METHOD(DateTime, getTimestamp, "tentative (): int") {
    return subjectMoment(arguments).seconds;
}

HOWDAH_METHOD(DateTime, getMicrosecond, "(): int") {
    return subjectMoment(arguments).microseconds;
}

HOWDAH_METHOD(DateTime, diff,
              "tentative (DateTimeInterface $targetObject, bool $absolute = false): DateInterval") {
    return differenceFromSubject(arguments);
}

HOWDAH_METHOD_ALIAS(DateTimeImmutable, __construct, DateTime, __construct)
HOWDAH_METHOD_ALIAS(DateTimeImmutable, __serialize, DateTime, __serialize)
HOWDAH_METHOD_ALIAS(DateTimeImmutable, __unserialize, DateTime, __unserialize)
HOWDAH_METHOD_ALIAS(DateTimeImmutable, createFromTimestamp, DateTime, createFromTimestamp)
HOWDAH_METHOD_ALIAS(DateTimeImmutable, getLastErrors, DateTime, getLastErrors)
HOWDAH_METHOD_ALIAS(DateTimeImmutable, format, DateTime, format)
HOWDAH_METHOD_ALIAS(DateTimeImmutable, getTimezone, DateTime, getTimezone)
HOWDAH_METHOD_ALIAS(DateTimeImmutable, getOffset, DateTime, getOffset)
HOWDAH_METHOD_ALIAS(DateTimeImmutable, getTimestamp, DateTime, getTimestamp)
HOWDAH_METHOD_ALIAS(DateTimeImmutable, getMicrosecond, DateTime, getMicrosecond)
HOWDAH_METHOD_ALIAS(DateTimeImmutable, diff, DateTime, diff)

HOWDAH_FUNCTION(date_create, R"((string $datetime = "now",
    ?DateTimeZone $timezone = null): DateTime|false)") {
    return createFromText(arguments, "DateTime");
}

HOWDAH_FUNCTION(date_create_from_format, R"((string $format, string $datetime,
    ?DateTimeZone $timezone = null): DateTime|false)") {
    return createFromFormat(arguments, builtinClass("DateTime"));
}

HOWDAH_FUNCTION(date_create_immutable, R"((string $datetime = "now",
    ?DateTimeZone $timezone = null): DateTimeImmutable|false)") {
    return createFromText(arguments, "DateTimeImmutable");
}

HOWDAH_FUNCTION(date_create_immutable_from_format, R"((string $format, string $datetime,
    ?DateTimeZone $timezone = null): DateTimeImmutable|false)") {
    return createFromFormat(arguments, builtinClass("DateTimeImmutable"));
}

HOWDAH_FUNCTION(date_get_last_errors, "(): array|false") {
    return lastErrors();
}

HOWDAH_FUNCTION(date_format, "(DateTimeInterface $object, string $format): string") {
    return formatSubject(arguments);
}

HOWDAH_FUNCTION(date_timezone_get, "(DateTimeInterface $object): DateTimeZone|false") {
    return zoneOfSubject(arguments);
}

HOWDAH_FUNCTION(date_offset_get, "(DateTimeInterface $object): int") {
    return subjectMoment(arguments).setting().offset;
}

HOWDAH_FUNCTION(date_timestamp_get, "(DateTimeInterface $object): int") {
    return subjectMoment(arguments).seconds;
}

HOWDAH_FUNCTION(date_diff, R"((DateTimeInterface $baseObject, DateTimeInterface $targetObject,
    bool $absolute = false): DateInterval)") {
    return differenceFromSubject(arguments);
}

} // namespace howdah::runtime
