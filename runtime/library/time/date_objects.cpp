// What the date classes share, and their exceptions.
#include "runtime/library/time/date_objects.h"

#include "runtime/core/objects/properties.h"
#include "runtime/library/strings/pieces.h"

namespace howdah::runtime {

void DateCall::fail(std::string_view className, std::string_view message) const {
    if (isMethod()) {
        throwNew(className, arguments.functionName(), "(): ", message);
    }
    arguments.warn(message);
}

void throwUninitializedDate(const Object* object) {
    const Class* base = object->type;
    while (!base->isBuiltin) {
        base = base->parent;
    }
    throwNew("DateObjectError", "Object of type ", object->type->displayName(),
             base != object->type ? joined(" (inheriting ", base->name, ')') : "",
             " has not been correctly initialized by calling parent::__construct() in its "
             "constructor");
}

Array* withDateFields(Object* object, Array* fields) {
    const ArrayHandle added = adopt(fields);
    Array* all = rawPropertiesOf(object);
    separateArray(all);
    for (const auto [key, value] : entriesOf(added.get())) {
        arraySet(all, key, retain(value));
    }
    return all;
}

void restoreOtherFields(Object* object, const Array* data, Array* fields) {
    const ArrayHandle own = adopt(fields);
    for (const auto [key, value] : entriesOf(data)) {
        if (key.isString() && arrayFind(own.get(), key) == nullptr) {
            restoreProperty(object, key.string, value);
        }
    }
}

void throwInvalidDateData(std::string_view className) {
    throwError("Invalid serialization data for ", className, " object");
}

void addZoneFields(Array* fields, const Zone& zone) {
    arraySet(fields, "timezone_type", intValue(static_cast<int64_t>(zone.kind)));
    arraySet(fields, "timezone", newStringValue(zone.name()));
}

std::optional<Zone> zoneFromFields(const Array* data) {
    const Value* kind = arrayFind(data, "timezone_type");
    const Value* name = arrayFind(data, "timezone");
    if (kind == nullptr || kind->tag != Tag::Int || name == nullptr || name->tag != Tag::String) {
        return std::nullopt;
    }
    std::string_view text = view(name->string);
    const ZoneRules* rules =
        kind->integer == static_cast<int64_t>(Zone::Kind::Place) ? findZoneRules(text) : nullptr;
    return rules != nullptr ? Zone::ofPlace(rules) : readZone(text);
}

std::string describeDateError(std::string_view text, const ParsedDate& date) {
    const DateComplaint& error = date.complaints.errors.front();
    return joined('(', text, ") at position ", error.position, " (",
                  error.byte != 0 ? error.byte : ' ', "): ", error.message);
}

DateComplaints& lastDateComplaints() {
    static auto* complaints = new DateComplaints;
    return *complaints;
}

HOWDAH_CLASS(DateError, "class DateError extends Error {}")
HOWDAH_CLASS(DateObjectError, "class DateObjectError extends DateError {}")
HOWDAH_CLASS(DateRangeError, "class DateRangeError extends DateError {}")
HOWDAH_CLASS(DateException, "class DateException extends Exception {}")
HOWDAH_CLASS(InvalidTimeZone, "class DateInvalidTimeZoneException extends DateException {}")
HOWDAH_CLASS(InvalidOperation, "class DateInvalidOperationException extends DateException {}")
HOWDAH_CLASS(MalformedString, "class DateMalformedStringException extends DateException {}")
HOWDAH_CLASS(MalformedInterval,
             "class DateMalformedIntervalStringException extends DateException {}")
HOWDAH_CLASS(MalformedPeriod, "class DateMalformedPeriodStringException extends DateException {}")

} // namespace howdah::runtime
