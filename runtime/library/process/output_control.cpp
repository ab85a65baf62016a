// The `ob_*` functions.
#include "runtime/core/arrays/array.h"
#include "runtime/core/process/descriptor.h"
#include "runtime/core/process/output.h"
#include "runtime/core/process/output_buffers.h"
#include "runtime/library/builtin.h"

#include <algorithm>

namespace howdah::runtime {
namespace {

void refuseInsideHandler(Arguments arguments) {
    if (outputHandlerIsRunning()) {
        fatal(arguments.functionName(),
              "(): Cannot use output buffering in output buffering display handlers");
    }
}

bool requireOutputBuffer(Arguments arguments, std::string_view action, std::string_view purpose) {
    if (outputBuffers().empty()) {
        arguments.notice("Failed to ", action, " buffer. No buffer to ", purpose);
    }
    return !outputBuffers().empty();
}

void noticeRefusal(Arguments arguments, std::string_view verb) {
    arguments.notice("Failed to ", verb, " buffer of ", outputBuffers().back()->name, " (",
                     outputBuffers().size() - 1, ')');
}

bool drainIfPermitted(Arguments arguments, int64_t operation, int64_t permission,
                      std::string_view verb) {
    refuseInsideHandler(arguments);
    if ((outputBuffers().back()->flags & permission) == 0) {
        noticeRefusal(arguments, verb);
        return false;
    }
    drainOutputBuffer(operation);
    return true;
}

bool endOutputBuffer(Arguments arguments, bool discards) {
    return drainIfPermitted(arguments, output_flag::last | (discards ? output_flag::clean : 0),
                            output_flag::removable, discards ? "discard" : "send");
}

Result takeAndEndOutputBuffer(Arguments arguments, bool discards) {
    StringHandle contents = adopt(newString(outputBuffers().back()->contents.view()));
    if (!endOutputBuffer(arguments, discards) && !outputBuffers().empty()) {
        noticeRefusal(arguments, "delete");
    }
    return contents;
}

Array* statusOfOutputBuffer(size_t level) {
    constexpr size_t page = 4096;
    const OutputBuffer& buffer = *outputBuffers()[level];
    const size_t step =
        buffer.chunkSize > 1 ? (buffer.chunkSize + page - 1) / page * page : 4 * page;
    const size_t used = buffer.contents.size();
    const int64_t type = buffer.handler ? 1 : 0;
    Array* status = newHash(7);
    arraySet(status, "name", newStringValue(buffer.name));
    arraySet(status, "type", intValue(type));
    arraySet(status, "flags", intValue(buffer.flags | type));
    arraySet(status, "level", intValue(static_cast<int64_t>(level)));
    arraySet(status, "chunk_size", intValue(static_cast<int64_t>(buffer.chunkSize)));
    arraySet(status, "buffer_size", intValue(static_cast<int64_t>((used / step + 1) * step)));
    arraySet(status, "buffer_used", intValue(static_cast<int64_t>(used)));
    return status;
}

} // namespace

HOWDAH_CONSTANT(PHP_OUTPUT_HANDLER_START, "1")
HOWDAH_CONSTANT(PHP_OUTPUT_HANDLER_WRITE, "0")
HOWDAH_CONSTANT(PHP_OUTPUT_HANDLER_FLUSH, "4")
HOWDAH_CONSTANT(PHP_OUTPUT_HANDLER_CLEAN, "2")
HOWDAH_CONSTANT(PHP_OUTPUT_HANDLER_FINAL, "8")
HOWDAH_CONSTANT(PHP_OUTPUT_HANDLER_CONT, "0")
HOWDAH_CONSTANT(PHP_OUTPUT_HANDLER_END, "8")
HOWDAH_CONSTANT(PHP_OUTPUT_HANDLER_CLEANABLE, "16")
HOWDAH_CONSTANT(PHP_OUTPUT_HANDLER_FLUSHABLE, "32")
HOWDAH_CONSTANT(PHP_OUTPUT_HANDLER_REMOVABLE, "64")
HOWDAH_CONSTANT(PHP_OUTPUT_HANDLER_STDFLAGS, "112")
HOWDAH_CONSTANT(PHP_OUTPUT_HANDLER_STARTED, "4096")
HOWDAH_CONSTANT(PHP_OUTPUT_HANDLER_DISABLED, "8192")
HOWDAH_CONSTANT(PHP_OUTPUT_HANDLER_PROCESSED, "16384")

HOWDAH_FUNCTION(ob_start, R"(($callback = null, int $chunk_size = 0,
    int $flags = PHP_OUTPUT_HANDLER_STDFLAGS): bool)") {
    constexpr int64_t settableFlags = 0xff0;
    refuseInsideHandler(arguments);
    auto buffer = std::make_unique<OutputBuffer>();
    if (!arguments.isNull(0)) {
        std::string reason;
        std::optional<Callable> handler = Callable::resolve(arguments[0], &reason);
        if (!handler) {
            arguments.warn(reason);
            arguments.notice("Failed to create buffer");
            return false;
        }
        buffer->handler = std::move(*handler);
        buffer->name = callableName(arguments[0]);
    }
    buffer->chunkSize = std::max<int64_t>(arguments.integer(1), 0);
    buffer->flags = arguments.integer(2) & settableFlags;
    outputBuffers().push_back(std::move(buffer));
    return true;
}

HOWDAH_FUNCTION(ob_flush, "(): bool") {
    return requireOutputBuffer(arguments, "flush", "flush") &&
           drainIfPermitted(arguments, output_flag::flush, output_flag::flushable, "flush");
}

HOWDAH_FUNCTION(ob_clean, "(): bool") {
    return requireOutputBuffer(arguments, "delete", "delete") &&
           drainIfPermitted(arguments, output_flag::clean, output_flag::cleanable, "delete");
}

HOWDAH_FUNCTION(ob_end_flush, "(): bool") {
    return requireOutputBuffer(arguments, "delete and flush", "delete or flush") &&
           endOutputBuffer(arguments, false);
}

HOWDAH_FUNCTION(ob_end_clean, "(): bool") {
    return requireOutputBuffer(arguments, "delete", "delete") && endOutputBuffer(arguments, true);
}

HOWDAH_FUNCTION(ob_get_flush, "(): string|false") {
    if (!requireOutputBuffer(arguments, "delete and flush", "delete or flush")) {
        return false;
    }
    return takeAndEndOutputBuffer(arguments, false);
}

HOWDAH_FUNCTION(ob_get_clean, "(): string|false") {
    return outputBuffers().empty() ? Result(false) : takeAndEndOutputBuffer(arguments, true);
}

HOWDAH_FUNCTION(ob_get_contents, "(): string|false") {
    return outputBuffers().empty() ? Result(false)
                                   : Result(outputBuffers().back()->contents.view());
}

HOWDAH_FUNCTION(ob_get_length, "(): int|false") {
    return outputBuffers().empty() ? Result(false)
                                   : Result(outputBuffers().back()->contents.size());
}

HOWDAH_FUNCTION(ob_get_level, "(): int") {
    return outputBuffers().size();
}

HOWDAH_FUNCTION(ob_list_handlers, "(): array") {
    Array* names = newList();
    for (const auto& buffer : outputBuffers()) {
        arrayAppend(names, newStringValue(buffer->name));
    }
    return names;
}

HOWDAH_FUNCTION(ob_get_status, "(bool $full_status = false): array") {
    const size_t depth = outputBuffers().size();
    if (!arguments.boolean(0) && depth != 0) {
        return statusOfOutputBuffer(depth - 1);
    }
    Array* all = newList(depth);
    for (size_t level = 0; level < depth; ++level) {
        arrayAppend(all, arrayValue(statusOfOutputBuffer(level)));
    }
    return all;
}

HOWDAH_FUNCTION(ob_implicit_flush, "(bool $enable = true): void") {
    if (arguments.boolean(0)) {
        streamStandardOutput();
    }
    return {};
}

HOWDAH_FUNCTION(flush, "(): void") {
    flushStandardOutput();
    return {};
}

} // namespace howdah::runtime
