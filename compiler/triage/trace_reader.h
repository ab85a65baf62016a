// Streams the events of a trace file.
#pragma once

#include "compiler/driver/cancellation.h"
#include "runtime/abi/trace_format.h"

#include <functional>
#include <span>
#include <string>

namespace howdah::triage {

/// Passes on the events in batches. A trace that stops early, even inside an event, is read as far
/// as it goes. The result says why the file is no trace, or is empty.
std::string readTrace(const std::string& path,
                      const std::function<void(std::span<const abi::TraceEvent>)>& take,
                      const driver::Cancellation& cancellation = {});

} // namespace howdah::triage
