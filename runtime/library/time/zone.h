// A time zone in any of PHP's three forms: an offset, an abbreviation or a place.
#pragma once

#include "runtime/library/time/zone_rules.h"

namespace howdah::runtime {

struct Zone {
    /// As `timezone_type` numbers them.
    enum class Kind : uint8_t { Offset = 1, Abbreviation, Place };

    Kind kind = Kind::Offset;
    ClockSetting fixed;               ///< In a place, only `gmdate` uses its abbreviation.
    const ZoneRules* rules = nullptr; ///< For a place.

    static Zone ofOffset(int64_t offset);
    static Zone ofPlace(const ZoneRules* rules) { return {.kind = Kind::Place, .rules = rules}; }

    std::string name() const;
    ClockSetting settingAt(int64_t seconds) const {
        return rules != nullptr ? rules->settingAt(seconds) : fixed;
    }
    /// When clocks show a time. One that is skipped moves forward; for one that is shown twice, the
    /// preferred offset decides.
    int64_t timestampOf(int64_t wallSeconds, std::optional<int64_t> preferredOffset = {}) const;
};

/// What `date_default_timezone_set` chose.
Zone& defaultZone();

/// Reads a zone from the start of `text`, and takes it off even if it is unknown.
std::optional<Zone> readZone(std::string_view& text);

/// `+01:00` or, with no separator, `+0100`.
std::string formatOffset(int64_t offset, std::string_view separator);

/// The digits, after a minus sign if the number is negative.
std::string zeroPadded(int64_t number, size_t width);

} // namespace howdah::runtime
