// Starts, watches and ends a child. Between the fork and the exec only system calls are made, since
// other threads may hold any lock.
#include "compiler/driver/child_process.h"

#include "compiler/driver/confinement.h"
#include "runtime/abi/sanitizer.h"

#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace howdah::driver {
namespace {

struct Launch {
    std::vector<char*> arguments;
    std::vector<char*> environment;
    const char* workingFolder = nullptr;
    std::array<Descriptor, 3> streams;
    /// Carries `errno` if the exec fails, and closes if it succeeds.
    Descriptor failures;
    pid_t parent = getpid();
    std::optional<Confinement> confinement;
    rlim_t addressSpace = 0;
};

void appendStrings(std::vector<char*>& pointers, const std::vector<std::string>& strings) {
    for (const std::string& text : strings) {
        pointers.push_back(const_cast<char*>(text.c_str()));
    }
}

bool openPipe(Descriptor& reader, Descriptor& writer) {
    std::array<int, 2> ends{-1, -1};
    const bool isOpen = pipe2(ends.data(), O_CLOEXEC) == 0;
    reader.reset(ends[0]);
    writer.reset(ends[1]);
    return isOpen;
}

/// A file in memory, so that input of any size needs no writer.
bool openInput(Descriptor& input, const std::string& text) {
    input.reset(memfd_create("input", MFD_CLOEXEC));
    return input &&
           pwrite(input.get(), text.data(), text.size(), 0) == static_cast<ssize_t>(text.size());
}

[[noreturn]] void becomeProgram(const Launch& launch) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    bool isReady = getppid() == launch.parent &&
                   (launch.workingFolder == nullptr || chdir(launch.workingFolder) == 0);
    for (int stream = 0; stream < 3; ++stream) {
        isReady = isReady && dup2(launch.streams[stream].get(), stream) >= 0;
    }
    // ini_set() can lift the runtime's own memory limit, but not this one.
    const rlimit memory{launch.addressSpace, launch.addressSpace};
    if (launch.addressSpace != 0) {
        setrlimit(RLIMIT_AS, &memory);
    }
    isReady = isReady && (!launch.confinement || launch.confinement->enter());
    // A fork on another thread can briefly keep the linker's descriptor of the file open.
    constexpr int attempts = 200;
    constexpr useconds_t pause = 1000;
    for (int attempt = 0; isReady && attempt < attempts; ++attempt) {
        execve(launch.arguments[0], launch.arguments.data(), launch.environment.data());
        isReady = errno == ETXTBSY && usleep(pause) == 0;
    }
    const int code = errno;
    _exit(write(launch.failures.get(), &code, sizeof code) < 0 ? 126 : 127);
}

} // namespace

ChildProcess::ChildProcess(const std::string& path, const RunOptions& options) {
    Launch launch;
    launch.arguments.push_back(const_cast<char*>(path.c_str()));
    appendStrings(launch.arguments, options.arguments);
    launch.arguments.push_back(nullptr);
    appendStrings(launch.environment, options.environment);
    for (char** variable = environ; *variable != nullptr; ++variable) {
        launch.environment.push_back(*variable);
    }
    launch.environment.push_back(nullptr);
    launch.workingFolder = options.workingFolder.empty() ? nullptr : options.workingFolder.c_str();

    if (options.isConfined) {
        launch.confinement.emplace(options.writableFolders);
    }
    // Heap debugging has its own records, and stacks are reserved but seldom touched.
    constexpr rlim_t overhead = rlim_t{2} << 30;
    // AddressSanitizer reserves terabytes as the program starts.
    const bool isLimited = options.memoryLimit != 0 && !abi::isSanitized;
    launch.addressSpace = isLimited ? 4 * options.memoryLimit + overhead : 0;

    Descriptor failures;
    if (openInput(launch.streams[0], options.input) && openPipe(outputs[0], launch.streams[1]) &&
        openPipe(outputs[1], launch.streams[2]) && openPipe(failures, launch.failures)) {
        process = fork();
    }
    int code = errno;
    if (process == 0) {
        becomeProgram(launch);
    }
    launch.failures.reset();
    if (process < 0 || TEMP_FAILURE_RETRY(read(failures.get(), &code, sizeof code)) > 0) {
        failure = "Cannot run " + path + ": " + describeError(code) + ".";
    }
}

ChildProcess::~ChildProcess() {
    kill();
}

std::optional<int> ChildProcess::poll() {
    int status = 0;
    if (waitpid(process, &status, WNOHANG) == 0) {
        return std::nullopt;
    }
    process = -1;
    return status;
}

void ChildProcess::kill() {
    if (process > 0) {
        ::kill(process, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(process, nullptr, 0));
        process = -1;
    }
}

} // namespace howdah::driver
