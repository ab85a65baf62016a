// PHP's tokens, for programs that read PHP source at run time.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace howdah::runtime {

struct SourceToken {
    int64_t id; ///< A T_* constant, or the byte of a token that is one byte.
    std::string_view text;
    int64_t line;
};

constexpr int64_t firstNamedToken = 256;

/// The value of the constant `T_name`.
int64_t tokenNamed(std::string_view name);
/// Empty for an unknown id.
std::string_view nameOfToken(int64_t id);

/// Any text has tokens; nothing is parsed.
std::vector<SourceToken> tokenizeSource(std::string_view source);

} // namespace howdah::runtime
