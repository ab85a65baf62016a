// DateInterval. Its amounts are ordinary properties, which a program may change.
#include "runtime/core/objects/properties.h"
#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"
#include "runtime/library/time/date_objects.h"

#include <cmath>

namespace howdah::runtime {
namespace {

using IntervalState = std::optional<Interval>;

constexpr auto intervalAmounts = std::to_array<std::pair<std::string_view, int64_t DateStep::*>>({
    {"y", &DateStep::years},
    {"m", &DateStep::months},
    {"d", &DateStep::days},
    {"h", &DateStep::hours},
    {"i", &DateStep::minutes},
    {"s", &DateStep::seconds},
});

Array* intervalFields(const Interval& interval) {
    const auto& [step, isInverted, totalDays] = interval.difference;
    Array* fields = newHash();
    for (const auto& [name, amount] : intervalAmounts) {
        arraySet(fields, name, intValue(step.*amount));
    }
    arraySet(fields, "f", floatValue(static_cast<double>(step.microseconds) / 1e6));
    arraySet(fields, "invert", intValue(isInverted ? 1 : 0));
    arraySet(fields, "days", interval.knowsTotalDays ? intValue(totalDays) : boolValue(false));
    arraySet(fields, "from_string", boolValue(interval.source.has_value()));
    return fields;
}

void storeInterval(Object* object, const Interval& interval) {
    nativeState<IntervalState>(object) = interval;
    const ArrayHandle fields = adopt(intervalFields(interval));
    for (const auto [key, value] : entriesOf(fields.get())) {
        arraySet(writableDynamicProperties(object), key, value);
    }
}

void readAmounts(Interval& interval, const Array* fields) {
    const auto field = [fields](std::string_view name) {
        const Value* value = arrayFind(fields, name);
        return value != nullptr ? *value : nullValue();
    };
    const auto limited = [](int64_t amount) {
        return checkedSeconds(__int128{amount} * 4) / 4; // Sums of amounts must not overflow.
    };
    DateStep& step = interval.difference.step;
    for (const auto& [name, amount] : intervalAmounts) {
        step.*amount = limited(toInt(field(name)));
    }
    step.microseconds = limited(saturateFloatToInt(std::round(toFloat(field("f")) * 1e6)));
    interval.difference.isInverted = toInt(field("invert")) != 0;
}

/// An interval that was made from a text shows only that.
Array* textualIntervalFields(Object* object, PropertyPurpose /*purpose*/) {
    const IntervalState& interval = nativeState<IntervalState>(object);
    if (!interval || !interval->source) {
        return nullptr;
    }
    return newRecord(
        {{"from_string", boolValue(true)}, {"date_string", newStringValue(*interval->source)}});
}

Interval intervalOfText(const ParsedDate& date, std::string_view text) {
    return {.difference = {date.step.value_or(DateStep())}, .source = std::string(text)};
}

Result createFromDateString(Arguments arguments) {
    const std::string_view text = arguments.text(0);
    const ParsedDate date = parseDateText(text);
    std::string failure;
    if (!date.complaints.errors.empty()) {
        failure = "Unknown or bad format " + describeDateError(text, date);
    } else if (date.hasDate || date.hasTime || date.zone) {
        failure = joined("String '", text, "' contains non-relative elements");
    } else {
        return newInterval(intervalOfText(date, text));
    }
    if (DateCall(arguments).isMethod()) {
        throwNew("DateMalformedIntervalStringException", failure);
    }
    arguments.warn(failure);
    return false;
}

void restoreInterval(Object* object, const Array* data) {
    Interval interval;
    if (const Value* text = arrayFind(data, "date_string"); text && text->tag == Tag::String) {
        storeInterval(object,
                      intervalOfText(parseDateText(view(text->string)), view(text->string)));
        return;
    }
    readAmounts(interval, data);
    if (const Value* days = arrayFind(data, "days"); days != nullptr && days->tag == Tag::Int) {
        interval.knowsTotalDays = true;
        interval.difference.totalDays = days->integer;
    }
    storeInterval(object, interval);
    restoreOtherFields(object, data, intervalFields(interval));
}

std::string formatIntervalLetter(const Interval& interval, char letter) {
    const auto& [step, isInverted, totalDays] = interval.difference;
    for (const auto& [name, amount] : intervalAmounts) {
        if (name.front() == ascii::toLower(letter)) {
            return zeroPadded(step.*amount, ascii::isUpper(letter) && step.*amount >= 0 ? 2 : 1);
        }
    }
    switch (letter) {
    case 'f':
    case 'F':
        return zeroPadded(step.microseconds, letter == 'F' ? 6 : 1);
    case 'a':
        return interval.knowsTotalDays ? joined(totalDays) : "(unknown)";
    case 'r':
        return isInverted ? "-" : "";
    case 'R':
        return isInverted ? "-" : "+";
    case '%':
        return "%";
    default:
        return {'%', letter};
    }
}

Result formatInterval(Arguments arguments) {
    const DateCall call(arguments);
    const Interval interval = intervalOf(call.subject());
    const std::string_view format = view(call[0].string);
    std::string text;
    for (size_t at = 0; at < format.size(); ++at) {
        if (format[at] != '%') {
            text += format[at];
        } else if (++at < format.size()) {
            text += formatIntervalLetter(interval, format[at]);
        }
    }
    return text;
}

/// The form `P0001-02-03T04:05:06`.
std::optional<DateStep> parseCombinedDuration(std::string_view text) {
    constexpr std::string_view shape = "P0000-00-00T00:00:00";
    const auto fits = [](char wanted, char byte) {
        return wanted == '0' ? ascii::isDigit(byte) : wanted == byte;
    };
    if (!std::ranges::equal(shape, text, fits)) {
        return std::nullopt;
    }
    const auto at = [text](size_t start) {
        return stringToInt(text.substr(start));
    };
    return DateStep{at(1), at(6), at(9), at(12), at(15), at(18)};
}

} // namespace

std::optional<DateStep> parseDuration(std::string_view text) {
    constexpr std::array amounts = {&DateStep::years,  &DateStep::months, &DateStep::days,
                                    &DateStep::days,   &DateStep::hours,  &DateStep::minutes,
                                    &DateStep::seconds};
    constexpr std::string_view letters = "YMWDHMS";
    constexpr size_t firstOfTime = 4;
    if (!text.starts_with('P') || text.size() < 3 || text.find('-') != notFound) {
        return parseCombinedDuration(text);
    }
    DateStep step;
    bool isTime = false;
    for (size_t at = 1, next = 0; at < text.size();) {
        if (text[at] == 'T' && !std::exchange(isTime, true)) {
            next = firstOfTime;
            ++at;
        }
        const size_t end = ascii::skip(text, at, ascii::isDigit);
        const size_t unit =
            letters.substr(0, isTime ? notFound : firstOfTime).find(ascii::at(text, end), next);
        if (end == at || end - at > 12 || unit == notFound) {
            return std::nullopt;
        }
        step.*amounts.at(unit) += stringToInt(text.substr(at, end - at)) * (unit == 2 ? 7 : 1);
        next = unit + 1;
        at = end + 1;
    }
    return step;
}

Interval intervalOf(Object* object) {
    Interval interval = dateState<Interval>(object);
    readAmounts(interval, adopt(rawPropertiesOf(object)).get());
    return interval;
}

Object* newInterval(const Interval& interval, Class* type) {
    Object* object = newObject(type);
    storeInterval(object, interval);
    return object;
}

HOWDAH_NATIVE_CLASS(DateInterval, "class DateInterval {}") {
    useNativeState<IntervalState>(type.native);
    type.native.properties = textualIntervalFields;
    type.native.compare = [](Object* /*left*/, Object* /*right*/) {
        warn("Cannot compare DateInterval objects");
        return 1;
    };
}

HOWDAH_METHOD(DateInterval, __construct, "(string $duration)") {
    const std::optional<DateStep> step = parseDuration(arguments.text(0));
    if (!step) {
        throwNew("DateMalformedIntervalStringException", "Unknown or bad format (",
                 arguments.text(0), ')');
    }
    storeInterval(arguments.self(), {.difference = {*step}});
    return {};
}

HOWDAH_METHOD(DateInterval, createFromDateString,
              "static tentative (string $datetime): DateInterval") {
    return createFromDateString(arguments);
}

HOWDAH_METHOD(DateInterval, format, "tentative (string $format): string") {
    return formatInterval(arguments);
}

HOWDAH_METHOD(DateInterval, __serialize, "(): array") {
    dateState<Interval>(arguments.self());
    return propertiesOf(arguments.self(), PropertyPurpose::Serialize);
}

HOWDAH_METHOD(DateInterval, __unserialize, "(array $data): void") {
    restoreInterval(arguments.self(), arguments.array(0));
    return {};
}

HOWDAH_METHOD(DateInterval, __set_state, "static tentative (array $array): DateInterval") {
    ObjectHandle object = adopt(newObject(arguments.calledClass()));
    restoreInterval(object.get(), arguments.array(0));
    return object;
}

HOWDAH_FUNCTION(date_interval_create_from_date_string, "(string $datetime): DateInterval|false") {
    return createFromDateString(arguments);
}

HOWDAH_FUNCTION(date_interval_format, "(DateInterval $object, string $format): string") {
    return formatInterval(arguments);
}

} // namespace howdah::runtime
