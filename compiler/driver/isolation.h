// Runs a step in a copy of this process, where it can crash, hang or leak without harm.
#pragma once

#include "compiler/driver/cancellation.h"

#include <functional>
#include <string>
#include <string_view>

namespace howdah::driver {

/// For a program that outlives its builds. Until this is called, steps run in this process.
void enableIsolation();

/// The step gives an error as a sentence, or an empty string, and keeps nothing in memory.
/// Cancelling kills it. `name` begins the sentence that reports a crash.
std::string runIsolated(std::string_view name, const std::function<std::string()>& step,
                        const Cancellation& cancellation);

} // namespace howdah::driver
