// The filters of `filter_var`, each of which takes text.
#pragma once

#include "runtime/core/values/handles.h"

#include <cstdint>
#include <string_view>

namespace howdah::runtime {

struct FilterInput {
    std::string_view text;
    int64_t flags = 0;
    Value options = undefinedValue(); ///< Borrowed.

    bool has(int64_t flag) const { return (flags & flag) != 0; }
    /// Borrowed; Undefined if it is missing.
    Value option(std::string_view name) const;
};

/// Each gives an owned value, or Undefined if the text is not valid.
Value validateInt(const FilterInput& input);
Value validateBool(const FilterInput& input);
Value validateFloat(const FilterInput& input);

bool isDomain(const FilterInput& input);
bool isUrl(const FilterInput& input);
bool isEmailAddress(const FilterInput& input);
bool isIpAddress(const FilterInput& input);
bool isMacAddress(const FilterInput& input);

/// Beside letters and digits.
constexpr std::string_view urlPunctuation = "$-_.+!*'(),{}|\\^~[]`<>#%\";/?:@&=";

} // namespace howdah::runtime
