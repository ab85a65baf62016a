// Makes the compiler, LLVM or the linker really crash or hang, on the thread that runs it.
#pragma once

#include <string_view>

namespace howdah::saboteur {

/// The place is "passes", "llvm" or "linker". The fault is "segfault", "overflow", "fatal" (LLVM's
/// fatal error), "throw", "abort", "terminate", "assertion", "damage" (the C library's own abort)
/// or "hang". It strikes at every visit until `disarm`.
void arm(std::string_view place, std::string_view fault);
/// What hangs stays hanging.
void disarm();
/// Since `arm`.
bool hasStruck();
void releaseHangs();

} // namespace howdah::saboteur
