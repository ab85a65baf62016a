// Backtraces: as PHP's arrays, and as text.
#pragma once

#include "runtime/abi/frame.h"
#include "runtime/core/values/handles.h"

#include <cstdint>
#include <optional>
#include <string>

namespace howdah::runtime {

/// An included script's frame keeps its abi::Include in these bits of `Frame::flags`.
constexpr uint32_t includeKindShift = 16;

struct TraceOptions {
    bool withObjects = false;
    bool withArguments = true;
    uint32_t limit = UINT32_MAX;
};

// PHP's settings `zend.exception_ignore_args` and `zend.exception_string_param_max_len`.
[[gnu::visibility("hidden")]] extern TraceOptions exceptionTraceOptions;
[[gnu::visibility("hidden")]] extern size_t longestTraceString;

/// An owned list with an entry for each call from `frame` outwards.
Array* captureTrace(abi::Frame* frame, TraceOptions options);

/// Numbered lines. With `withMain` the last is `{main}`, and has no newline. A malformed entry
/// warns.
std::string describeTrace(const Array* trace, bool withMain);

/// How a trace shows null, a scalar or an enum case.
std::optional<std::string> describeScalar(Value value);

std::string_view includeName(uint32_t kind);

} // namespace howdah::runtime
