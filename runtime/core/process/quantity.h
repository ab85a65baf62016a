// Sizes as PHP's settings spell them, such as `128M`, and the memory limit in that form.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace howdah::runtime {

struct Quantity {
    int64_t value = 0;
    std::string warning; ///< PHP reads what it can of malformed text, and says this.
};

Quantity parseQuantity(std::string_view text);

/// Sets the limit, or gives the warning that says why not.
std::string applyMemoryLimit(std::string_view text);

/// The text that set the limit.
std::string& memoryLimitText();

} // namespace howdah::runtime
