// A folder of lessons, and the one that is open.
#pragma once

#include "compiler/teach/answer.h"
#include "views/models/latest_task.h"

#include <QObject>
#include <QPointer>
#include <QStringList>
#include <optional>
#include <vector>

namespace howdah::views {

class Document;
struct Workspace;

class Course : public QObject {
    Q_OBJECT

public:
    struct Entry {
        QString programPath;
        QString title;
        std::optional<teach::Lesson> lesson;
        QString error; ///< With the file and line, where there is no lesson.
    };

    static constexpr const char* builtInFolder = ":/lessons";

    explicit Course(Workspace& workspace);

    /// Reads the `.md` files of a folder, in order of name. It runs nothing. The result says why
    /// the folder has no lessons, and is empty if it has.
    QString openFolder(const QString& folder);
    /// The panes that a lesson may name.
    void setPaneNames(std::vector<std::string> names) { paneNames = std::move(names); }

    const std::vector<Entry>& entries() const { return all; }
    /// -1 while none is open.
    int currentIndex() const { return index; }
    const Entry* current() const { return index < 0 ? nullptr : &all[index]; }
    void open(int position);

    /// Runs the lesson's program as it is now, and reads the answer from the run.
    void reveal();
    bool isRevealing() const { return answering.isPending(); }
    const std::optional<teach::Answer>& answer() const { return revealed; }

Q_SIGNALS:
    void entriesChanged();
    /// With the panes that it asks for.
    void opened(const QStringList& panes);
    void answerChanged();

private:
    void openProgram(Entry& entry);
    void applyFault();
    void hideAnswer();

    Workspace& workspace;
    std::vector<std::string> paneNames;
    std::vector<Entry> all;
    int index = -1;
    QPointer<Document> program;
    std::string appliedFault;
    std::optional<teach::Answer> revealed;
    LatestTask answering;
};

} // namespace howdah::views
