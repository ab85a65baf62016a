// SplFileObject and SplTempFileObject, which walk the lines or records of a stream.
#include "runtime/library/builtin_calls.h"
#include "runtime/library/files/opening.h"
#include "runtime/library/files/status.h"
#include "runtime/library/spl/file_state.h"
#include "runtime/library/strings/format.h"
#include "runtime/library/strings/pieces.h"

#include <algorithm>
#include <cstdio>
#include <iterator>
#include <vector>

namespace howdah::runtime {

extern "C" abi::BuiltinFunction hw_builtin_fseek, hw_builtin_fgetc, hw_builtin_fread,
    hw_builtin_fwrite, hw_builtin_fflush, hw_builtin_ftell, hw_builtin_fstat, hw_builtin_ftruncate,
    hw_builtin_fpassthru, hw_builtin_flock;

namespace {

constexpr int64_t dropsLineEnds = 1;
constexpr int64_t readsAhead = 2;
constexpr int64_t skipsEmpty = 4;
constexpr int64_t readsRecords = 8;

bool hasFlags(const FileState& state, int64_t flags) {
    return (state.flags & flags) == flags;
}

Stream& streamIn(const FileState& state) {
    Stream* stream = streamOf(state.stream.get());
    if (stream == nullptr) {
        throwError("Object not initialized");
    }
    return *stream;
}

void forgetLine(FileState& state) {
    state.line.reset();
    state.record.reset();
}

bool hasLine(const FileState& state) {
    return state.line.tag() != Tag::Undefined;
}

/// At the end of the stream there is one more line, which is empty.
bool readOneLine(FileState& state, bool countsLine, bool keepsLineEnd) {
    forgetLine(state);
    Stream& stream = streamIn(state);
    if (stream.isAtEnd()) {
        return false;
    }
    StringBuilder line;
    stream.readLine(line, state.longestLine > 0 ? static_cast<size_t>(state.longestLine)
                                                : Stream::unlimited);
    if (!keepsLineEnd && hasFlags(state, dropsLineEnds) && line.view().ends_with('\n')) {
        line.truncate(line.size() - (line.view().ends_with("\r\n") ? 2 : 1));
    }
    state.line = adopt(line.take());
    state.index += countsLine ? 1 : 0;
    return true;
}

bool skipsLine(const FileState& state) {
    const std::string_view line = view(state.line->string);
    const bool isBlankRecord =
        hasFlags(state, readsRecords | dropsLineEnds) && (line == "\n" || line == "\r\n");
    return hasFlags(state, skipsEmpty) && (line.empty() || isBlankRecord);
}

bool readNextRecord(FileState& state, const Dialect& dialect) {
    do {
        if (!readOneLine(state, hasLine(state), true)) {
            return false;
        }
    } while (skipsLine(state));
    const ValueHandle line = state.line;
    state.record = readRecord(dialect, view(line->string), &streamIn(state));
    return true;
}

/// A subclass may supply the lines.
bool readOwnLine(FileState& state, bool countsLine) {
    Object* file = objectOfState(&state);
    abi::Function* supplier = overrideOf(file, "getCurrentLine");
    if (supplier == nullptr || streamIn(state).isAtEnd()) {
        return readOneLine(state, countsLine, false);
    }
    forgetLine(state);
    const ValueHandle line = adopt(callMethod(file, supplier));
    state.index += hasLine(state) ? 1 : 0;
    state.line = textOf(line.get());
    return true;
}

bool readNextEntry(FileState& state) {
    if (hasFlags(state, readsRecords)) {
        return readNextRecord(state, state.dialect);
    }
    bool isRead = readOwnLine(state, hasLine(state));
    while (isRead && skipsLine(state)) {
        isRead = readOwnLine(state, false);
    }
    return isRead;
}

void rewindLines(FileState& state) {
    if (!streamIn(state).seek(0, SEEK_SET)) {
        throwNew("RuntimeException", "Cannot rewind file ", state.pathname);
    }
    forgetLine(state);
    state.index = 0;
    if (hasFlags(state, readsAhead)) {
        readNextEntry(state);
    }
}

/// Calls the function with the stream before the method's arguments.
Value callOnStream(Arguments arguments, abi::BuiltinFunction& function) {
    const FileState& state = fileState(arguments);
    streamIn(state);
    std::vector<Value> values{state.stream.get()};
    std::ranges::copy(argumentsOf(arguments.frame()), std::back_inserter(values));
    return callBuiltin(function, values).take();
}

void openInto(Arguments arguments, std::string_view path, std::string_view mode, bool searches) {
    auto& state = nativeState<FileState>(arguments.self());
    if (state.stream.tag() != Tag::Undefined) {
        throwError("Cannot call constructor twice");
    }
    std::string failure;
    state.stream = tryToOpenStream(path, mode, searches, failure);
    if (state.stream.tag() != Tag::Resource) {
        throwNew("RuntimeException", arguments.functionName(), "(", path, "): ", failure);
    }
    state.setPathname(path);
}

} // namespace

HOWDAH_NATIVE_CLASS(SplFileObject, R"(class SplFileObject extends SplFileInfo
    implements RecursiveIterator, SeekableIterator { const int DROP_NEW_LINE = 1;
    const int READ_AHEAD = 2; const int SKIP_EMPTY = 4; const int READ_CSV = 8; })") {
    type.native.isCloneable = false;
}

HOWDAH_METHOD(SplFileObject, __construct, R"((string $filename, string $mode = "r",
    bool $useIncludePath = false, $context = null))") {
    const char* path = pathArgument(arguments);
    if (hasKind(path, S_IFDIR)) {
        throwNew("LogicException", "Cannot use SplFileObject with directories");
    }
    openInto(arguments, path, arguments.text(1), arguments.boolean(2));
    return {};
}

HOWDAH_METHOD(SplFileObject, rewind, "tentative (): void") {
    rewindLines(fileState(arguments));
    return {};
}

HOWDAH_METHOD(SplFileObject, eof, "tentative (): bool") {
    return streamIn(fileState(arguments)).isAtEnd();
}

HOWDAH_METHOD(SplFileObject, valid, "tentative (): bool") {
    const FileState& state = fileState(arguments);
    return hasFlags(state, readsAhead) ? hasLine(state) : !streamIn(state).isAtEnd();
}

HOWDAH_METHOD(SplFileObject, fgets, "tentative (): string") {
    FileState& state = fileState(arguments);
    if (!readOneLine(state, true, false)) {
        throwNew("RuntimeException", "Cannot read from file ", state.pathname);
    }
    return state.line;
}

HOWDAH_METHOD_ALIAS(SplFileObject, getCurrentLine, SplFileObject, fgets)

HOWDAH_METHOD(SplFileObject, current, "tentative (): string|array|false") {
    FileState& state = fileState(arguments);
    if (!hasLine(state) && !readNextEntry(state)) {
        return false;
    }
    return state.record.tag() != Tag::Undefined ? state.record : state.line;
}

HOWDAH_METHOD(SplFileObject, __toString, "(): string") {
    FileState& state = fileState(arguments);
    if (!hasLine(state) && !readOneLine(state, false, false)) {
        throwNew("RuntimeException", "Cannot read from file ", state.pathname);
    }
    return state.line;
}

HOWDAH_METHOD(SplFileObject, key, "tentative (): int") {
    return fileState(arguments).index;
}

HOWDAH_METHOD(SplFileObject, next, "tentative (): void") {
    FileState& state = fileState(arguments);
    forgetLine(state);
    if (hasFlags(state, readsAhead)) {
        readNextEntry(state);
    }
    ++state.index;
    return {};
}

HOWDAH_METHOD(SplFileObject, seek, "tentative (int $line): void") {
    if (arguments.integer(0) < 0) {
        arguments.failValue(0, "must be greater than or equal to 0");
    }
    FileState& state = fileState(arguments);
    rewindLines(state);
    for (int64_t left = arguments.integer(0); left > 0; --left) {
        if (!readNextEntry(state)) {
            return {};
        }
    }
    if (arguments.integer(0) > 0 && !hasFlags(state, readsAhead)) {
        ++state.index;
        forgetLine(state);
    }
    return {};
}

HOWDAH_METHOD(SplFileObject, fgetcsv, R"(tentative (string $separator = ",",
    string $enclosure = "\"", string $escape = "\\"): array|false)") {
    FileState& state = fileState(arguments);
    const Dialect dialect = dialectArguments(arguments, 0, state.dialect, state.hasOwnDialect);
    return readNextRecord(state, dialect) ? Result(state.record) : Result(false);
}

HOWDAH_METHOD(SplFileObject, fputcsv, R"(tentative (array $fields, string $separator = ",",
    string $enclosure = "\"", string $escape = "\\", string $eol = "\n"): int|false)") {
    const FileState& state = fileState(arguments);
    const Dialect dialect = dialectArguments(arguments, 1, state.dialect, state.hasOwnDialect);
    const StringHandle record = formatRecord(dialect, arguments.array(0), arguments.text(4));
    const std::optional<size_t> written = streamIn(state).write(view(record));
    return written ? Result(*written) : Result(false);
}

HOWDAH_METHOD(SplFileObject, setCsvControl, R"(tentative (string $separator = ",",
    string $enclosure = "\"", string $escape = "\\"): void)") {
    FileState& state = fileState(arguments);
    state.dialect = dialectArguments(arguments, 0, {}, state.hasOwnDialect);
    state.hasOwnDialect = state.hasOwnDialect || arguments.count() == 3;
    return {};
}

HOWDAH_METHOD(SplFileObject, getCsvControl, "tentative (): array") {
    const Dialect& dialect = fileState(arguments).dialect;
    return newTuple({newStringValue({&dialect.separator, 1}),
                     newStringValue({&dialect.enclosure, 1}),
                     newStringValue(dialect.escape ? joined(*dialect.escape) : "")});
}

HOWDAH_METHOD(SplFileObject, setFlags, "tentative (int $flags): void") {
    fileState(arguments).flags = arguments.integer(0);
    return {};
}

HOWDAH_METHOD(SplFileObject, getFlags, "tentative (): int") {
    return fileState(arguments).flags & (dropsLineEnds | readsAhead | skipsEmpty | readsRecords);
}

HOWDAH_METHOD(SplFileObject, setMaxLineLen, "tentative (int $maxLength): void") {
    if (arguments.integer(0) < 0) {
        arguments.failValue(0, "must be greater than or equal to 0");
    }
    fileState(arguments).longestLine = arguments.integer(0);
    return {};
}

HOWDAH_METHOD(SplFileObject, getMaxLineLen, "tentative (): int") {
    return fileState(arguments).longestLine;
}

HOWDAH_METHOD(SplFileObject, hasChildren, "tentative (): false") {
    return false;
}

HOWDAH_METHOD(SplFileObject, getChildren, "tentative (): null") {
    return {};
}

HOWDAH_METHOD(SplFileObject, fseek, "tentative (int $offset, int $whence = SEEK_SET): int") {
    forgetLine(fileState(arguments));
    return callOnStream(arguments, hw_builtin_fseek);
}

HOWDAH_METHOD(SplFileObject, fgetc, "tentative (): string|false") {
    forgetLine(fileState(arguments));
    const Value byte = callOnStream(arguments, hw_builtin_fgetc);
    fileState(arguments).index += byte.tag == Tag::String && view(byte.string) == "\n" ? 1 : 0;
    return byte;
}

HOWDAH_METHOD(SplFileObject, fscanf,
              "tentative (string $format, mixed &...$vars): array|int|null") {
    FileState& state = fileState(arguments);
    if (!readOneLine(state, hasLine(state), false)) {
        throwNew("RuntimeException", "Cannot read from file ", state.pathname);
    }
    const ValueHandle line = state.line;
    return scanValues(view(line->string), arguments.text(0), arguments.rest());
}

HOWDAH_METHOD(SplFileObject, fread, "tentative (int $length): string|false") {
    return callOnStream(arguments, hw_builtin_fread);
}

HOWDAH_METHOD(SplFileObject, fwrite, "tentative (string $data, ?int $length = null): int|false") {
    return callOnStream(arguments, hw_builtin_fwrite);
}

HOWDAH_METHOD(SplFileObject, fflush, "tentative (): bool") {
    return callOnStream(arguments, hw_builtin_fflush);
}

HOWDAH_METHOD(SplFileObject, ftell, "tentative (): int|false") {
    return callOnStream(arguments, hw_builtin_ftell);
}

HOWDAH_METHOD(SplFileObject, fstat, "tentative (): array") {
    return callOnStream(arguments, hw_builtin_fstat);
}

HOWDAH_METHOD(SplFileObject, ftruncate, "tentative (int $size): bool") {
    return callOnStream(arguments, hw_builtin_ftruncate);
}

HOWDAH_METHOD(SplFileObject, fpassthru, "tentative (): int") {
    return callOnStream(arguments, hw_builtin_fpassthru);
}

HOWDAH_METHOD(SplFileObject, flock, "tentative (int $operation, &$wouldBlock = null): bool") {
    return callOnStream(arguments, hw_builtin_flock);
}

HOWDAH_CLASS(SplTempFileObject, "class SplTempFileObject extends SplFileObject {}")

HOWDAH_METHOD(SplTempFileObject, __construct, "(int $maxMemory = 2097152)") {
    const int64_t limit = arguments.integer(0);
    const std::string url =
        arguments.count() == 0 ? "php://temp" : joined("php://temp/maxmemory:", limit);
    openInto(arguments, limit < 0 ? "php://memory" : url, "wb", false);
    fileState(arguments).directory.clear();
    return {};
}

} // namespace howdah::runtime
