// Keeps the window alive when background work crashes, and notes the cause when it cannot.
#pragma once

#include "compiler/driver/signal_stack.h"

#include <QObject>
#include <array>
#include <cstdint>

namespace howdah::views {

/// A thread of a job that faults, aborts or meets a fatal error in LLVM is put to sleep for good.
/// Nothing is unwound, since its data may be half made. The C library's own abort is not survived:
/// it means that the heap or a stack is damaged, and the thread may hold the allocator's lock.
class CrashGuard : public QObject {
    Q_OBJECT

public:
    /// The first call installs the handlers, and must come from the GUI thread.
    static CrashGuard& instance();

    /// Marks this thread, and those that it starts, as working on a job.
    class Scope {
    public:
        explicit Scope(uint32_t job);
        ~Scope();

    private:
        driver::SignalStack stack;
        std::array<char, 16> previousName{};
    };

    /// If a crash ends the process, its cause is written to this file first.
    static void setLastWordsFile(const QString& path);

Q_SIGNALS:
    /// The cause is a phrase.
    void crashed(uint32_t job, const QString& cause);

private:
    CrashGuard();

    void readReport();
};

} // namespace howdah::views
