// Gives each test a home of its own, and starts either the tests or a puppet.
#include "tests/views/desktop/desktop_test.h"

#include "tests/views/desktop/puppet.h"
#include "tests/views/desktop/saboteur.h"
#include "views/widgets/workbench_style.h"

#include <QApplication>
#include <QSettings>
#include <QTest>

namespace {

void useSettingsOfDataHome() {
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope,
                       qEnvironmentVariable("XDG_DATA_HOME"));
}

} // namespace

void DesktopTest::init() {
    folder = std::make_unique<QTemporaryDir>(systemScratch + "/desktop-test-XXXXXX");
    QVERIFY(QDir(folder->path()).mkdir("scratch"));
    qputenv("TMPDIR", QFile::encodeName(folder->filePath("scratch")));
    qputenv("XDG_DATA_HOME", QFile::encodeName(folder->path()));
    qputenv("XDG_CACHE_HOME", QFile::encodeName(folder->path()));
    qputenv("XDG_RUNTIME_DIR", QFile::encodeName(folder->path()));
    qunsetenv("DBUS_SESSION_BUS_ADDRESS");
    useSettingsOfDataHome();
}

void DesktopTest::cleanup() {
    howdah::saboteur::disarm();
    howdah::saboteur::releaseHangs();
    folder.reset();
}

QString DesktopTest::makeFile(const QString& name, const QByteArray& bytes) const {
    QFile file(folder->filePath(name));
    QDir().mkpath(QFileInfo(file).path());
    file.open(QIODevice::WriteOnly);
    file.write(bytes);
    return file.fileName();
}

QByteArray DesktopTest::contentsOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QStringList DesktopTest::scratchFiles() const {
    return QDir(folder->filePath("scratch")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot);
}

int main(int argumentCount, char** arguments) {
    using howdah::views::Puppet;
    const QApplication application(argumentCount, arguments);
    QApplication::setStyle(new howdah::views::WorkbenchStyle);
    QCoreApplication::setOrganizationName("howdah-test");
    if (QCoreApplication::arguments().value(1) == Puppet::option) {
        useSettingsOfDataHome();
        return Puppet::perform(QCoreApplication::arguments().mid(2));
    }
    DesktopTest test;
    return QTest::qExec(&test, argumentCount, arguments);
}
