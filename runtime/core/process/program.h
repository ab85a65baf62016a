// The running program: its declarations, and what other parts of the runtime leave for its end.
#pragma once

#include "runtime/abi/declarations.h"
#include "runtime/abi/frame.h"
#include "runtime/core/values/handles.h"

#include <cstdint>
#include <string_view>

namespace howdah::runtime {

const abi::Program& runningProgram() noexcept;
const abi::ProgramDeclaration& programDeclaration() noexcept;

/// The immortal path of one of the program's files.
String* filePath(uint32_t file) noexcept;

/// Whether the frame runs the program's code and not a builtin.
bool isCompiledFrame(const abi::Frame* frame) noexcept;

/// Has `action` run once, after the destructors at the end of the program and before the heap is
/// counted. Whatever keeps values in a static variable releases them there.
void releaseAtExit(void (*action)());

/// A global constant's value, borrowed, or null. The name has no leading backslash. A deprecated
/// constant reports that unless `quiet`.
const Value* findConstant(std::string_view name, bool quiet = false);

/// The `precision` and `serialize_precision` settings; -1 means the shortest exact form.
[[gnu::visibility("hidden")]] extern int floatPrecision;
[[gnu::visibility("hidden")]] extern int serializePrecision;

} // namespace howdah::runtime
