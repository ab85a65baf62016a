// How far a build has come.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace howdah::driver {

struct Progress {
    enum class Phase : uint8_t {
        Reading,     ///< Counts files. Their total is not known, and is given as 0.
        Passes,      ///< Counts passes.
        MachineCode, ///< Counts functions.
        Linking,     ///< 0 of 1.
    };

    Phase phase = Phase::Reading;
    size_t done = 0;
    size_t total = 0;
};

/// Called on the driver's threads, one call at a time and up to thousands of times a second, but
/// never after the function that was given it has returned. It may be empty.
using ProgressCallback = std::function<void(const Progress&)>;

} // namespace howdah::driver
