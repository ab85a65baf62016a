// The read buffer that all kinds of stream share.
#include "runtime/library/files/stream.h"

#include "runtime/core/values/resource.h"

#include <algorithm>
#include <array>
#include <cstdio>

namespace howdah::runtime {
namespace {

void closeStream(void* state) {
    delete static_cast<Stream*>(state);
}

constexpr ResourceType streamType{"stream", closeStream};

} // namespace

template <typename Transfer>
std::optional<size_t> Stream::whileBusy(Transfer transfer) {
    ++transfers;
    const Deferred finish([this] { --transfers; });
    return transfer();
}

bool Stream::refill() {
    buffer.erase(0, consumed);
    consumed = 0;
    sawEnd = false;
    std::array<char, 8192> chunk; // NOLINT(cppcoreguidelines-pro-type-member-init): filled next.
    const std::span space(chunk.data(), std::min<size_t>(chunk.size(), chunkSize));
    const std::optional<size_t> count = whileBusy([&] { return readSome(space); });
    failed = !count;
    if (count) {
        sawEnd = sawEnd || *count == 0;
        buffer.append(chunk.data(), *count);
    }
    return count.value_or(0) != 0;
}

void Stream::take(StringBuilder& into, size_t count) {
    into.append(buffered().substr(0, count));
    consumed += count;
    position += static_cast<int64_t>(count);
}

void Stream::dropBuffer() {
    buffer.clear();
    consumed = 0;
}

bool Stream::read(StringBuilder& into, size_t limit, bool atMostOneWait) {
    const size_t start = into.size();
    failed = false;
    while (limit > 0 && (!buffered().empty() || refill())) {
        const size_t count = std::min(limit, buffered().size());
        take(into, count);
        limit -= count;
        if (atMostOneWait && !isSeekable()) {
            break;
        }
    }
    return !failed || into.size() > start;
}

bool Stream::readLine(StringBuilder& into, size_t limit, std::string_view delimiter) {
    const size_t start = into.size();
    // A delimiter of several bytes may straddle two chunks, so its possible start stays buffered.
    const size_t overlap = delimiter.empty() ? 0 : delimiter.size() - 1;
    while (limit > 0) {
        const std::string_view window = buffered().substr(0, limit);
        const size_t found = delimiter.empty() ? std::string_view::npos : window.find(delimiter);
        if (found != std::string_view::npos || window.size() == limit) {
            take(into, found != std::string_view::npos ? found + delimiter.size() : limit);
            break;
        }
        const size_t certain = window.size() - std::min(overlap, window.size());
        take(into, certain);
        limit -= certain;
        if (!refill()) {
            take(into, buffered().size());
            break;
        }
    }
    return into.size() > start;
}

std::optional<size_t> Stream::write(std::string_view bytes) {
    if (bytes.empty()) {
        return 0;
    }
    if (!buffered().empty() && moveTo(position, SEEK_SET)) {
        dropBuffer();
    }
    const std::optional<size_t> count = whileBusy([&] { return writeSome(bytes); });
    position += static_cast<int64_t>(count.value_or(0));
    return count;
}

bool Stream::seek(int64_t offset, int whence) {
    if (whence == SEEK_CUR) {
        if (__builtin_add_overflow(offset, position, &offset)) {
            return false;
        }
        whence = SEEK_SET;
    }
    const std::optional<int64_t> reached = moveTo(offset, whence);
    if (reached) {
        dropBuffer();
        position = *reached;
        sawEnd = false;
    }
    return reached.has_value();
}

ResourceHandle newStreamResource(Stream* stream, uint32_t id) {
    return adopt(newResource(streamType, stream, id));
}

Stream* streamOf(Value value) {
    const bool isStream = value.tag == Tag::Resource && resourceOf(value)->type == &streamType;
    return isStream ? static_cast<Stream*>(resourceOf(value)->state) : nullptr;
}

std::optional<size_t> copyStream(Value from, Value to, size_t limit) {
    constexpr size_t chunkSize = 1 << 16;
    size_t copied = 0;
    StringBuilder chunk;
    do {
        chunk.truncate(0);
        Stream* source = streamOf(from);
        if (source == nullptr || !source->read(chunk, std::min(chunkSize, limit - copied))) {
            return std::nullopt;
        }
        Stream* target = streamOf(to);
        if (target == nullptr || target->write(chunk.view()) != chunk.size()) {
            return std::nullopt;
        }
        copied += chunk.size();
    } while (chunk.size() == chunkSize);
    return copied;
}

} // namespace howdah::runtime
