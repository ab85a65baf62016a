// The stack of buffers that `ob_start` opens.
#pragma once

#include "runtime/core/calls/callable.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/string.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace howdah::runtime {

/// PHP's PHP_OUTPUT_HANDLER_* constants.
namespace output_flag {
constexpr int64_t write = 0;
constexpr int64_t start = 1;
constexpr int64_t clean = 2;
constexpr int64_t flush = 4;
constexpr int64_t last = 8;
constexpr int64_t cleanable = 0x10;
constexpr int64_t flushable = 0x20;
constexpr int64_t removable = 0x40;
constexpr int64_t started = 0x1000;
constexpr int64_t disabled = 0x2000;
constexpr int64_t processed = 0x4000;
} // namespace output_flag

struct OutputBuffer {
    StringBuilder contents;
    Callable handler;
    std::string name = "default output handler";
    size_t chunkSize = 0;
    int64_t flags = 0;
};

/// The innermost is last.
std::vector<std::unique_ptr<OutputBuffer>>& outputBuffers();

/// Where output first got past the buffers.
std::optional<SourceLocation> outputStart();

bool outputHandlerIsRunning();

/// Passes the innermost buffer's contents through its handler, and on to the buffer below unless
/// the operation has `clean`. With `last` the buffer is removed.
void drainOutputBuffer(int64_t operation);

/// For running out of memory, when PHP drops them unprinted. No code runs.
void discardOutputBuffers() noexcept;

/// For a fatal error, after which a handler that was running never returns.
void abandonRunningOutputHandler() noexcept;

} // namespace howdah::runtime
