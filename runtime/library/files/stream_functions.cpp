// The functions that work on an open stream.
#include "runtime/core/arrays/array.h"
#include "runtime/core/process/output.h"
#include "runtime/core/values/resource.h"
#include "runtime/library/files/opening.h"
#include "runtime/library/strings/format.h"

#include <array>
#include <cerrno>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace howdah::runtime {
namespace {

size_t positiveLength(Arguments arguments, size_t index) {
    if (arguments.integer(index) <= 0) {
        arguments.failValue(index, "must be greater than 0");
    }
    return static_cast<size_t>(arguments.integer(index));
}

/// Null and a negative length both mean all that is left.
size_t optionalLength(Arguments arguments, size_t index) {
    const int64_t length = arguments.optionalInteger(index).value_or(-1);
    return length < 0 ? Stream::unlimited : static_cast<size_t>(length);
}

Value countOrFalse(std::optional<size_t> count) {
    return count ? intValue(static_cast<int64_t>(*count)) : boolValue(false);
}

Value textOrFalse(bool succeeded, StringBuilder& text) {
    return succeeded ? text.takeValue() : boolValue(false);
}

/// The stream is looked up again, since formatting can run code that closes it.
size_t writeFormatted(Arguments arguments, const StringHandle& text) {
    streamArgument(arguments).write(view(text));
    return text->length;
}

bool seekOrWarn(Arguments arguments, int64_t offset) {
    if (streamArgument(arguments).seek(offset, SEEK_SET)) {
        return true;
    }
    arguments.warn("Failed to seek to position ", offset, " in the stream");
    return false;
}

bool isBlocking(const Stream& stream) {
    return stream.descriptor() < 0 || (fcntl(stream.descriptor(), F_GETFL) & O_NONBLOCK) == 0;
}

} // namespace

HOWDAH_CONSTANT(SEEK_SET, "0")
HOWDAH_CONSTANT(SEEK_CUR, "1")
HOWDAH_CONSTANT(SEEK_END, "2")
HOWDAH_CONSTANT(LOCK_SH, "1")
HOWDAH_CONSTANT(LOCK_EX, "2")
HOWDAH_CONSTANT(LOCK_UN, "3")
HOWDAH_CONSTANT(LOCK_NB, "4")

HOWDAH_FUNCTION(
    fopen, "(string $filename, string $mode, bool $use_include_path = false, $context = null)") {
    ResourceHandle stream =
        openStream(pathArgument(arguments), arguments.text(1), arguments.boolean(2));
    return stream ? stream.takeValue() : boolValue(false);
}

HOWDAH_FUNCTION(fclose, "($stream): bool") {
    if (streamArgument(arguments).isBusy()) {
        arguments.warn("cannot close the provided stream, as it must not be manually closed");
        return false;
    }
    closeResource(resourceOf(arguments[0]));
    return true;
}

HOWDAH_FUNCTION(fread, "($stream, int $length): string|false") {
    Stream& stream = streamArgument(arguments);
    StringBuilder text;
    return textOrFalse(stream.read(text, positiveLength(arguments, 1), true), text);
}

HOWDAH_FUNCTION(fgets, "($stream, ?int $length = null): string|false") {
    Stream& stream = streamArgument(arguments);
    const size_t limit = arguments.isNull(1) ? Stream::unlimited : positiveLength(arguments, 1) - 1;
    StringBuilder line;
    return textOrFalse(stream.readLine(line, limit), line);
}

HOWDAH_FUNCTION(fgetc, "($stream): string|false") {
    StringBuilder byte;
    streamArgument(arguments).read(byte, 1);
    return textOrFalse(!byte.empty(), byte);
}

HOWDAH_FUNCTION(stream_get_line, R"(($stream, int $length, string $ending = ""): string|false)") {
    constexpr size_t usualLimit = 8192;
    Stream& stream = streamArgument(arguments);
    if (arguments.integer(1) < 0) {
        arguments.failValue(1, "must be greater than or equal to 0");
    }
    const std::string_view ending = arguments.text(2);
    StringBuilder line;
    const bool hasLine = stream.readLine(
        line, arguments.integer(1) != 0 ? static_cast<size_t>(arguments.integer(1)) : usualLimit,
        ending);
    if (line.view().ends_with(ending)) {
        line.truncate(line.size() - ending.size());
    }
    return textOrFalse(hasLine, line);
}

HOWDAH_FUNCTION(stream_get_contents,
                "($stream, ?int $length = null, int $offset = -1): string|false") {
    if (arguments.optionalInteger(1).value_or(0) < -1) {
        arguments.failValue(1, "must be greater than or equal to -1");
    }
    const int64_t offset = arguments.integer(2);
    if (offset >= 0 && offset != streamArgument(arguments).tell() &&
        !seekOrWarn(arguments, offset)) {
        return false;
    }
    StringBuilder text;
    streamArgument(arguments).read(text, optionalLength(arguments, 1));
    return text.take();
}

HOWDAH_FUNCTION(fscanf, "($stream, string $format, mixed &...$vars): array|int|false|null") {
    StringBuilder line;
    if (!streamArgument(arguments).readLine(line)) {
        return false;
    }
    return scanValues(line.view(), arguments.text(1), arguments.rest());
}

HOWDAH_FUNCTION(fwrite, "($stream, string $data, ?int $length = null): int|false") {
    const int64_t limit = std::max<int64_t>(arguments.optionalInteger(2).value_or(INT64_MAX), 0);
    return countOrFalse(
        streamArgument(arguments).write(arguments.text(1).substr(0, static_cast<size_t>(limit))));
}

HOWDAH_ALIAS(fputs, fwrite)

HOWDAH_FUNCTION(fprintf, "($stream, string $format, mixed ...$values): int") {
    streamArgument(arguments);
    return writeFormatted(arguments, adopt(formatValues(arguments.text(1), arguments.rest(), 2)));
}

HOWDAH_FUNCTION(vfprintf, "($stream, string $format, array $values): int") {
    streamArgument(arguments);
    return writeFormatted(arguments, adopt(formatArray(arguments.text(1), arguments.array(2))));
}

HOWDAH_FUNCTION(fpassthru, "($stream): int") {
    StringBuilder rest;
    streamArgument(arguments).read(rest, Stream::unlimited);
    writeOutput(rest.view());
    return rest.size();
}

HOWDAH_FUNCTION(stream_copy_to_stream,
                "($from, $to, ?int $length = null, int $offset = 0): int|false") {
    streamArgument(arguments, 0);
    streamArgument(arguments, 1);
    if (arguments.integer(3) > 0 && !seekOrWarn(arguments, arguments.integer(3))) {
        return false;
    }
    return countOrFalse(copyStream(arguments[0], arguments[1], optionalLength(arguments, 2)));
}

HOWDAH_FUNCTION(feof, "($stream): bool") {
    return streamArgument(arguments).isAtEnd();
}

HOWDAH_FUNCTION(ftell, "($stream): int|false") {
    return streamArgument(arguments).tell();
}

HOWDAH_FUNCTION(fseek, "($stream, int $offset, int $whence = SEEK_SET): int") {
    const int64_t whence = arguments.integer(2);
    Stream& stream = streamArgument(arguments);
    const bool isKnown = whence >= SEEK_SET && whence <= SEEK_END;
    return isKnown && stream.seek(arguments.integer(1), static_cast<int>(whence)) ? 0 : -1;
}

HOWDAH_FUNCTION(rewind, "($stream): bool") {
    return streamArgument(arguments).seek(0, SEEK_SET);
}

HOWDAH_FUNCTION(fflush, "($stream): bool") {
    // Only the standard output holds anything back.
    if (streamArgument(arguments).descriptor() == STDOUT_FILENO) {
        flushStandardOutput();
    }
    return true;
}

HOWDAH_FUNCTION(fsync, "($stream): bool") {
    const int descriptor = streamArgument(arguments).descriptor();
    if (descriptor < 0) {
        arguments.warn("Can't fsync this stream!");
        return false;
    }
    return fsync(descriptor) == 0;
}

HOWDAH_ALIAS(fdatasync, fsync)

HOWDAH_FUNCTION(ftruncate, "($stream, int $size): bool") {
    if (arguments.integer(1) < 0) {
        arguments.failValue(1, "must be greater than or equal to 0");
    }
    return streamArgument(arguments).truncate(arguments.integer(1));
}

HOWDAH_FUNCTION(flock, "($stream, int $operation, &$would_block = null): bool") {
    constexpr std::array systemOperations{0, LOCK_SH, LOCK_EX, LOCK_UN};
    const int descriptor = streamArgument(arguments).descriptor();
    const int operation = systemOperations.at(static_cast<size_t>(arguments.integer(1) & 3));
    if (operation == 0) {
        arguments.failValue(1, "must be one of LOCK_SH, LOCK_EX, or LOCK_UN");
    }
    const bool isLocked =
        flock(descriptor, operation | ((arguments.integer(1) & 4) != 0 ? LOCK_NB : 0)) == 0;
    arguments.assign(2, intValue(!isLocked && errno == EWOULDBLOCK ? 1 : 0));
    return isLocked;
}

HOWDAH_FUNCTION(stream_isatty, "($stream): bool") {
    return isatty(streamArgument(arguments).descriptor()) != 0;
}

HOWDAH_FUNCTION(stream_set_blocking, "($stream, bool $enable): bool") {
    const int descriptor = streamArgument(arguments).descriptor();
    const int flags = fcntl(descriptor, F_GETFL) & ~O_NONBLOCK;
    return fcntl(descriptor, F_SETFL, flags | (arguments.boolean(1) ? 0 : O_NONBLOCK)) == 0;
}

HOWDAH_FUNCTION(stream_get_meta_data, "($stream): array") {
    const Stream& stream = streamArgument(arguments);
    const StreamDescription& description = stream.description;
    Array* data = newList();
    if (description.type != "TEMP") {
        arraySet(data, "timed_out", boolValue(false));
        arraySet(data, "blocked", boolValue(isBlocking(stream)));
        arraySet(data, "eof", boolValue(stream.isAtEnd()));
    }
    arraySet(data, "wrapper_type", newStringValue(description.wrapper));
    arraySet(data, "stream_type", newStringValue(description.type));
    arraySet(data, "mode", newStringValue(description.mode));
    const size_t unread = stream.descriptor() >= 0 ? stream.buffered().size() : 0;
    arraySet(data, "unread_bytes", intValue(static_cast<int64_t>(unread)));
    arraySet(data, "seekable", boolValue(stream.isSeekable()));
    if (!description.uri.empty()) {
        arraySet(data, "uri", newStringValue(description.uri));
    }
    return data;
}

} // namespace howdah::runtime
