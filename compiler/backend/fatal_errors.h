// Lets a program hear of an error from which LLVM cannot go on.
#pragma once

namespace howdah::backend {

/// The handler runs on the thread that failed. If it returns, LLVM ends the process.
void onFatalError(void (*handler)(const char* reason));

} // namespace howdah::backend
