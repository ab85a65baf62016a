// Opens the destination that an environment variable names.
#include "runtime/trace/sink.h"

#include "runtime/core/process/errors.h"
#include "runtime/core/process/output.h"

#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <string_view>

namespace howdah::runtime {
namespace {

int adoptDescriptor(std::string_view digits) {
    int descriptor = -1;
    const char* end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, descriptor).ptr != end) {
        descriptor = -1;
    }
    return fcntl(descriptor, F_GETFD) < 0 ? -1 : descriptor;
}

} // namespace

int openSink(const char* variable) {
    const char* setting = std::getenv(variable);
    if (setting == nullptr || *setting == '\0') {
        return -1;
    }
    const std::string_view place = setting;
    const int descriptor = place.starts_with("fd:")
                               ? adoptDescriptor(place.substr(3))
                               : open(setting, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        const char* reason = std::strerror(errno);
        writeStandardError(
            joined("HEAP DEBUG: cannot write to ", variable, '=', place, ": ", reason, '\n'));
    }
    return descriptor;
}

} // namespace howdah::runtime
