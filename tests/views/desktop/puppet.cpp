// Both ends of a puppet. It leads a session of its own, by which its descendants are found.
#include "tests/views/desktop/puppet.h"

#include "tests/views/desktop/saboteur.h"
#include "tests/views/window/user.h"
#include "views/window/process.h"

#include <QDir>
#include <csignal>
#include <sys/resource.h>
#include <unistd.h>

namespace howdah::views {
namespace {

constexpr int puppetPatience = 60'000;

void takeStep(User& user, const QString& step) {
    const QStringList words = step.split(' ');
    if (words[0] == "type") {
        QTest::keyClicks(&user.editor(), step.section(' ', 1));
    } else if (words[0] == "arm") {
        saboteur::arm(words[1].toStdString(), words[2].toStdString());
    } else if (step == "run") {
        user.press("F5");
    } else if (step == "await start") {
        std::ignore = QTest::qWaitFor([&] { return user.output() == "begun"; }, puppetPatience);
    } else if (step == "await strike") {
        std::ignore = QTest::qWaitFor(saboteur::hasStruck, puppetPatience);
    } else if (step == "discard") {
        user.willAnswer(QMessageBox::Discard);
        user.window.close();
    } else if (step == "die") {
        raise(SIGKILL);
    }
}

} // namespace

Puppet::Puppet(const QStringList& steps) {
    setChildProcessModifier([] {
        const rlimit noCore{};
        setrlimit(RLIMIT_CORE, &noCore);
        setsid();
    });
    start(QCoreApplication::applicationFilePath(), QStringList{option} + steps);
    waitForStarted();
    session = processId();
}

bool Puppet::awaitSteps() {
    return bytesAvailable() > 0 || waitForReadyRead(puppetPatience);
}

bool Puppet::awaitEnd() {
    return state() == NotRunning || waitForFinished(puppetPatience);
}

bool Puppet::hasLivingProcess() const {
    // One that has died and awaits its parent has no executable.
    return std::ranges::any_of(QDir("/proc").entryList({"[0-9]*"}), [this](const QString& process) {
        return getsid(process.toInt()) == session &&
               !QFile::symLinkTarget("/proc/" + process + "/exe").isEmpty();
    });
}

int Puppet::perform(const QStringList& steps) {
    User user;
    QTimer::singleShot(0, &user.window, [&] {
        user.trigger("new");
        for (const QString& step : steps) {
            takeStep(user, step);
        }
        std::puts("done");
        std::fflush(stdout);
    });
    return runUntilClosed(user.window);
}

} // namespace howdah::views
