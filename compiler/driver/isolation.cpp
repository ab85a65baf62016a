// Forks without an exec, and takes the child's answer from a file in memory.
#include "compiler/driver/isolation.h"

#include "compiler/driver/files.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace howdah::driver {
namespace {

std::atomic<bool> isIsolating = false;

[[noreturn]] void performStep(const std::function<std::string()>& step, int answer,
                              pid_t parent) noexcept {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) {
        _exit(1);
    }
    for (int signal = 1; signal < NSIG; ++signal) {
        std::signal(signal, SIG_DFL); // The parent's handlers speak for the parent.
    }
    const std::string error = step();
    _exit(write(answer, error.data(), error.size()) < 0 ? 1 : 0);
}

int awaitStep(pid_t child, const Cancellation& cancellation) {
    constexpr useconds_t pause = 500;
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (cancellation.isCancelled()) {
            kill(child, SIGKILL);
        }
        usleep(pause);
    }
    return status;
}

} // namespace

void enableIsolation() {
    isIsolating = true;
}

std::string runIsolated(std::string_view name, const std::function<std::string()>& step,
                        const Cancellation& cancellation) {
    if (!isIsolating) {
        return step();
    }
    const Descriptor answer(memfd_create("answer", MFD_CLOEXEC));
    const pid_t parent = getpid();
    const pid_t child = answer ? fork() : -1;
    if (child < 0) {
        return fmt::format("{} cannot start: {}.", name, describeError(errno));
    }
    if (child == 0) {
        performStep(step, answer.get(), parent);
    }
    const int status = awaitStep(child, cancellation);
    if (cancellation.isCancelled()) {
        return fmt::format("{} was stopped.", name);
    }
    if (WIFSIGNALED(status)) {
        return fmt::format("{} crashed: {}.", name, strsignal(WTERMSIG(status)));
    }
    std::string error(lseek(answer.get(), 0, SEEK_END), '\0');
    if (WEXITSTATUS(status) != 0 || pread(answer.get(), error.data(), error.size(), 0) < 0) {
        return fmt::format("{} ended with status {}.", name, WEXITSTATUS(status));
    }
    return error;
}

} // namespace howdah::driver
