// Installs LLVM's handler of fatal errors.
#include "compiler/backend/fatal_errors.h"

#include <llvm/Support/ErrorHandling.h>

namespace howdah::backend {

void onFatalError(void (*handler)(const char* reason)) {
    static void (*installed)(const char*) = nullptr;
    installed = handler;
    llvm::install_fatal_error_handler(
        [](void* /*context*/, const char* reason, bool /*wantsReport*/) { installed(reason); });
}

} // namespace howdah::backend
