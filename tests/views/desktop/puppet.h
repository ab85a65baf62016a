// A window in a process of its own, for a test to kill, crash or close.
#pragma once

#include <QProcess>

namespace howdah::views {

class Puppet : public QProcess {
public:
    /// Starts this program again. The steps are "type TEXT", "arm PLACE FAULT", "run", "await
    /// start", "await strike", "discard", which closes the window without saving, and "die", by
    /// SIGKILL.
    explicit Puppet(const QStringList& steps);

    ~Puppet() override { close(); }

    /// Waits until the steps are done, or the process has ended.
    bool awaitSteps();
    bool awaitEnd();
    /// Of those that it started, directly or not.
    bool hasLivingProcess() const;

    static constexpr auto option = "--puppet";
    /// The `main` of that process.
    static int perform(const QStringList& steps);

private:
    qint64 session = 0;
};

} // namespace howdah::views
