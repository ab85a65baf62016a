// The objects of the date classes, as their methods and functions share them.
#pragma once

#include "runtime/core/objects/object.h"
#include "runtime/library/builtin.h"
#include "runtime/library/spl/support.h"
#include "runtime/library/time/parsed_date.h"

namespace howdah::runtime {

/// The arguments of a method, or of its procedural twin, which takes the object first.
class DateCall {
public:
    explicit DateCall(Arguments arguments) : arguments(arguments), first(isMethod() ? 0 : 1) {}

    bool isMethod() const { return arguments.frame()->function->scope != nullptr; }
    Object* subject() const { return isMethod() ? arguments.self() : arguments.object(0); }
    Value operator[](size_t index) const { return arguments[first + index]; }

    /// A method throws the exception; a function warns, and should then give false.
    void fail(std::string_view className, std::string_view message) const;

    const Arguments arguments;

private:
    size_t first;
};

[[noreturn]] void throwUninitializedDate(const Object* object);

/// The state of each date class is an optional, which is empty until a constructor has run.
template <typename State>
State& dateState(Object* object) {
    auto& state = nativeState<std::optional<State>>(object);
    if (!state) {
        throwUninitializedDate(object);
    }
    return *state;
}

/// An owned object; no constructor runs.
template <typename State>
Object* newDateObject(Class* type, State state) {
    Object* object = newObject(type);
    nativeState<std::optional<State>>(object) = std::move(state);
    return object;
}

struct Interval {
    DateDifference difference;
    bool knowsTotalDays = false;
    std::optional<std::string> source; ///< The text of `createFromDateString`.
};

/// With the values that the object's properties have now.
Interval intervalOf(Object* object);
Object* newInterval(const Interval& interval, Class* type = builtinClass("DateInterval"));
/// An ISO 8601 duration such as `P1DT2H`.
std::optional<DateStep> parseDuration(std::string_view text);
void addInterval(Moment& moment, const Interval& interval);

/// The object's own properties, and then `fields`, which it consumes.
Array* withDateFields(Object* object, Array* fields);
/// Restores what `data` has beyond the names in `fields`, which it consumes.
void restoreOtherFields(Object* object, const Array* data, Array* fields);
[[noreturn]] void throwInvalidDateData(std::string_view className);

/// `timezone_type` and `timezone`, and the way back.
void addZoneFields(Array* fields, const Zone& zone);
std::optional<Zone> zoneFromFields(const Array* data);

/// `(text) at position 0 (x): message`, for the first error.
std::string describeDateError(std::string_view text, const ParsedDate& date);
/// What `getLastErrors` reports.
DateComplaints& lastDateComplaints();

} // namespace howdah::runtime
