// Notices when another program changes a file that is compiled in, whether or not it has a tab.
#pragma once

#include <QFileSystemWatcher>
#include <QObject>
#include <QTimer>

namespace howdah::driver {
struct Compilation;
} // namespace howdah::driver

namespace howdah::views {

class FileWatch : public QObject {
    Q_OBJECT

public:
    /// Watches cost kernel memory, so only the files nearest to the entry get one.
    static constexpr int mostFiles = 500;

    FileWatch();

    /// Watches its included files and manifests, in place of the last one's.
    void follow(const driver::Compilation& compilation);

Q_SIGNALS:
    void changed();

private:
    QFileSystemWatcher watcher;
    QTimer quietPeriod;
};

} // namespace howdah::views
