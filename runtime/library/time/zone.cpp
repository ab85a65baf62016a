// Reads and names time zones, and finds the moment of a time on the wall.
#include "runtime/library/time/zone.h"

#include "runtime/core/objects/names.h"
#include "runtime/core/operators/ascii.h"
#include "runtime/core/operators/numbers.h"
#include "runtime/core/process/errors.h"

#include <algorithm>
#include <array>

namespace howdah::runtime {
namespace {

struct ZoneAbbreviation {
    std::string_view name;
    int32_t offset;
    bool isSummer = false;
};

// clang-format off
constexpr auto zoneAbbreviations = std::to_array<ZoneAbbreviation>({
    {"ACDT", 37800, true}, {"ACST", 34200}, {"ADDT", -7200, true}, {"ADT", -10800, true},
    {"AEDT", 39600, true}, {"AEST", 36000}, {"AHDT", -32400, true}, {"AHST", -36000},
    {"AKDT", -28800, true}, {"AKST", -32400}, {"AMT", -13840}, {"APT", -10800, true},
    {"AST", -14400}, {"AWDT", 32400, true}, {"AWST", 28800}, {"AWT", -10800, true},
    {"BDST", 7200, true}, {"BDT", -36000, true}, {"BMT", -14309}, {"BST", 3600, true},
    {"CAST", 34200}, {"CAT", 7200}, {"CDDT", -14400, true}, {"CDT", -18000, true},
    {"CEMT", 10800, true}, {"CEST", 7200, true}, {"CET", 3600}, {"CMT", -15408},
    {"CPT", -18000, true}, {"CST", -21600}, {"CWT", -18000, true}, {"CHST", 36000},
    {"DMT", -1521}, {"EAT", 10800}, {"EDDT", -10800, true}, {"EDT", -14400, true},
    {"EEST", 10800, true}, {"EET", 7200}, {"EMT", -26248}, {"EPT", -14400, true}, {"EST", -18000},
    {"EWT", -14400, true}, {"FFMT", -14660}, {"FMT", -4056}, {"GDT", 39600, true}, {"GMT", 0},
    {"GST", 36000}, {"HDT", -34200, true}, {"HKST", 32400, true}, {"HKT", 28800}, {"HMT", -19776},
    {"HPT", -34200, true}, {"HST", -36000}, {"HWT", -34200, true}, {"IDDT", 14400, true},
    {"IDT", 10800, true}, {"IMT", 25025}, {"IST", 7200}, {"JDT", 36000, true}, {"JMT", 8440},
    {"JST", 32400}, {"KDT", 36000, true}, {"KMT", 5736}, {"KST", 30600}, {"LST", 9394, true},
    {"MDDT", -18000, true}, {"MDST", 16279, true}, {"MDT", -21600, true}, {"MEST", 7200, true},
    {"MET", 3600}, {"MMT", 9017}, {"MPT", -21600, true}, {"MSD", 14400, true}, {"MSK", 10800},
    {"MST", -25200}, {"MWT", -21600, true}, {"NDDT", -5400, true}, {"NDT", -9052, true},
    {"NPT", -9000, true}, {"NST", -12600}, {"NWT", -9000, true}, {"NZDT", 46800, true},
    {"NZMT", 41400}, {"NZST", 43200}, {"PDDT", -21600, true}, {"PDT", -25200, true},
    {"PKST", 21600, true}, {"PKT", 18000}, {"PLMT", 25590}, {"PMT", -13236}, {"PPMT", -17340},
    {"PPT", -25200, true}, {"PST", -28800}, {"PWT", -25200, true}, {"QMT", -18840}, {"RMT", 5794},
    {"SAST", 7200}, {"SDMT", -16800}, {"SJMT", -20173}, {"SMT", -13884}, {"SST", -39600},
    {"TBMT", 10751}, {"TMT", 12344}, {"UCT", 0}, {"WAST", 7200, true}, {"WAT", 3600},
    {"WEMT", 7200, true}, {"WEST", 3600, true}, {"WET", 0}, {"WIB", 25200}, {"WITA", 28800},
    {"WIT", 32400}, {"WMT", 5040}, {"YDDT", -25200, true}, {"YDT", -28800, true},
    {"YPT", -28800, true}, {"YST", -32400}, {"YWT", -28800, true}, {"A", 3600}, {"B", 7200},
    {"C", 10800}, {"D", 14400}, {"E", 18000}, {"F", 21600}, {"G", 25200}, {"H", 28800},
    {"I", 32400}, {"K", 36000}, {"L", 39600}, {"M", 43200}, {"N", -3600}, {"O", -7200},
    {"P", -10800}, {"Q", -14400}, {"R", -18000}, {"S", -21600}, {"T", -25200}, {"U", -28800},
    {"V", -32400}, {"W", -36000}, {"X", -39600}, {"Y", -43200}, {"Z", 0}});
// clang-format on

/// Hours, perhaps with minutes and seconds, with colons or without.
std::optional<int64_t> parseOffsetDigits(std::string_view text) {
    const bool hasColons = text.find(':') != std::string_view::npos;
    const size_t hourDigits = hasColons ? text.find(':') : 2 - text.size() % 2;
    if (text.empty() || hourDigits > 2 || text.size() > (hasColons ? 8 : 6) ||
        (!hasColons && text.size() == 5)) {
        return std::nullopt;
    }
    int64_t seconds = stringToInt(text.substr(0, hourDigits)) * 3600;
    text.remove_prefix(hourDigits);
    for (const int64_t unit : {60, 1}) {
        text.remove_prefix(text.starts_with(':') ? 1 : 0);
        seconds += stringToInt(text.substr(0, 2)) * unit;
        text.remove_prefix(std::min<size_t>(2, text.size()));
    }
    return seconds;
}

std::optional<Zone> readOffset(std::string_view& text) {
    const int64_t sign = text.front() == '-' ? -1 : 1;
    const size_t end =
        ascii::skip(text, 1, [](char byte) { return ascii::isDigit(byte) || byte == ':'; });
    const std::optional<int64_t> offset = parseOffsetDigits(text.substr(1, end - 1));
    text.remove_prefix(end);
    return offset ? std::optional(Zone::ofOffset(sign * *offset)) : std::nullopt;
}

std::optional<Zone> readZoneName(std::string_view& text) {
    const std::string_view name = text.substr(0, ascii::skip(text, 0, [](char byte) {
                                                  return ascii::isAlphanumeric(byte) ||
                                                         byte == '/' || byte == '_' ||
                                                         byte == '-' || byte == '+';
                                              }));
    text.remove_prefix(name.size());
    for (const ZoneAbbreviation& known : zoneAbbreviations) {
        if (sameName(known.name, name)) {
            return Zone{Zone::Kind::Abbreviation,
                        {INT64_MIN, known.offset, known.isSummer, std::string(known.name)}};
        }
    }
    const ZoneRules* rules = findZoneRules(sameName(name, "UTC") ? "UTC" : name);
    return rules != nullptr ? std::optional(Zone::ofPlace(rules)) : std::nullopt;
}

} // namespace

std::string zeroPadded(int64_t number, size_t width) {
    std::string digits = std::to_string(number);
    const size_t sign = number < 0 ? 1 : 0;
    return digits.insert(sign, width - std::min(width, digits.size() - sign), '0');
}

std::string formatOffset(int64_t offset, std::string_view separator) {
    const int64_t minutes = std::abs(offset) / 60;
    return joined(offset < 0 ? '-' : '+', zeroPadded(minutes / 60, 2), separator,
                  zeroPadded(minutes % 60, 2));
}

Zone Zone::ofOffset(int64_t offset) {
    return {.fixed = {.offset = offset, .abbreviation = "GMT" + formatOffset(offset, "")}};
}

std::string Zone::name() const {
    if (kind == Kind::Offset) {
        const int64_t seconds = std::abs(fixed.offset % 60);
        return formatOffset(fixed.offset, ":") + (seconds != 0 ? ':' + zeroPadded(seconds, 2) : "");
    }
    return rules != nullptr ? rules->name : fixed.abbreviation;
}

int64_t Zone::timestampOf(int64_t wallSeconds, std::optional<int64_t> preferredOffset) const {
    const auto offsetIf = [&](int64_t guess) {
        return settingAt(wallSeconds - guess).offset;
    };
    if (preferredOffset && offsetIf(*preferredOffset) == *preferredOffset) {
        return wallSeconds - *preferredOffset;
    }
    const int64_t first = offsetIf(offsetIf(0));
    return wallSeconds - std::min(first, offsetIf(first));
}

Zone& defaultZone() {
    static auto* zone = new Zone(Zone::ofPlace(findZoneRules("UTC")));
    return *zone;
}

std::optional<Zone> readZone(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t("), text.size()));
    if (text.starts_with("GMT+") || text.starts_with("GMT-")) {
        text.remove_prefix(3);
    }
    const bool isOffset = text.starts_with('+') || text.starts_with('-');
    std::optional<Zone> zone = isOffset ? readOffset(text) : readZoneName(text);
    text.remove_prefix(std::min(text.find_first_not_of(')'), text.size()));
    return zone;
}

} // namespace howdah::runtime
