// The settings that Howdah honours. `ini_get` and `ini_set` give false for any other.
#include "runtime/core/memory/roots.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/operators/ascii.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/operators/numbers.h"
#include "runtime/core/process/backtrace.h"
#include "runtime/core/process/diagnostics.h"
#include "runtime/core/process/include.h"
#include "runtime/core/process/program.h"
#include "runtime/core/process/quantity.h"
#include "runtime/library/builtin.h"
#include "runtime/library/process/assertions.h"
#include "runtime/library/regex/limits.h"
#include "runtime/library/spl/support.h"
#include "runtime/library/time/zone.h"

#include <algorithm>
#include <array>
#include <map>

namespace howdah::runtime {
namespace {

struct Setting {
    std::string_view name;
    std::string (*read)();
    bool (*write)(std::string_view); ///< False for a value that is refused.
};

bool isSwitchedOn(std::string_view text) {
    return sameName(text, "on") || sameName(text, "yes") || sameName(text, "true") ||
           stringToInt(text) != 0;
}

std::string spellSwitch(bool isOn) {
    return isOn ? "1" : "0";
}

template <typename Number>
bool setWithin(Number& setting, std::string_view text, int64_t least, int64_t most) {
    const int64_t number = stringToInt(text);
    if (number < least || number > most) {
        return false;
    }
    setting = static_cast<Number>(number);
    return true;
}

template <int64_t AssertionSettings::* Option>
constexpr Setting assertionSwitch(std::string_view name) {
    return {name, [] { return spellSwitch(assertionSettings.*Option != 0); },
            [](std::string_view text) {
                assertionSettings.*Option = isSwitchedOn(text) ? 1 : 0;
                return true;
            }};
}

bool writeMemoryLimit(std::string_view text) {
    const std::string refusal = applyMemoryLimit(text);
    if (!refusal.empty()) {
        warn(refusal);
    }
    return refusal.empty();
}

std::string readErrorDisplay() {
    const ErrorDisplay display = diagnostics().display;
    return display == ErrorDisplay::StandardError ? "stderr"
                                                  : spellSwitch(display != ErrorDisplay::Off);
}

bool writeErrorDisplay(std::string_view text) {
    const bool isOn = isSwitchedOn(text) || sameName(text, "stdout");
    diagnostics().display = isOn ? ErrorDisplay::StandardOutput : ErrorDisplay::Off;
    if (sameName(text, "stderr")) {
        diagnostics().display = ErrorDisplay::StandardError;
    }
    return true;
}

/// `date_default_timezone_set` does not change it.
Zone& configuredZone() {
    static auto* zone = new Zone(Zone::ofPlace(findZoneRules("UTC")));
    return *zone;
}

bool writeTimeZone(std::string_view text) {
    const ZoneRules* rules = findZoneRules(text);
    if (rules == nullptr) {
        runningBuiltin().warn("Invalid date.timezone value '", text, "', using '",
                              configuredZone().name(), "' instead");
        return false;
    }
    defaultZone() = configuredZone() = Zone::ofPlace(rules);
    return true;
}

constexpr std::array<Setting, 18> settings = {{
    {"pcre.backtrack_limit", [] { return joined(regexLimits.backtracks); },
     [](std::string_view text) {
         return setWithin(regexLimits.backtracks, text, INT64_MIN, INT64_MAX);
     }},
    {"pcre.recursion_limit", [] { return joined(regexLimits.depth); },
     [](std::string_view text) {
         return setWithin(regexLimits.depth, text, INT64_MIN, INT64_MAX);
     }},
    {"date.timezone", [] { return configuredZone().name(); }, writeTimeZone},
    {"default_charset", [] { return std::string("UTF-8"); },
     [](std::string_view text) {
         return sameName(text, "UTF-8");
     }},
    {"memory_limit", [] { return memoryLimitText(); }, writeMemoryLimit},
    {"include_path", [] { return includePath(); },
     [](std::string_view text) {
         includePath() = text.empty() ? includePath() : text;
         return !text.empty();
     }},
    {"display_errors", readErrorDisplay, writeErrorDisplay},
    {"error_reporting", [] { return joined(diagnostics().reportedLevels); },
     [](std::string_view text) {
         return setWithin(diagnostics().reportedLevels, text, INT32_MIN, INT32_MAX);
     }},
    {"precision", [] { return joined(floatPrecision); },
     [](std::string_view text) {
         return setWithin(floatPrecision, text, -1, INT32_MAX);
     }},
    {"serialize_precision", [] { return joined(serializePrecision); },
     [](std::string_view text) {
         return setWithin(serializePrecision, text, -1, INT32_MAX);
     }},
    {"zend.enable_gc", [] { return spellSwitch(collectorStatus.isEnabled); },
     [](std::string_view text) {
         collectorStatus.isEnabled = isSwitchedOn(text);
         return true;
     }},
    {"zend.exception_ignore_args", [] { return spellSwitch(!exceptionTraceOptions.withArguments); },
     [](std::string_view text) {
         exceptionTraceOptions.withArguments = !isSwitchedOn(text);
         return true;
     }},
    {"zend.exception_string_param_max_len", [] { return joined(longestTraceString); },
     [](std::string_view text) {
         return setWithin(longestTraceString, text, 0, 1000000);
     }},
    {"zend.assertions", [] { return joined(assertionSettings.mode); },
     [](std::string_view text) {
         return setWithin(assertionSettings.mode, text, 0, 1);
     }},
    assertionSwitch<&AssertionSettings::isActive>("assert.active"),
    assertionSwitch<&AssertionSettings::bails>("assert.bail"),
    assertionSwitch<&AssertionSettings::warns>("assert.warning"),
    assertionSwitch<&AssertionSettings::throws>("assert.exception"),
}};

const Setting* findSetting(std::string_view name) {
    const auto* found = std::ranges::find(settings, name, &Setting::name);
    return found != settings.end() ? found : nullptr;
}

/// What each setting was before `ini_set` first changed it.
std::map<const Setting*, std::string>& originalSettings() {
    static auto* originals = new std::map<const Setting*, std::string>;
    return *originals;
}

} // namespace

HOWDAH_FUNCTION(ini_get, "(string $option): string|false") {
    const Setting* setting = findSetting(arguments.text(0));
    return setting != nullptr ? Result(setting->read()) : Result(false);
}

HOWDAH_FUNCTION(ini_set, "(string $option, string|int|float|bool|null $value): string|false") {
    const Setting* setting = findSetting(arguments.text(0));
    if (setting == nullptr) {
        return false;
    }
    const std::string previous = setting->read();
    originalSettings().emplace(setting, previous);
    return setting->write(view(adopt(toString(arguments[1])))) ? Result(previous) : Result(false);
}

HOWDAH_ALIAS(ini_alter, ini_set)

HOWDAH_CONSTANT(INI_USER, "1")
HOWDAH_CONSTANT(INI_PERDIR, "2")
HOWDAH_CONSTANT(INI_SYSTEM, "4")
HOWDAH_CONSTANT(INI_ALL, "7")

HOWDAH_FUNCTION(ini_get_all, "(?string $extension = null, bool $details = true): array|false") {
    constexpr int64_t changeableAnywhere = 7;
    const std::string prefix = arguments.isNull(0) ? "" : ascii::lowered(arguments.text(0)) + '.';
    std::map<std::string_view, const Setting*> chosen;
    for (const Setting& setting : settings) {
        if (setting.name.starts_with(prefix)) {
            chosen.emplace(setting.name, &setting);
        }
    }
    Array* all = newHash();
    for (const auto& [name, setting] : chosen) {
        const std::string& original =
            originalSettings().emplace(setting, setting->read()).first->second;
        const Value value = newStringValue(setting->read());
        arraySet(all, name,
                 !arguments.boolean(1)
                     ? value
                     : arrayValue(newRecord({{"global_value", newStringValue(original)},
                                             {"local_value", value},
                                             {"access", intValue(changeableAnywhere)}})));
    }
    return all;
}

// A program reads no php.ini.
HOWDAH_FUNCTION(php_ini_loaded_file, "(): string|false") {
    return false;
}
HOWDAH_ALIAS(php_ini_scanned_files, php_ini_loaded_file)

HOWDAH_FUNCTION(ini_restore, "(string $option): void") {
    const auto original = originalSettings().find(findSetting(arguments.text(0)));
    if (original != originalSettings().end()) {
        original->first->write(original->second);
    }
    return {};
}

HOWDAH_FUNCTION(ini_parse_quantity, "(string $shorthand): int") {
    const Quantity quantity = parseQuantity(arguments.text(0));
    if (!quantity.warning.empty()) {
        warn(quantity.warning);
    }
    return quantity.value;
}

// A program has no time limit, and none can be set.
HOWDAH_FUNCTION(set_time_limit, "(int $seconds): bool") {
    return arguments.integer(0) == 0;
}

} // namespace howdah::runtime
