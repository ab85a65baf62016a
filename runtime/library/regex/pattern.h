// Regular expressions in PHP's notation, compiled by PCRE2, and the search for their matches.
#pragma once

#include "runtime/core/values/handles.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

namespace howdah::runtime {

enum class RegexError : uint8_t {
    None,
    Internal,
    BacktrackLimit,
    RecursionLimit,
    BadUtf8,
    BadUtf8Offset,
    JitStackLimit,
};

/// What `preg_last_error` reports.
inline RegexError lastRegexError = RegexError::None;

namespace regex_flag {
constexpr int64_t offsetCapture = 256;
constexpr int64_t unmatchedAsNull = 512;
} // namespace regex_flag

struct Pattern;

/// The pattern for text such as `/a+/i`, compiled once. For a bad one it warns and gives null.
std::shared_ptr<Pattern> compilePattern(std::string_view source);

/// Finds the matches in a subject one after another. What it tells of a match holds only until any
/// other search with the same pattern, so read it before running user code.
class Matcher {
public:
    Matcher(Pattern& pattern, std::string_view subject, size_t offset = 0)
        : pattern(pattern), subject(subject), offset(offset) {}

    /// False at the end and after an error, which it records in `lastRegexError`.
    bool next();
    bool hasFailed() const { return failed; }

    /// The groups up to the last one that took part, and all that the pattern has; both count 0.
    size_t matchedCount() const { return matched; }
    size_t groupCount() const;

    size_t start() const { return bounds[0]; }
    size_t end() const { return bounds[1]; }
    /// Empty if it took no part.
    std::string_view group(size_t index) const;
    /// -1 if it took no part.
    int64_t groupOffset(size_t index) const {
        return tookPart(index) ? static_cast<int64_t>(bounds[2 * index]) : -1;
    }
    /// Immortal, or null.
    String* groupName(size_t index) const;
    /// The last `(*MARK)` passed, or null.
    const char* mark() const;

    /// These are owned, and as the flags of `preg_match` ask.
    Value groupValue(size_t index, int64_t flags) const;
    Array* groups(int64_t flags) const;

private:
    bool tookPart(size_t index) const;

    Pattern& pattern;
    std::string_view subject;
    size_t offset;
    const size_t* bounds = nullptr;
    size_t matched = 0;
    uint32_t options = 0;
    bool failed = false;
};

/// The owned pair of a consumed text and its offset.
Value withOffset(Value text, int64_t offset);

} // namespace howdah::runtime
