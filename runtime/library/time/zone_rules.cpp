// Reads the TZif files of RFC 8536.
#include "runtime/library/time/zone_rules.h"

#include "runtime/core/objects/names.h"
#include "runtime/core/operators/ascii.h"
#include "runtime/core/process/errors.h"
#include "runtime/library/time/calendar.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <dirent.h>
#include <map>

namespace howdah::runtime {
namespace {

/// Reading past the end gives zeros.
class ZoneFileReader {
public:
    explicit ZoneFileReader(std::string_view bytes) : rest(bytes) {}

    std::string_view take(size_t count) {
        const std::string_view taken = rest.substr(0, count);
        rest.remove_prefix(taken.size());
        return taken;
    }

    uint64_t binary(size_t size) {
        uint64_t number = 0;
        for (const char byte : take(size)) {
            number = number << 8 | static_cast<uint8_t>(byte);
        }
        return number;
    }

    bool accept(char byte) { return rest.starts_with(byte) && !take(1).empty(); }

    int64_t decimal() {
        int64_t number = 0;
        for (const char digit : take(ascii::skip(rest.substr(0, 4), 0, ascii::isDigit))) {
            number = number * 10 + digit - '0';
        }
        return number;
    }

    int64_t duration() {
        const int64_t sign = accept('-') ? -1 : 1;
        accept('+');
        int64_t seconds = decimal() * 3600;
        seconds += accept(':') ? decimal() * 60 : 0;
        return sign * (seconds + (accept(':') ? decimal() : 0));
    }

    std::string abbreviation() {
        const bool isQuoted = accept('<');
        std::string name(take(isQuoted ? rest.find('>') : ascii::skip(rest, 0, ascii::isLetter)));
        accept('>');
        return name;
    }

    std::string_view rest;
};

struct ZoneFileHeader {
    size_t flags = 0;
    size_t leaps = 0;
    size_t times = 0;
    size_t types = 0;
    size_t letters = 0;
};

ZoneFileHeader readHeader(ZoneFileReader& reader) {
    reader.take(20);
    return {reader.binary(4) + reader.binary(4), reader.binary(4), reader.binary(4),
            reader.binary(4), reader.binary(4)};
}

std::vector<ClockSetting> readHistory(ZoneFileReader& reader) {
    const ZoneFileHeader old = readHeader(reader); // The same again, with 32-bit times.
    reader.take(old.times * 5 + old.types * 6 + old.letters + old.leaps * 8 + old.flags);
    const ZoneFileHeader header = readHeader(reader);
    ZoneFileReader times(reader.take(header.times * 8));
    const std::string_view indexes = reader.take(header.times);
    const std::string_view types = reader.take(header.types * 6);
    const std::string_view letters = reader.take(header.letters);
    reader.take(header.leaps * 12 + header.flags);

    const auto settingOf = [&](size_t index, int64_t since) {
        ZoneFileReader type(types.substr(std::min(index * 6, types.size())));
        ClockSetting setting{since, static_cast<int32_t>(type.binary(4)), type.binary(1) != 0};
        const std::string_view name = letters.substr(std::min(type.binary(1), letters.size()));
        setting.abbreviation = name.substr(0, name.find('\0'));
        return setting;
    };
    std::vector history{settingOf(0, INT64_MIN)};
    for (const char index : indexes) {
        history.push_back(
            settingOf(static_cast<uint8_t>(index), static_cast<int64_t>(times.binary(8))));
    }
    return history;
}

/// Reads a rule such as `CET-1CEST,M3.5.0,M10.5.0/3`.
std::vector<YearlyChange> readYearlyChanges(ZoneFileReader& reader) {
    reader.accept('\n');
    const ClockSetting winter{.abbreviation = reader.abbreviation()};
    std::vector<YearlyChange> changes{{}, {winter}};
    changes[1].setting.offset = -reader.duration();
    ClockSetting& summer = changes[0].setting;
    summer = {.isSummer = true, .abbreviation = reader.abbreviation()};
    summer.offset =
        reader.rest.starts_with(',') ? changes[1].setting.offset + 3600 : -reader.duration();
    for (YearlyChange& change : changes) {
        if (!reader.accept(',') || !reader.accept('M')) {
            return {};
        }
        for (int64_t* field : {&change.month, &change.week, &change.weekday}) {
            *field = reader.decimal();
            reader.accept('.');
        }
        change.time = reader.accept('/') ? reader.duration() : 7200;
    }
    return changes;
}

/// The name as the database spells it, or nothing.
std::string spelledName(std::string_view name) {
    const size_t slash = name.rfind('/');
    std::string folder;
    if (slash != std::string_view::npos) {
        folder = spelledName(name.substr(0, slash)) + '/';
    }
    DIR* directory = folder != "/" ? opendir(joined(zoneFolder, '/', folder).c_str()) : nullptr;
    if (directory == nullptr) {
        return {};
    }
    const Deferred close([directory] { closedir(directory); });
    while (const dirent* entry = readdir(directory)) {
        const std::string_view candidate = static_cast<const char*>(entry->d_name);
        if (ascii::isUpper(candidate.front()) && sameName(candidate, name.substr(slash + 1))) {
            return folder.append(candidate);
        }
    }
    return {};
}

std::optional<ZoneRules> loadZoneRules(std::string_view name) {
    constexpr size_t longestName = 64;
    if (sameName(name, "UTC")) {
        return ZoneRules{.name = std::string(name), .history = {{.abbreviation = "UTC"}}};
    }
    ZoneRules rules{.name = std::string(name)};
    const std::string bytes = name.size() < longestName ? readZoneFile(spelledName(name)) : "";
    if (!bytes.starts_with("TZif")) {
        return std::nullopt;
    }
    ZoneFileReader reader(bytes);
    rules.history = readHistory(reader);
    rules.yearly = readYearlyChanges(reader);
    return rules;
}

} // namespace

std::string readZoneFile(std::string_view name) {
    std::string bytes;
    if (FILE* file = std::fopen(joined(zoneFolder, '/', name).c_str(), "rbe")) {
        std::array<char, 4096> chunk{};
        while (const size_t count = std::fread(chunk.data(), 1, chunk.size(), file)) {
            bytes.append(chunk.data(), count);
        }
        std::fclose(file);
    }
    return bytes;
}

std::vector<ClockSetting> ZoneRules::changesIn(int64_t year) const {
    std::vector<ClockSetting> changes;
    for (size_t index = 0; index < yearly.size(); ++index) {
        const YearlyChange& change = yearly[index];
        WallTime date{.year = year, .month = change.month, .second = change.time};
        date.day += floorRemainder(change.weekday - date.weekday(), 7) + (change.week - 1) * 7;
        date.day -= date.day > daysInMonth(year, change.month) ? 7 : 0;
        changes.push_back(change.setting);
        changes.back().since = date.seconds() - yearly[1 - index].setting.offset;
    }
    std::ranges::sort(changes, {}, &ClockSetting::since);
    return changes;
}

ClockSetting ZoneRules::settingAt(int64_t seconds) const {
    const auto next = std::ranges::upper_bound(history, seconds, {}, &ClockSetting::since);
    ClockSetting found = *std::prev(next);
    if (next == history.end() && !yearly.empty()) {
        const int64_t year = WallTime::at(seconds).year;
        for (const int64_t nearYear : {year - 1, year}) {
            for (const ClockSetting& change : changesIn(nearYear)) {
                found = change.since > found.since && change.since <= seconds ? change : found;
            }
        }
    }
    return found;
}

const ZoneRules* findZoneRules(std::string_view name) {
    static auto* loaded = new std::map<std::string, ZoneRules>;
    const std::string key(name);
    if (const auto found = loaded->find(key); found != loaded->end()) {
        return &found->second;
    }
    std::optional<ZoneRules> rules = loadZoneRules(name);
    return rules ? &loaded->emplace(key, std::move(*rules)).first->second : nullptr;
}

} // namespace howdah::runtime
