// The functions that read or write a file in one call.
#include "runtime/core/arrays/array.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/process/output.h"
#include "runtime/library/files/opening.h"

#include <sys/file.h>
#include <sys/stat.h>

namespace howdah::runtime {
namespace {

constexpr int64_t usesIncludePath = 1;
constexpr int64_t dropsNewLines = 2;
constexpr int64_t locksFile = 2;
constexpr int64_t skipsEmptyLines = 4;
constexpr int64_t appendsToFile = 8;
constexpr int64_t noDefaultContext = 16;

/// What `file_put_contents` writes for its data, or null for an object that is no string.
StringHandle contentsArgument(Arguments arguments) {
    const Value data = arguments[1];
    StringBuilder contents;
    if (data.tag == Tag::Resource) {
        streamArgument(arguments, 1).read(contents, Stream::unlimited);
    } else if (data.tag == Tag::Array) {
        for (const auto [key, element] : entriesOf(data.array)) {
            contents.append(adopt(toString(element)).get());
        }
    } else {
        const bool isText = data.tag != Tag::Object || data.object->type->magic.toString != nullptr;
        return isText ? adopt(toString(data)) : StringHandle();
    }
    return adopt(contents.take());
}

/// Whether `copy` may go ahead, after a warning if a path is a directory.
bool areCopyable(Arguments arguments, const char* from, const char* to) {
    struct stat source{};
    struct stat target{};
    const bool hasSource = stat(from, &source) == 0;
    const bool hasTarget = stat(to, &target) == 0;
    if (S_ISDIR(source.st_mode) || S_ISDIR(target.st_mode)) {
        arguments.warn("The ", S_ISDIR(source.st_mode) ? "first" : "second",
                       " argument to copy() function cannot be a directory");
        return false;
    }
    return !hasSource || !hasTarget || source.st_ino != target.st_ino ||
           source.st_dev != target.st_dev;
}

} // namespace

bool readWholeFile(StringBuilder& into, std::string_view path, bool usesIncludePath) {
    const ResourceHandle file = openStream(path, "rb", usesIncludePath);
    if (file) {
        streamOf(file.value())->read(into, Stream::unlimited);
    }
    return static_cast<bool>(file);
}

HOWDAH_CONSTANT(FILE_USE_INCLUDE_PATH, "1")
HOWDAH_CONSTANT(FILE_IGNORE_NEW_LINES, "2")
HOWDAH_CONSTANT(FILE_SKIP_EMPTY_LINES, "4")
HOWDAH_DEPRECATED_CONSTANT(FILE_TEXT, "0", "since 8.1, as the constant has no effect")
HOWDAH_DEPRECATED_CONSTANT(FILE_BINARY, "0", "since 8.1, as the constant has no effect")
HOWDAH_CONSTANT(FILE_APPEND, "8")
HOWDAH_CONSTANT(FILE_NO_DEFAULT_CONTEXT, "16")

HOWDAH_FUNCTION(file_get_contents, R"((string $filename, bool $use_include_path = false,
    $context = null, int $offset = 0, ?int $length = null): string|false)") {
    const int64_t offset = arguments.integer(3);
    const int64_t length = arguments.optionalInteger(4).value_or(INT64_MAX);
    if (length < 0) {
        arguments.failValue(4, "must be greater than or equal to 0");
    }
    const ResourceHandle file = openStream(pathArgument(arguments), "rb", arguments.boolean(1));
    if (!file) {
        return false;
    }
    Stream& stream = *streamOf(file.value());
    if (offset != 0 && !stream.seek(offset, offset > 0 ? SEEK_SET : SEEK_END)) {
        arguments.warn("Failed to seek to position ", offset, " in the stream");
        return false;
    }
    StringBuilder contents;
    stream.read(contents, static_cast<size_t>(length));
    return contents.take();
}

HOWDAH_FUNCTION(file_put_contents,
                "(string $filename, mixed $data, int $flags = 0, $context = null): int|false") {
    const int64_t flags = arguments.integer(2);
    const bool appends = (flags & appendsToFile) != 0;
    const bool locks = (flags & locksFile) != 0;
    // A file that is to be locked may only be emptied once the lock is held.
    const char* replacingMode = locks ? "cb" : "wb";
    const ResourceHandle file = openStream(pathArgument(arguments), appends ? "ab" : replacingMode,
                                           (flags & usesIncludePath) != 0);
    if (!file) {
        return false;
    }
    Stream& stream = *streamOf(file.value());
    if (locks && flock(stream.descriptor(), LOCK_EX) != 0) {
        arguments.warn("Exclusive locks may only be set for regular files");
        return false;
    }
    if (locks && !appends) {
        stream.truncate(0);
    }
    const StringHandle contents = contentsArgument(arguments);
    if (!contents || stream.write(view(contents)) != contents->length) {
        return false;
    }
    return contents->length;
}

HOWDAH_FUNCTION(file, "(string $filename, int $flags = 0, $context = null): array|false") {
    const int64_t flags = arguments.integer(1);
    if ((flags & ~(usesIncludePath | dropsNewLines | skipsEmptyLines | noDefaultContext)) != 0) {
        arguments.failValue(1, "must be a valid flag value");
    }
    StringBuilder contents;
    if (!readWholeFile(contents, pathArgument(arguments), (flags & usesIncludePath) != 0)) {
        return false;
    }
    Array* lines = newList();
    for (std::string_view rest = contents.view(); !rest.empty();) {
        std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
        rest.remove_prefix(line.size());
        if ((flags & dropsNewLines) != 0 && line.ends_with('\n')) {
            line.remove_suffix(line.ends_with("\r\n") ? 2 : 1);
        }
        if (!line.empty() || (flags & skipsEmptyLines) == 0) {
            arrayAppend(lines, newStringValue(line));
        }
    }
    return lines;
}

HOWDAH_FUNCTION(readfile,
                "(string $filename, bool $use_include_path = false, $context = null): int|false") {
    StringBuilder contents;
    if (!readWholeFile(contents, pathArgument(arguments), arguments.boolean(1))) {
        return false;
    }
    writeOutput(contents.view());
    return contents.size();
}

HOWDAH_FUNCTION(copy, "(string $from, string $to, $context = null): bool") {
    const char* from = pathArgument(arguments, 0);
    const char* to = pathArgument(arguments, 1);
    return areCopyable(arguments, from, to) && copyFile(from, to);
}

} // namespace howdah::runtime
