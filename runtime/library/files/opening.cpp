// The kinds of stream, and which one a path stands for.
#include "runtime/library/files/opening.h"

#include "runtime/core/memory/heap.h"
#include "runtime/core/operators/compare.h"
#include "runtime/core/operators/numbers.h"
#include "runtime/core/process/include.h"
#include "runtime/core/process/output.h"
#include "runtime/core/values/resource.h"
#include "runtime/library/builtin_calls.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <unistd.h>

namespace howdah::runtime {

extern "C" abi::BuiltinFunction hw_builtin_base64_decode, hw_builtin_urldecode;

namespace {

std::nullopt_t reportTransferError(std::string_view action, size_t size, int error) {
    runningBuiltin().notice(action, " of ", size, " bytes failed with errno=", error, " ",
                            std::strerror(error));
    return std::nullopt;
}

class DescriptorStream : public Stream {
public:
    DescriptorStream(int number, StreamDescription description)
        : Stream(std::move(description)), number(number),
          seekable(lseek(number, 0, SEEK_CUR) >= 0) {}
    DescriptorStream(const DescriptorStream&) = delete;
    DescriptorStream& operator=(const DescriptorStream&) = delete;
    ~DescriptorStream() override {
        if (number > STDERR_FILENO) {
            close(number);
        }
    }

    int descriptor() const override { return number; }
    bool isSeekable() const override { return seekable; }
    bool truncate(int64_t size) override { return ftruncate(number, size) == 0; }

protected:
    std::optional<size_t> readSome(std::span<char> space) override {
        if (!seekable) {
            flushStandardOutput(); // A prompt must show before the program waits for its answer.
        }
        const ssize_t count = TEMP_FAILURE_RETRY(::read(number, space.data(), space.size()));
        if (count >= 0) {
            return count;
        }
        if (errno == EAGAIN) {
            return std::nullopt;
        }
        sawEnd = errno != EBADF;
        return reportTransferError("Read", space.size(), errno);
    }

    std::optional<size_t> writeSome(std::string_view bytes) override {
        if (number == STDOUT_FILENO || number == STDERR_FILENO) {
            (number == STDOUT_FILENO ? writeStandardOutput : writeStandardError)(bytes);
            return bytes.size();
        }
        for (size_t done = 0; done < bytes.size();) {
            const std::string_view rest = bytes.substr(done);
            const ssize_t count = TEMP_FAILURE_RETRY(::write(number, rest.data(), rest.size()));
            if (count < 0) {
                return done != 0 ? std::optional(done)
                                 : reportTransferError("Write", bytes.size(), errno);
            }
            done += static_cast<size_t>(count);
        }
        return bytes.size();
    }

    std::optional<int64_t> moveTo(int64_t offset, int whence) override {
        const off_t reached = lseek(number, offset, whence);
        return reached >= 0 ? std::optional(reached) : std::nullopt;
    }

private:
    int number;
    bool seekable;
};

class TemporaryFileStream final : public DescriptorStream {
public:
    using DescriptorStream::DescriptorStream;
    ~TemporaryFileStream() override { unlink(description.uri.c_str()); }
};

class MemoryStream final : public Stream {
public:
    explicit MemoryStream(StreamDescription description, std::string_view contents = "")
        : Stream(std::move(description)), contents(contents) {}

    bool isSeekable() const override { return true; }
    std::optional<int64_t> size() const override { return contents.size(); }

    bool truncate(int64_t size) override {
        if (!isReadOnly()) {
            resize(static_cast<size_t>(size));
        }
        return !isReadOnly();
    }

protected:
    std::optional<size_t> readSome(std::span<char> space) override {
        const size_t count =
            at < contents.size() ? contents.copy(space.data(), space.size(), at) : 0;
        at += count;
        // php://temp reads ahead, and so finds its end one read earlier than other streams do.
        sawEnd = description.type == "TEMP" && count < space.size();
        return count;
    }

    std::optional<size_t> writeSome(std::string_view bytes) override {
        if (isReadOnly()) {
            runningBuiltin().notice("Stream is not writable");
            return std::nullopt;
        }
        if (description.mode.starts_with('a')) {
            at = contents.size();
        }
        resize(std::max(contents.size(), at + bytes.size()));
        at += bytes.copy(contents.data() + at, bytes.size());
        return bytes.size();
    }

    std::optional<int64_t> moveTo(int64_t offset, int whence) override {
        const auto base = static_cast<int64_t>(whence == SEEK_END ? contents.size() : 0);
        int64_t target = 0;
        if (__builtin_add_overflow(base, offset, &target) || target < 0) {
            return std::nullopt;
        }
        at = static_cast<size_t>(target);
        return target;
    }

private:
    bool isReadOnly() const { return description.mode == "rb"; }

    void resize(size_t size) {
        // php://temp would move to a file, so only a single step counts towards the limit.
        const size_t held = description.type == "TEMP" ? std::min(size, contents.size()) : 0;
        requireMemory(size - held);
        contents.resize(size);
    }

    std::string contents;
    size_t at = 0;
};

/// php://output, which goes through the output buffers.
class OutputStream final : public Stream {
public:
    using Stream::Stream;

protected:
    std::optional<size_t> readSome(std::span<char> /*space*/) override { return 0; }
    std::optional<size_t> writeSome(std::string_view bytes) override {
        writeOutput(bytes);
        return bytes.size();
    }
};

ResourceHandle standardStream(int number, std::string_view mode, uint32_t id) {
    constexpr std::array names{"php://stdin", "php://stdout", "php://stderr"};
    return newStreamResource(
        new DescriptorStream(number, {"PHP", "STDIO", std::string(mode), names.at(number)}), id);
}

ResourceHandle failToOpen(std::string& failure, std::string_view reason) {
    failure = joined("Failed to open stream: ", reason);
    return {};
}

std::string memoryMode(std::string_view mode) {
    if (mode.find('a') != std::string_view::npos) {
        return "a+b";
    }
    return mode.find_first_of("wxc+") != std::string_view::npos ? "w+b" : "rb";
}

ResourceHandle openPhpStream(std::string_view url, std::string_view mode, std::string& failure) {
    const std::string_view name = url.substr(std::string_view("php://").size());
    const auto is = [name](std::string_view wanted) {
        return compareIgnoringCase(name.substr(0, name.find('/')), wanted) == 0;
    };
    const auto describe = [url](std::string_view type, std::string shownMode) {
        return StreamDescription{"PHP", type, std::move(shownMode), std::string(url)};
    };
    if (is("memory") || is("temp")) {
        ResourceHandle stream = newStreamResource(
            new MemoryStream(describe(is("temp") ? "TEMP" : "MEMORY", memoryMode(mode))));
        if (is("temp")) {
            // In PHP it wraps a second stream, which uses up a resource id.
            newStreamResource(new MemoryStream(StreamDescription())).reset();
        }
        return stream;
    }
    if (is("input")) {
        return newStreamResource(new MemoryStream(describe("Input", "rb")));
    }
    if (is("output")) {
        return newStreamResource(new OutputStream(describe("Output", "wb")));
    }
    if (is("stdin") || is("stdout") || is("stderr")) {
        const int output = is("stdout") ? STDOUT_FILENO : STDERR_FILENO;
        return standardStream(is("stdin") ? STDIN_FILENO : output, mode, 0);
    }
    if (is("fd")) {
        const int copy = fcntl(static_cast<int>(stringToInt(name.substr(name.find('/') + 1))),
                               F_DUPFD_CLOEXEC, 0);
        flushStandardOutput();
        return copy >= 0 ? newStreamResource(
                               new DescriptorStream(copy, describe("STDIO", std::string(mode))))
                         : failToOpen(failure, std::strerror(errno));
    }
    if (is("filter")) {
        return failToOpen(failure, "php://filter is not supported");
    }
    runningBuiltin().warn("Invalid php:// URL specified");
    return failToOpen(failure, "operation failed");
}

/// RFC 2397's `data:text/plain;base64,...`.
ResourceHandle openDataUrl(std::string_view url, std::string& failure) {
    const size_t comma = url.find(',');
    if (comma == std::string_view::npos) {
        return failToOpen(failure, "rfc2397: no comma in URL");
    }
    const ValueHandle contents = callBuiltin(
        url.substr(0, comma).ends_with(";base64") ? hw_builtin_base64_decode : hw_builtin_urldecode,
        {adopt(newString(url.substr(comma + 1))).value()});
    return newStreamResource(
        new MemoryStream({"RFC2397", "RFC2397", "rb", std::string(url)}, view(contents->string)));
}

int openFlags(std::string_view mode) {
    constexpr std::string_view letters = "rwaxc";
    constexpr std::array flags{0, O_CREAT | O_TRUNC, O_CREAT | O_APPEND, O_CREAT | O_EXCL, O_CREAT};
    const size_t kind = mode.empty() ? std::string_view::npos : letters.find(mode.front());
    if (kind == std::string_view::npos) {
        return -1;
    }
    const int access = kind == 0 ? O_RDONLY : O_WRONLY;
    return flags.at(kind) | O_CLOEXEC |
           (mode.find('+') != std::string_view::npos ? O_RDWR : access);
}

/// The scheme of a URL, or nothing for a plain path.
std::string_view schemeOf(std::string_view path) {
    const std::string_view scheme = path.substr(0, path.find("://"));
    const bool isUrl = scheme.size() != path.size() && scheme.find('/') == std::string_view::npos;
    return isUrl ? scheme : "";
}

} // namespace

ResourceHandle streamOverTemporaryFile(int descriptor, const std::string& path) {
    return newStreamResource(new TemporaryFileStream(descriptor, {.mode = "r+b", .uri = path}));
}

bool copyFile(std::string_view from, std::string_view to) {
    const ResourceHandle source = openStream(from, "rb");
    const ResourceHandle target = source ? openStream(to, "wb") : ResourceHandle();
    return target && copyStream(source.value(), target.value(), Stream::unlimited).has_value();
}

ResourceHandle openStream(std::string_view path, std::string_view mode, bool usesIncludePath) {
    std::string failure;
    ResourceHandle stream = tryToOpenStream(path, mode, usesIncludePath, failure);
    if (!stream) {
        warnAbout(path, failure);
    }
    return stream;
}

ResourceHandle tryToOpenStream(std::string_view path, std::string_view mode, bool usesIncludePath,
                               std::string& failure) {
    if (path.empty()) {
        throwValueError("Path must not be empty");
    }
    if (path.starts_with("data:")) {
        return openDataUrl(path, failure);
    }
    if (const std::string_view scheme = schemeOf(path); !scheme.empty()) {
        return compareIgnoringCase(scheme, "php") == 0
                   ? openPhpStream(path, mode, failure)
                   : failToOpen(failure, joined("the \"", scheme, "\" wrapper is not supported"));
    }
    const int flags = openFlags(mode);
    if (flags < 0) {
        return failToOpen(failure, joined("`", mode, "' is not a valid mode for fopen"));
    }
    std::string file(path);
    if (usesIncludePath) {
        file = resolveIncludePath(path).value_or(file);
    }
    constexpr mode_t permissions = 0666;
    const int descriptor = open(file.c_str(), flags, permissions);
    if (descriptor < 0) {
        return failToOpen(failure, std::strerror(errno));
    }
    return newStreamResource(
        new DescriptorStream(descriptor, {.mode = std::string(mode), .uri = file}));
}

Stream& streamArgument(Arguments arguments, size_t index) {
    if (!arguments.is(index, Tag::Resource)) {
        arguments.failExpected(index, "resource");
    }
    Stream* stream = streamOf(arguments[index]);
    if (stream == nullptr) {
        arguments.failType(index, "must be an open stream resource");
    }
    return *stream;
}

const char* pathArgument(Arguments arguments, size_t index) {
    constexpr std::string_view localPrefix = "file://";
    const std::string_view path = arguments.text(index);
    if (path.find('\0') != std::string_view::npos) {
        arguments.failValue(index, "must not contain any null bytes");
    }
    return bytesOf(arguments.string(index)) +
           (path.starts_with(localPrefix) ? localPrefix.size() : 0);
}

void warnAbout(std::string_view subject, std::string_view message) {
    warn(runningBuiltin().functionName(), "(", subject, "): ", message);
}

bool checkSystemCall(bool succeeded, std::string_view subject, std::string_view prefix) {
    if (!succeeded) {
        const char* reason = std::strerror(errno);
        warnAbout(subject, joined(prefix, reason));
    }
    return succeeded;
}

HOWDAH_RUNTIME_CONSTANT(STDIN) {
    return standardStream(STDIN_FILENO, "rb", 1);
}

HOWDAH_RUNTIME_CONSTANT(STDOUT) {
    return standardStream(STDOUT_FILENO, "wb", 2);
}

HOWDAH_RUNTIME_CONSTANT(STDERR) {
    return standardStream(STDERR_FILENO, "wb", 3);
}

} // namespace howdah::runtime
