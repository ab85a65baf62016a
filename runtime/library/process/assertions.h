// The settings of `assert`.
#pragma once

#include <cstdint>

namespace howdah::runtime {

/// PHP's `zend.assertions` and `assert.*` settings.
struct AssertionSettings {
    int64_t mode = 1;
    int64_t isActive = 1;
    int64_t bails = 0;
    int64_t warns = 1;
    int64_t throws = 1;
};

inline AssertionSettings assertionSettings;

} // namespace howdah::runtime
