// PHP's streams: buffered reading over a file descriptor, memory or the program's output.
#pragma once

#include "runtime/core/values/handles.h"
#include "runtime/core/values/string.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace howdah::runtime {

/// What `stream_get_meta_data` tells.
struct StreamDescription {
    std::string_view wrapper = "plainfile";
    std::string_view type = "STDIO";
    std::string mode;
    std::string uri;
};

class Stream {
public:
    static constexpr size_t unlimited = SIZE_MAX;

    explicit Stream(StreamDescription description) : description(std::move(description)) {}
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    virtual ~Stream() = default;

    /// Each appends to `into`. This one stops early only at the end, or with `atMostOneWait` when a
    /// pipe or terminal has nothing more for now. It gives false after an error.
    bool read(StringBuilder& into, size_t limit, bool atMostOneWait = false);
    /// Reads through the next `delimiter`, and tells whether it got anything.
    bool readLine(StringBuilder& into, size_t limit = unlimited, std::string_view delimiter = "\n");

    /// The number of bytes written, or nothing after an error.
    std::optional<size_t> write(std::string_view bytes);
    bool seek(int64_t offset, int whence);
    int64_t tell() const { return position; }
    /// True once a read has found nothing more.
    bool isAtEnd() const { return sawEnd && buffered().empty(); }
    std::string_view buffered() const { return std::string_view(buffer).substr(consumed); }

    /// An error or output handler that runs inside a transfer must not close the stream.
    bool isBusy() const { return transfers != 0; }

    /// The system's descriptor, or -1.
    virtual int descriptor() const { return -1; }
    virtual bool isSeekable() const { return false; }
    virtual bool truncate(int64_t /*size*/) { return false; }
    /// The size of a stream that has no descriptor.
    virtual std::optional<int64_t> size() const { return std::nullopt; }

    const StreamDescription description;
    /// How much it reads ahead, up to the default.
    int64_t chunkSize = 8192;

protected:
    /// Each gives a count, or nothing after reporting an error. A read gives 0 at the end.
    virtual std::optional<size_t> readSome(std::span<char> space) = 0;
    virtual std::optional<size_t> writeSome(std::string_view bytes) = 0;
    /// Gives the new position.
    virtual std::optional<int64_t> moveTo(int64_t /*offset*/, int /*whence*/) {
        return std::nullopt;
    }

    int64_t position = 0;
    bool sawEnd = false;

private:
    template <typename Transfer>
    std::optional<size_t> whileBusy(Transfer transfer);
    bool refill();
    void take(StringBuilder& into, size_t count);
    void dropBuffer();

    std::string buffer;
    size_t consumed = 0;
    uint32_t transfers = 0;
    bool failed = false;
};

/// A resource that owns the stream. `id` is for the standard streams.
ResourceHandle newStreamResource(Stream* stream, uint32_t id = 0);

/// The stream of an open stream resource, or null.
Stream* streamOf(Value value);

/// Copies between two stream resources. It gives the count, or nothing after an error.
std::optional<size_t> copyStream(Value from, Value to, size_t limit);

} // namespace howdah::runtime
