// The settings `pcre.backtrack_limit` and `pcre.recursion_limit`.
#pragma once

#include <cstdint>

namespace howdah::runtime {

struct RegexLimits {
    int64_t backtracks = 1000000;
    int64_t depth = 100000;

    bool operator==(const RegexLimits&) const = default;
};

inline RegexLimits regexLimits;

} // namespace howdah::runtime
