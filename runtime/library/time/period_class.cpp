// DatePeriod, which keeps its state in its read-only properties.
#include "runtime/core/objects/properties.h"
#include "runtime/library/classes/internal_iterator.h"
#include "runtime/library/strings/pieces.h"
#include "runtime/library/time/date_objects.h"

namespace howdah::runtime {
namespace {

constexpr int64_t excludesStart = 1;
constexpr int64_t includesEnd = 2;

Value& periodSlot(Object* period, std::string_view name) {
    return declaredSlot(period, builtinClass("DatePeriod"), name);
}

Value periodField(Object* period, std::string_view name) {
    const Value value = dereference(periodSlot(period, name));
    if (value.tag == Tag::Undefined || (isNull(value) && (name == "start" || name == "interval"))) {
        throwUninitializedDate(period);
    }
    return value;
}

/// Owned; null for null.
Value copyOfDate(Value date) {
    return isNull(date)
               ? nullValue()
               : objectValue(newDateObject(date.object->type, dateState<Moment>(date.object)));
}

class PeriodWalk final : public ObjectIterator {
public:
    explicit PeriodWalk(Object* period)
        : start(dateState<Moment>(periodField(period, "start").object)),
          interval(intervalOf(periodField(period, "interval").object)),
          type(periodField(period, "start").object->type),
          count(periodField(period, "recurrences").integer),
          takesStart(toBool(periodField(period, "include_start_date"))),
          takesEnd(toBool(periodField(period, "include_end_date"))) {
        if (const Value last = periodField(period, "end"); !isNull(last)) {
            end = dateState<Moment>(last.object);
        }
        while (!type->isBuiltin) {
            type = type->parent;
        }
        interval.difference.isInverted = false; // PHP ignores it here.
    }

    void rewind() override {
        moment = start;
        index = 0;
        if (!takesStart) {
            addInterval(moment, interval);
        }
    }
    bool valid() override {
        if (!end) {
            return index < count;
        }
        return takesEnd ? moment <= *end : moment < *end;
    }
    Value current() override { return objectValue(newDateObject(type, moment)); }
    Value key() override { return intValue(index); }
    void next() override {
        addInterval(moment, interval);
        ++index;
    }
    void visitChildren(const Visitor& /*visit*/) const override {}

private:
    Moment start;
    Interval interval;
    Class* type;
    int64_t count;
    bool takesStart;
    bool takesEnd;
    std::optional<Moment> end;
    Moment moment = start;
    int64_t index = 0;
};

/// `end` is a date or a number of recurrences.
void initializePeriod(Object* period, Value start, const Interval& interval, Value end,
                      int64_t options) {
    const bool isCounted = end.tag == Tag::Int;
    if (isCounted && (end.integer < 1 || end.integer >= INT32_MAX - 7)) {
        throwNew("DateMalformedPeriodStringException", runningBuiltin().functionName(),
                 "(): Recurrence count must be greater or equal to 1 and lower than ",
                 INT32_MAX - 7);
    }
    const bool takesStart = (options & excludesStart) == 0;
    const bool takesEnd = (options & includesEnd) != 0;
    replace(periodSlot(period, "start"), copyOfDate(start));
    replace(periodSlot(period, "current"), nullValue());
    replace(periodSlot(period, "end"), copyOfDate(isCounted ? nullValue() : end));
    replace(periodSlot(period, "interval"), objectValue(newInterval(interval)));
    replace(periodSlot(period, "recurrences"),
            intValue((isCounted ? end.integer : 0) + (takesStart ? 1 : 0) + (takesEnd ? 1 : 0)));
    replace(periodSlot(period, "include_start_date"), boolValue(takesStart));
    replace(periodSlot(period, "include_end_date"), boolValue(takesEnd));
}

/// The form `R4/2012-07-01T00:00:00Z/P7D`.
void initializeFromIsoText(Object* period, std::string_view text, int64_t options,
                           std::string_view className) {
    const size_t first = text.find('/');
    const size_t last = text.rfind('/');
    ParsedDate start = parseDateText(first < last ? text.substr(first + 1, last - first - 1) : "");
    const std::optional<DateStep> step = parseDuration(text.substr(last + 1));
    if (!text.starts_with('R') || !start.complaints.errors.empty() || !step) {
        throwNew("DateMalformedPeriodStringException", "Unknown or bad format (", text, ')');
    }
    const ObjectHandle date =
        adopt(newDateObject(builtinClass(className), start.resolve(Moment::now(defaultZone()))));
    initializePeriod(period, date.value(), {.difference = {*step}},
                     intValue(stringToInt(text.substr(1))), options);
}

bool isInstance(Value value, std::string_view className) {
    return value.tag == Tag::Object && instanceOf(value.object, className);
}

} // namespace

HOWDAH_NATIVE_CLASS(DatePeriod, R"(class DatePeriod implements IteratorAggregate {
    const int EXCLUDE_START_DATE = 1; const int INCLUDE_END_DATE = 2;
    readonly ?DateTimeInterface $start; readonly ?DateTimeInterface $current;
    readonly ?DateTimeInterface $end; readonly ?DateInterval $interval; readonly int $recurrences;
    readonly bool $include_start_date; readonly bool $include_end_date; })") {
    type.native.iterate = [](Object* period, bool byReference) -> std::unique_ptr<ObjectIterator> {
        refuseWalkByReference(byReference);
        return std::make_unique<PeriodWalk>(period);
    };
}

HOWDAH_METHOD(DatePeriod, createFromISO8601String,
              "static (string $specification, int $options = 0): static") {
    ObjectHandle period = adopt(newObject(arguments.calledClass()));
    initializeFromIsoText(period.get(), arguments.text(0), arguments.integer(1),
                          "DateTimeImmutable");
    return period;
}

HOWDAH_METHOD(DatePeriod, __construct,
              "($start, $interval = UNKNOWN, $end = UNKNOWN, $options = UNKNOWN)") {
    if (arguments.is(0, Tag::String) && arguments.count() <= 2) {
        deprecate("Calling DatePeriod::__construct(string $isostr, int $options = 0) is "
                  "deprecated, use DatePeriod::createFromISO8601String() instead");
        initializeFromIsoText(arguments.self(), arguments.text(0), toInt(arguments[1]), "DateTime");
        return {};
    }
    if (!isInstance(arguments[0], "DateTimeInterface") ||
        !isInstance(arguments[1], "DateInterval") ||
        !(arguments.is(2, Tag::Int) || isInstance(arguments[2], "DateTimeInterface"))) {
        throwTypeError("DatePeriod::__construct() accepts (DateTimeInterface, DateInterval, int [, "
                       "int]), or (DateTimeInterface, DateInterval, DateTime [, int]), or (string "
                       "[, int]) as arguments");
    }
    initializePeriod(arguments.self(), arguments[0], intervalOf(arguments.object(1)), arguments[2],
                     toInt(arguments[3]));
    return {};
}

HOWDAH_METHOD(DatePeriod, getStartDate, "tentative (): DateTimeInterface") {
    return copyOfDate(periodField(arguments.self(), "start"));
}

HOWDAH_METHOD(DatePeriod, getEndDate, "tentative (): ?DateTimeInterface") {
    return copyOfDate(periodField(arguments.self(), "end"));
}

HOWDAH_METHOD(DatePeriod, getDateInterval, "tentative (): DateInterval") {
    return newInterval(intervalOf(periodField(arguments.self(), "interval").object));
}

HOWDAH_METHOD(DatePeriod, getRecurrences, "tentative (): ?int") {
    const int64_t count = periodField(arguments.self(), "recurrences").integer -
                          toInt(periodField(arguments.self(), "include_start_date")) -
                          toInt(periodField(arguments.self(), "include_end_date"));
    return count != 0 ? Result(count) : Result();
}

HOWDAH_METHOD(DatePeriod, getIterator, "(): Iterator") {
    return newInternalIterator(std::make_unique<PeriodWalk>(arguments.self()));
}

} // namespace howdah::runtime
