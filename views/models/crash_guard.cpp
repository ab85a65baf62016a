// A thread's name says which job it works on, because the threads that it starts inherit the name.
// The handlers make system calls only, since the thread may hold any lock.
#include "views/models/crash_guard.h"

#include "compiler/backend/fatal_errors.h"
#include "compiler/driver/isolation.h"

#include <QFile>
#include <QSocketNotifier>
#include <charconv>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace howdah::views {
namespace {

constexpr std::string_view jobNamePrefix = "howdah#";
constexpr int jobNameBase = 16;

/// Small enough for a pipe to carry in one piece.
struct CrashReport {
    uint32_t job = 0;
    std::array<char, 400> cause{};
};

pid_t guardedProcess = 0;
std::array<int, 2> reportPipe{-1, -1};
std::array<char, PATH_MAX> lastWordsPath{};
std::array<struct sigaction, NSIG> earlierActions{};

/// 0 for none.
uint32_t jobOfThisThread() {
    std::array<char, 16> name{};
    prctl(PR_GET_NAME, name.data());
    uint32_t job = 0;
    if (std::string_view(name.data()).starts_with(jobNamePrefix)) {
        std::from_chars(name.data() + jobNamePrefix.size(), &name.back(), job, jobNameBase);
    }
    return job;
}

CrashReport reportOf(std::string_view origin, std::string_view cause) {
    CrashReport report{.job = jobOfThisThread()};
    const size_t used = origin.copy(report.cause.data(), origin.size());
    cause.copy(report.cause.data() + used, report.cause.size() - used - 1);
    return report;
}

/// Returns only if the thread works on no job of the window's process.
void sleepIfInJob(const CrashReport& report) {
    if (report.job != 0 && getpid() == guardedProcess &&
        write(reportPipe[1], &report, sizeof report) > 0) {
        for (;;) {
            pause();
        }
    }
}

void writeLastWords(const CrashReport& report) {
    if (getpid() == guardedProcess) {
        const int file = open(lastWordsPath.data(), O_WRONLY | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
        std::ignore = write(file, report.cause.data(), std::strlen(report.cause.data()));
        close(file);
    }
}

void handleFault(int signal) {
    const CrashReport report = reportOf("", sigdescr_np(signal));
    if (signal != SIGABRT) {
        sleepIfInJob(report);
    }
    writeLastWords(report);
    sigaction(signal, &earlierActions[signal], nullptr);
    raise(signal);
}

void handleFatalError(std::string_view origin, std::string_view cause) {
    const CrashReport report = reportOf(origin, cause);
    sleepIfInJob(report);
    writeLastWords(report);
}

} // namespace

CrashGuard& CrashGuard::instance() {
    static auto* const guard = new CrashGuard;
    return *guard;
}

CrashGuard::CrashGuard() {
    static const driver::SignalStack stackOfGuiThread;
    guardedProcess = getpid();
    if (pipe2(reportPipe.data(), O_CLOEXEC) == 0) {
        connect(new QSocketNotifier(reportPipe[0], QSocketNotifier::Read, this),
                &QSocketNotifier::activated, this, &CrashGuard::readReport);
    }
    struct sigaction action{};
    action.sa_handler = handleFault;
    action.sa_flags = SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) {
        sigaction(signal, &action, &earlierActions[signal]);
    }
    backend::onFatalError([](const char* reason) { handleFatalError("LLVM: ", reason); });
    // A linker that slept here would keep its global state from every later link.
    driver::enableIsolation();
}

void CrashGuard::setLastWordsFile(const QString& path) {
    qstrncpy(lastWordsPath.data(), QFile::encodeName(path).constData(), lastWordsPath.size());
}

void CrashGuard::readReport() {
    CrashReport report;
    if (read(reportPipe[0], &report, sizeof report) == sizeof report) {
        Q_EMIT crashed(report.job, QString::fromUtf8(report.cause.data()).simplified());
    }
}

CrashGuard::Scope::Scope(uint32_t job) {
    const QByteArray name = QByteArray(jobNamePrefix.data(), jobNamePrefix.size()) +
                            QByteArray::number(job, jobNameBase);
    prctl(PR_GET_NAME, previousName.data());
    prctl(PR_SET_NAME, name.constData());
}

CrashGuard::Scope::~Scope() {
    prctl(PR_SET_NAME, previousName.data());
}

} // namespace howdah::views

// These two replace the C library's for every caller but the C library itself, which binds its own
// calls directly. That is what tells a failed check or `std::terminate` from a damaged heap.

extern "C" [[gnu::visibility("default")]] void abort() noexcept {
    howdah::views::handleFatalError("", sigdescr_np(SIGABRT));
    raise(SIGABRT);
    std::signal(SIGABRT, SIG_DFL); // A handler has returned.
    raise(SIGABRT);
    _exit(EXIT_FAILURE);
}

// NOLINTNEXTLINE(*-reserved-identifier, *-naming, *-parameter-name)
extern "C" [[gnu::visibility("default")]] void __assert_fail(const char* condition,
                                                             const char* file, unsigned line,
                                                             const char* function) noexcept {
    dprintf(STDERR_FILENO, "%s:%u: %s: assertion failed: %s\n", file, line, function, condition);
    howdah::views::handleFatalError("Assertion failed: ", condition);
    abort();
}
