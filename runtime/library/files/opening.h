// Opening streams by path or URL, and reading the arguments that name files and streams.
#pragma once

#include "runtime/library/builtin.h"
#include "runtime/library/files/stream.h"

#include <cstddef>
#include <string>
#include <string_view>

namespace howdah::runtime {

/// A stream resource, or null after the running builtin's warning.
ResourceHandle openStream(std::string_view path, std::string_view mode,
                          bool usesIncludePath = false);

/// Likewise, but the text of the warning is left in `failure`.
ResourceHandle tryToOpenStream(std::string_view path, std::string_view mode, bool usesIncludePath,
                               std::string& failure);

/// A stream resource that takes over the descriptor, and removes the file when it is closed.
ResourceHandle streamOverTemporaryFile(int descriptor, const std::string& path);

/// Null after a warning, with `errno` kept.
ResourceHandle openDirectory(const char* path);

/// It warns if a file cannot be opened.
bool copyFile(std::string_view from, std::string_view to);

/// Appends a file's contents, or warns and gives false.
bool readWholeFile(StringBuilder& into, std::string_view path, bool usesIncludePath = false);

/// It throws unless the argument is an open stream.
Stream& streamArgument(Arguments arguments, size_t index = 0);

/// A path for the system, without `file://`. It throws if the argument holds a NUL.
const char* pathArgument(Arguments arguments, size_t index = 0);

/// Warns `function(subject): ` and the message.
void warnAbout(std::string_view subject, std::string_view message);

/// Gives `succeeded`, after a warning with the system's error if that is false.
bool checkSystemCall(bool succeeded, std::string_view subject = "", std::string_view prefix = "");

} // namespace howdah::runtime
