// Buffers stdout, and writes to descriptors.
#include "runtime/core/process/descriptor.h"

#include "runtime/core/process/output.h"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <poll.h>
#include <unistd.h>
#include <utility>

namespace howdah::runtime {
namespace {

std::array<char, 32 << 10> waitingOutput;
size_t waitingSize = 0;
uint64_t printedSize = 0;
size_t waitingCapacity = waitingOutput.size();

/// As in PHP, a script ends when nobody reads its output any more.
void sendOutput(std::string_view bytes) {
    if (!writeAll(STDOUT_FILENO, bytes)) {
        std::_Exit(255);
    }
}

} // namespace

bool writeAll(int descriptor, std::string_view bytes) noexcept {
    while (!bytes.empty()) {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(written);
        } else if (errno == EAGAIN) {
            pollfd request = {.fd = descriptor, .events = POLLOUT};
            poll(&request, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

void streamStandardOutput() noexcept {
    flushStandardOutput();
    waitingCapacity = 0;
}

void flushStandardOutput() noexcept {
    sendOutput({waitingOutput.data(), std::exchange(waitingSize, 0)});
}

uint64_t standardOutputSize() noexcept {
    return printedSize;
}

void writeStandardOutput(std::string_view bytes) noexcept {
    printedSize += bytes.size();
    if (bytes.size() > waitingCapacity - waitingSize) [[unlikely]] {
        flushStandardOutput();
    }
    if (bytes.size() >= waitingCapacity || bytes.empty()) [[unlikely]] {
        sendOutput(bytes);
        return;
    }
    std::memcpy(&waitingOutput[waitingSize], bytes.data(), bytes.size());
    waitingSize += bytes.size();
}

void writeStandardError(std::string_view bytes) noexcept {
    flushStandardOutput();
    writeAll(STDERR_FILENO, bytes);
}

} // namespace howdah::runtime
