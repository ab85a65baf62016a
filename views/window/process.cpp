// Turns signals into events, and clears up at the start and at the end.
#include "views/window/process.h"

#include "compiler/driver/scratch_folder.h"
#include "views/models/latest_task.h"
#include "views/window/main_window.h"

#include <QApplication>
#include <QSocketNotifier>
#include <csignal>
#include <sys/eventfd.h>

namespace howdah::views {
namespace {

void exitOnSignals(QObject& owner) {
    static const int request = eventfd(0, EFD_CLOEXEC);
    struct sigaction action{};
    action.sa_handler = [](int /*signal*/) {
        eventfd_write(request, 1);
    };
    action.sa_flags = SA_RESTART | SA_RESETHAND; // A second one ends a window that is frozen.
    for (const int signal : {SIGTERM, SIGINT, SIGHUP}) {
        // One that is ignored, as under nohup, stays so.
        if (std::signal(signal, SIG_IGN) != SIG_IGN) {
            sigaction(signal, &action, nullptr);
        }
    }
    QObject::connect(new QSocketNotifier(request, QSocketNotifier::Read, &owner),
                     &QSocketNotifier::activated, [] { QCoreApplication::exit(); });
}

} // namespace

int runUntilClosed(MainWindow& window) {
    constexpr std::chrono::seconds patience{1};
    exitOnSignals(window);
    // A write past `ulimit -f` then fails with a cause. Unlike SIG_IGN, this is not inherited.
    std::signal(SIGXFSZ, [](int /*signal*/) {});
    QThreadPool::globalInstance()->start(driver::ScratchFolder::removeAbandoned);

    const int status = QApplication::exec();
    window.finish();
    if (!LatestTask::stopAll(patience)) {
        driver::ScratchFolder::removeOwn();
        std::_Exit(status); // Destructors would take data from under the threads that are left.
    }
    return status;
}

} // namespace howdah::views
