// DateTimeZone.
#include "runtime/core/objects/names.h"
#include "runtime/library/strings/pieces.h"
#include "runtime/library/time/date_objects.h"

namespace howdah::runtime {
namespace {

using ZoneState = std::optional<Zone>;

constexpr int64_t zonesOfCountry = 4096;
constexpr int64_t zonesWithOldNames = 4095;
/// In the order of their bits in DateTimeZone's constants.
constexpr auto zoneGroups = std::to_array<std::string_view>(
    {"Africa", "America", "Antarctica", "Arctic", "Asia", "Atlantic", "Australia", "Europe",
     "Indian", "Pacific", "UTC"});

Array* zoneFields(const Zone& zone) {
    Array* fields = newHash();
    addZoneFields(fields, zone);
    return fields;
}

int compareZones(Object* left, Object* right) {
    if (right->type->native.compare != compareZones) {
        return 1;
    }
    const Zone& one = dateState<Zone>(left);
    const Zone& other = dateState<Zone>(right);
    if (one.kind != other.kind) {
        warn("Trying to compare different kinds of DateTimeZone objects");
        return 1;
    }
    return one.name() == other.name() ? 0 : 1;
}

ZoneState zoneArgument(Arguments arguments) {
    constexpr int64_t largestOffset = int64_t{100} * 3600;
    std::string_view rest = arguments.text(0);
    if (rest.find('\0') != notFound) {
        arguments.failValue(0, "must not contain any null bytes");
    }
    ZoneState zone = readZone(rest);
    const bool isTooFar = zone && std::abs(zone->fixed.offset) >= largestOffset;
    if (zone && rest.empty() && !isTooFar) {
        return zone;
    }
    DateCall(arguments).fail(
        "DateInvalidTimeZoneException",
        joined(isTooFar ? "Timezone offset is out of range (" : "Unknown or bad timezone (",
               arguments.text(0), ')'));
    return std::nullopt;
}

void restoreZone(Object* object, const Array* data) {
    const ZoneState zone = zoneFromFields(data);
    if (!zone) {
        throwInvalidDateData("DateTimeZone");
    }
    nativeState<ZoneState>(object) = zone;
    restoreOtherFields(object, data, zoneFields(*zone));
}

Result offsetAtArgument(Arguments arguments) {
    const DateCall call(arguments);
    const int64_t seconds = dateState<Moment>(call[0].object).seconds;
    return dateState<Zone>(call.subject()).settingAt(seconds).offset;
}

Value describeTransition(const ClockSetting& setting, int64_t since) {
    const std::string time = since == INT64_MIN ? "-292277022657-01-27T08:29:52+00:00"
                                                : formatMoment({since}, "x-m-d\\TH:i:sP");
    return arrayValue(newRecord({{"ts", intValue(since)},
                                 {"time", newStringValue(time)},
                                 {"offset", intValue(setting.offset)},
                                 {"isdst", boolValue(setting.isSummer)},
                                 {"abbr", newStringValue(setting.abbreviation)}}));
}

Result listTransitions(Arguments arguments) {
    const DateCall call(arguments);
    const ZoneRules* rules = dateState<Zone>(call.subject()).rules;
    if (rules == nullptr) {
        return false;
    }
    int64_t reached = call[0].integer;
    const int64_t end = call[1].integer;
    ArrayHandle list = adopt(newList());
    arrayAppend(list.get(), describeTransition(rules->settingAt(reached), reached));
    const auto addAll = [&](const std::vector<ClockSetting>& changes) {
        for (const ClockSetting& change : changes) {
            if (change.since > reached && change.since < end) {
                reached = change.since;
                arrayAppend(list.get(), describeTransition(change, reached));
            }
        }
    };
    addAll(rules->history);
    const int64_t lastYear = rules->yearly.empty() ? INT64_MIN : WallTime::at(end).year;
    const int64_t yearlyStart = std::max(reached, rules->history.back().since);
    for (int64_t year = WallTime::at(yearlyStart).year; year <= lastYear; ++year) {
        addAll(rules->changesIn(year));
    }
    return list;
}

bool isInZoneGroups(std::string_view name, int64_t groups) {
    const auto* group = std::ranges::find(zoneGroups, name.substr(0, name.find('/')));
    return (groups >> (group - zoneGroups.begin()) & 1) != 0;
}

Result listZoneNames(Arguments arguments) {
    const int64_t groups = arguments.integer(0);
    const std::string_view country = arguments.isNull(1) ? "" : arguments.text(1);
    if (groups == zonesOfCountry && country.size() != 2) {
        arguments.failValue(1, "must be a two-letter ISO 3166-1 compatible country code when "
                               "argument #1 ($timezoneGroup) is DateTimeZone::PER_COUNTRY");
    }
    if (groups == zonesWithOldNames) {
        arguments.failValue(0, "is DateTimeZone::ALL_WITH_BC, which Howdah does not support");
    }
    // Each line has a country, a position and a name.
    const std::string table = readZoneFile("zone.tab") + "--\t-\tUTC\n";
    std::vector<std::string_view> names;
    for (std::string_view rest = table; !rest.empty(); rest.remove_prefix(rest.find('\n') + 1)) {
        std::string_view name = rest.substr(rest.find('\t', 3) + 1);
        name = name.substr(0, name.find_first_of("\t\n"));
        const bool isWanted =
            groups == zonesOfCountry ? rest.starts_with(country) : isInZoneGroups(name, groups);
        if (!rest.starts_with('#') && isWanted) {
            names.push_back(name);
        }
    }
    std::ranges::sort(names, namePrecedes);
    ArrayHandle list = adopt(newList());
    for (const std::string_view name : names) {
        appendText(list, name);
    }
    return list;
}

} // namespace

HOWDAH_NATIVE_CLASS(DateTimeZone, R"(class DateTimeZone {
    const int AFRICA = 1; const int AMERICA = 2; const int ANTARCTICA = 4; const int ARCTIC = 8;
    const int ASIA = 16; const int ATLANTIC = 32; const int AUSTRALIA = 64; const int EUROPE = 128;
    const int INDIAN = 256; const int PACIFIC = 512; const int UTC = 1024; const int ALL = 2047;
    const int ALL_WITH_BC = 4095; const int PER_COUNTRY = 4096; })") {
    useNativeState<ZoneState>(type.native);
    type.native.compare = compareZones;
    type.native.properties = [](Object* object, PropertyPurpose purpose) -> Array* {
        const ZoneState& zone = nativeState<ZoneState>(object);
        return zone && purpose != PropertyPurpose::ObjectVars
                   ? withDateFields(object, zoneFields(*zone))
                   : nullptr;
    };
}

HOWDAH_METHOD(DateTimeZone, __construct, "(string $timezone)") {
    nativeState<ZoneState>(arguments.self()) = zoneArgument(arguments);
    return {};
}

HOWDAH_METHOD(DateTimeZone, getName, "tentative (): string") {
    return dateState<Zone>(arguments.self()).name();
}

HOWDAH_METHOD(DateTimeZone, getOffset, "tentative (DateTimeInterface $datetime): int") {
    return offsetAtArgument(arguments);
}

HOWDAH_METHOD(DateTimeZone, getTransitions, R"(tentative (int $timestampBegin = PHP_INT_MIN,
    int $timestampEnd = 2147483647): array|false)") {
    return listTransitions(arguments);
}

HOWDAH_METHOD(DateTimeZone, listIdentifiers, R"(static tentative (
    int $timezoneGroup = DateTimeZone::ALL, ?string $countryCode = null): array)") {
    return listZoneNames(arguments);
}

HOWDAH_METHOD(DateTimeZone, __serialize, "(): array") {
    return withDateFields(arguments.self(), zoneFields(dateState<Zone>(arguments.self())));
}

HOWDAH_METHOD(DateTimeZone, __unserialize, "(array $data): void") {
    restoreZone(arguments.self(), arguments.array(0));
    return {};
}

HOWDAH_METHOD(DateTimeZone, __set_state, "static tentative (array $array): DateTimeZone") {
    ObjectHandle object = adopt(newObject(arguments.calledClass()));
    restoreZone(object.get(), arguments.array(0));
    return object;
}

HOWDAH_FUNCTION(timezone_open, "(string $timezone): DateTimeZone|false") {
    const ZoneState zone = zoneArgument(arguments);
    return zone ? Result(newDateObject(builtinClass("DateTimeZone"), *zone)) : Result(false);
}

HOWDAH_FUNCTION(timezone_name_get, "(DateTimeZone $object): string") {
    return dateState<Zone>(arguments.object(0)).name();
}

HOWDAH_FUNCTION(timezone_offset_get, "(DateTimeZone $object, DateTimeInterface $datetime): int") {
    return offsetAtArgument(arguments);
}

HOWDAH_FUNCTION(timezone_transitions_get, R"((DateTimeZone $object,
    int $timestampBegin = PHP_INT_MIN, int $timestampEnd = 2147483647): array|false)") {
    return listTransitions(arguments);
}

HOWDAH_FUNCTION(timezone_identifiers_list,
                "(int $timezoneGroup = 2047, ?string $countryCode = null): array") {
    return listZoneNames(arguments);
}

} // namespace howdah::runtime
