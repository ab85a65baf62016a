// Passes output down the stack of buffers and through their handlers.
#include "runtime/core/process/output_buffers.h"

#include "runtime/abi/entry/process.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/process/lasting.h"
#include "runtime/core/process/output.h"

namespace howdah::runtime {
namespace {

constinit Lasting<std::vector<std::unique_ptr<OutputBuffer>>> bufferStack;
/// What a running handler prints goes back into its own buffer.
OutputBuffer* handledBuffer = nullptr;
bool isReportingHandler = false;
constinit std::optional<SourceLocation> firstOutput;

void writeBody(std::string_view bytes) {
    if (!firstOutput && !bytes.empty()) [[unlikely]] {
        firstOutput = currentLocation();
    }
    writeStandardOutput(bytes);
}

/// The message passes the buffer by, and no error handler can change the stack meanwhile.
void deprecateHandlerOutput(OutputBuffer& buffer) {
    const std::string caller =
        hw_frame != nullptr ? qualifiedName(hw_frame->function) + "()" : "PHP Request Shutdown";
    buffer.flags |= output_flag::disabled;
    isReportingHandler = true;
    guard([&] {
        deprecate(caller, ": Producing output from user output handler ", buffer.name,
                  " is deprecated");
    });
    isReportingHandler = false;
    buffer.flags &= ~output_flag::disabled;
}

/// Empties the buffer and gives what its handler makes of the contents. A handler that fails is
/// disabled, and its exception is left in `hw_exception`.
StringHandle runOutputHandler(OutputBuffer& buffer, int64_t operation) {
    StringHandle input = adopt(buffer.contents.take());
    const bool isFirst = (buffer.flags & output_flag::started) == 0;
    buffer.flags |= output_flag::started;
    if ((buffer.flags & output_flag::disabled) != 0) {
        return input;
    }
    buffer.flags |= output_flag::processed;
    if (!buffer.handler) {
        return input;
    }
    const ExceptionSetAside setAside;
    handledBuffer = &buffer;
    bool hasPrinted = false;
    StringHandle output = adopt(guard([&]() -> String* {
        const Value mode = intValue(operation | (isFirst ? output_flag::start : 0));
        const ValueHandle result = adopt(buffer.handler({input.value(), mode}));
        hasPrinted = !buffer.contents.empty();
        if (result.tag() == Tag::Bool) {
            return result->integer != 0 ? emptyString() : nullptr;
        }
        return toString(result.get());
    }));
    handledBuffer = nullptr;
    const StringHandle printed = adopt(buffer.contents.take());
    if (!output) {
        buffer.flags = (buffer.flags & ~output_flag::processed) | output_flag::disabled;
        return adopt(appendToString(input.take(), view(printed)));
    }
    if (hasPrinted) {
        deprecateHandlerOutput(buffer);
    }
    return output;
}

/// Writes into the buffer that has `depth - 1` others below it; at depth 0, to stdout.
void writeAtDepth(size_t depth, std::string_view bytes) {
    StringHandle passedOn;
    for (; depth > 0; --depth) {
        OutputBuffer& buffer = *(*bufferStack)[depth - 1];
        if ((buffer.flags & output_flag::disabled) != 0) {
            continue;
        }
        buffer.contents.append(bytes);
        if (buffer.chunkSize == 0 || buffer.contents.size() < buffer.chunkSize) {
            return;
        }
        passedOn = runOutputHandler(buffer, output_flag::write);
        bytes = view(passedOn);
    }
    writeBody(bytes);
}

/// Unwinds only for an exception that `work` itself leaves.
template <typename Work>
void runWithHandlers(Work work) {
    const ExceptionSetAside setAside;
    work();
    checkException();
}

} // namespace

std::vector<std::unique_ptr<OutputBuffer>>& outputBuffers() {
    return *bufferStack;
}

std::optional<SourceLocation> outputStart() {
    return firstOutput;
}

bool outputHandlerIsRunning() {
    return handledBuffer != nullptr || isReportingHandler;
}

void discardOutputBuffers() noexcept {
    for (std::unique_ptr<OutputBuffer>& buffer : *bufferStack) {
        std::ignore = buffer.release(); // Freeing its handler could run a destructor.
    }
    bufferStack->clear();
}

void abandonRunningOutputHandler() noexcept {
    isReportingHandler = false;
    if (std::exchange(handledBuffer, nullptr) != nullptr) {
        for (const auto& buffer : *bufferStack) {
            buffer->flags |= output_flag::disabled;
            buffer->contents.truncate(0);
        }
    }
}

void writeOutput(std::string_view bytes) {
    if (bufferStack->empty()) [[likely]] {
        writeBody(bytes);
    } else if (handledBuffer != nullptr) {
        handledBuffer->contents.append(bytes);
    } else {
        runWithHandlers([bytes] { writeAtDepth(bufferStack->size(), bytes); });
    }
}

void drainOutputBuffer(int64_t operation) {
    runWithHandlers([operation] {
        const size_t below = bufferStack->size() - 1;
        const StringHandle output = runOutputHandler(*bufferStack->back(), operation);
        std::unique_ptr<OutputBuffer> removed;
        if ((operation & output_flag::last) != 0) {
            removed = std::move(bufferStack->back());
            bufferStack->pop_back();
        }
        if ((operation & output_flag::clean) == 0) {
            writeAtDepth(below, view(output));
        }
    });
}

extern "C" void hw_echo(Value string) {
    guard([string] { writeOutput(view(string.string)); });
}

} // namespace howdah::runtime
