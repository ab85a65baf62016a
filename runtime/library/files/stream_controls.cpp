// The functions that tune a stream, ask what it can do, or wait for it.
#include "runtime/core/process/output.h"
#include "runtime/library/files/opening.h"
#include "runtime/library/spl/support.h"

#include <poll.h>
#include <vector>

namespace howdah::runtime {
namespace {

constexpr std::array<short, 3> selectedEvents = {POLLIN, POLLOUT, POLLPRI};

const Array* selectedStreams(Arguments arguments, size_t index) {
    return arguments.value(index).tag == Tag::Array ? arguments.value(index).array : emptyArray();
}

/// One for each stream of the three arrays, in order.
std::vector<pollfd> descriptorsToPoll(Arguments arguments, int& timeout) {
    std::vector<pollfd> descriptors;
    for (size_t index = 0; index < selectedEvents.size(); ++index) {
        for (const auto [key, element] : entriesOf(selectedStreams(arguments, index))) {
            const Stream* stream = streamOf(dereference(element));
            descriptors.push_back(
                {stream != nullptr ? stream->descriptor() : -1, selectedEvents.at(index), 0});
            timeout = index == 0 && stream != nullptr && !stream->buffered().empty() ? 0 : timeout;
        }
    }
    if (std::ranges::all_of(descriptors, [](pollfd entry) { return entry.fd < 0; })) {
        throwValueError("No stream arrays were passed");
    }
    return descriptors;
}

} // namespace

HOWDAH_FUNCTION(stream_select, R"((?array &$read, ?array &$write, ?array &$except, ?int $seconds,
    ?int $microseconds = null): int|false)") {
    const auto clamped = [&](size_t index) {
        return std::clamp<int64_t>(arguments.optionalInteger(index).value_or(0), 0, INT32_MAX);
    };
    const int64_t limit = clamped(3) * 1000 + (clamped(4) + 999) / 1000;
    int timeout = arguments.isNull(3) || limit > INT32_MAX ? -1 : static_cast<int>(limit);
    std::vector<pollfd> descriptors = descriptorsToPoll(arguments, timeout);
    flushStandardOutput();
    if (!checkSystemCall(poll(descriptors.data(), descriptors.size(), timeout) >= 0)) {
        return false;
    }
    std::array<ArrayHandle, selectedEvents.size()> ready;
    auto polled = descriptors.begin();
    for (size_t index = 0; index < ready.size(); ++index) {
        ready.at(index) = adopt(newList());
        for (const auto [key, element] : entriesOf(selectedStreams(arguments, index))) {
            const Stream* stream = streamOf(dereference(element));
            const int events = selectedEvents.at(index) | (index < 2 ? POLLHUP | POLLERR : 0);
            const bool isBuffered = index == 0 && stream != nullptr && !stream->buffered().empty();
            if (((polled++)->revents & events) != 0 || isBuffered) {
                arraySet(ready.at(index).get(), key, readOwned(element));
            }
        }
    }
    int64_t count = 0;
    for (size_t index = 0; index < ready.size(); ++index) {
        count += arraySize(ready.at(index).get());
        if (arguments.value(index).tag == Tag::Array) {
            arguments.assign(index, ready.at(index).takeValue());
        }
    }
    return count;
}

HOWDAH_FUNCTION(stream_is_local, "($stream): bool") {
    if (!arguments.is(0, Tag::String)) {
        return streamArgument(arguments).description.wrapper != "RFC2397";
    }
    const std::string_view url = arguments.text(0);
    return std::ranges::none_of(std::array{"http://", "https://", "ftp://", "ftps://", "data:"},
                                [url](const char* scheme) { return url.starts_with(scheme); });
}

HOWDAH_FUNCTION(stream_supports_lock, "($stream): bool") {
    return streamArgument(arguments).descriptor() >= 0;
}

HOWDAH_FUNCTION(stream_get_wrappers, "(): array") {
    return newTuple({newStringValue("php"), newStringValue("file"), newStringValue("data")});
}

// As in PHP, only a socket has a timeout, and no stream buffers what it writes.
HOWDAH_FUNCTION(stream_set_timeout, "($stream, int $seconds, int $microseconds = 0): bool") {
    streamArgument(arguments);
    return false;
}

HOWDAH_FUNCTION(stream_set_write_buffer, "($stream, int $size): int") {
    streamArgument(arguments);
    return -1;
}
HOWDAH_ALIAS(set_file_buffer, stream_set_write_buffer)

HOWDAH_FUNCTION(stream_set_read_buffer, "($stream, int $size): int") {
    return streamArgument(arguments).descriptor() >= 0 ? 0 : -1;
}

HOWDAH_FUNCTION(stream_set_chunk_size, "($stream, int $size): int") {
    if (arguments.integer(1) <= 0) {
        arguments.failValue(1, "must be greater than 0");
    }
    return std::exchange(streamArgument(arguments).chunkSize, arguments.integer(1));
}

} // namespace howdah::runtime
