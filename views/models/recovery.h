// Keeps a copy of every unsaved edit on disk, so that a crash or a kill loses none.
#pragma once

#include <QDir>
#include <QLockFile>
#include <QObject>
#include <QTimer>

namespace howdah::views {

struct Workspace;

/// Each window has a locked folder of its own. One that is left without its lock holder belonged to
/// a window that died.
class Recovery : public QObject {
    Q_OBJECT

public:
    explicit Recovery(Workspace& workspace);
    /// Removes the copies: by now the user has saved or discarded each edit.
    ~Recovery() override;

    static QString rootFolder();

    /// Opens the edits of the windows that died, and gives their number.
    int restoreOrphans();

Q_SIGNALS:
    void failed(const QString& sentence);

private:
    /// False if an edit could not be copied.
    bool writeCopies();
    void markCompiling();

    Workspace& workspace;
    QDir folder;
    QLockFile lock;
    QTimer soon;
    bool isMarkedCompiling = false;
};

} // namespace howdah::views
