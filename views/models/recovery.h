// Keeps a copy of every unsaved edit on disk, so that a crash or a kill loses none.
#pragma once

#include "views/models/recovery_copy.h"

#include <QDir>
#include <QLockFile>
#include <QObject>
#include <map>

namespace howdah::views {

struct Workspace;

/// Each window has a locked folder of its own. One that is left without its lock holder belonged to
/// a window that died.
class Recovery : public QObject {
    Q_OBJECT

public:
    explicit Recovery(Workspace& workspace);
    ~Recovery() override;

    static QString rootFolder();

    struct Restored {
        int documents = 0;
        QString crashCause; ///< A phrase; empty if none is known.
    };

    /// Opens the edits of the windows that died.
    Restored restoreOrphans();

    enum class Edits : uint8_t { Discard, Keep };

    /// Removes the folder, unless it has edits to keep for the next start. Destruction discards
    /// them.
    void finish(Edits edits);

Q_SIGNALS:
    void failed(const QString& sentence);

private:
    /// False if the edits could not be copied.
    bool copy(const Document& document);
    void forget(const Document* document);
    void markCompiling();
    /// False if something is left in it that could not be taken over.
    bool restore(const QDir& orphan, Restored& restored);

    Workspace& workspace;
    QDir folder;
    QLockFile lock;
    std::map<const Document*, RecoveryCopy> copies;
    int lastNumber = 0;
    bool isMarkedCompiling = false;
    bool isFinished = false;
};

} // namespace howdah::views
