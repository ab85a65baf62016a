// Opens a lesson's program with the pass and the fault that it asks for.
#include "views/models/course.h"

#include "views/models/stages.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"

#include <QDir>
#include <QFile>

namespace howdah::views {
namespace {

QByteArray readLessonFile(const QString& path, QString& error) {
    constexpr qint64 largest = 4 << 20;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        error = Course::tr("Cannot read %1: %2.").arg(path, file.errorString());
    } else if (file.size() > largest) {
        error = Course::tr("%1 is larger than the 4 MB that a lesson may have.").arg(path);
    }
    return error.isEmpty() ? file.readAll() : QByteArray();
}

} // namespace

Course::Course(Workspace& workspace) : workspace(workspace) {
    connect(&workspace.program, &Program::entryChanged, this, &Course::applyFault);
}

QString Course::openFolder(const QString& folder) {
    std::vector<Entry> found;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.md"}, QDir::Files, QDir::Name)) {
        if (file.baseName().compare("readme", Qt::CaseInsensitive) == 0) {
            continue;
        }
        Entry entry{file.dir().filePath(file.completeBaseName() + ".php"), file.fileName()};
        const QByteArray text = readLessonFile(file.filePath(), entry.error);
        if (entry.error.isEmpty()) {
            teach::ParsedLesson parsed =
                teach::parseLesson(viewOf(text), file.filePath().toStdString(), paneNames);
            entry.lesson = std::move(parsed.lesson);
            entry.error = toQString(parsed.error);
        }
        entry.title = entry.lesson ? toQString(entry.lesson->title) : entry.title;
        found.push_back(std::move(entry));
    }
    if (found.empty()) {
        return tr("%1 has no lessons. A lesson is a .md file beside a .php file of the same name.")
            .arg(folder);
    }
    all = std::move(found);
    index = -1;
    applyFault();
    Q_EMIT entriesChanged();
    return {};
}

void Course::open(int position) {
    if (position < 0 || position >= std::ssize(all)) {
        return;
    }
    index = position;
    hideAnswer();
    Entry& entry = all[index];
    QStringList panes;
    if (entry.lesson) {
        entry.error.clear();
        openProgram(entry);
        for (const std::string& pane : entry.lesson->panes) {
            panes << toQString(pane);
        }
        workspace.selection.setStage(
            findStage(entry.lesson->pass.empty() ? "place-ownership" : entry.lesson->pass));
    }
    applyFault();
    Q_EMIT opened(panes);
}

void Course::openProgram(Entry& entry) {
    const QByteArray text = readLessonFile(entry.programPath, entry.error);
    if (!entry.error.isEmpty()) {
        program = nullptr;
        return;
    }
    // The student edits a copy, so that saving never changes the lesson.
    program = &workspace.documents.addInPlaceOfDisposable(
        std::make_unique<Document>(QFileInfo(entry.programPath).fileName(), text));
    connect(program, &Document::textChanged, this, &Course::hideAnswer);
}

void Course::applyFault() {
    const bool isShown = program && program == workspace.program.entry();
    const Entry* entry = current();
    const std::string fault =
        isShown && entry != nullptr && entry->lesson ? entry->lesson->fault : "";
    if (fault == appliedFault) {
        return;
    }
    if (!appliedFault.empty()) {
        workspace.build.setFault(appliedFault, false);
    }
    appliedFault = fault;
    if (!fault.empty()) {
        workspace.build.setFault(fault, true);
    }
}

void Course::hideAnswer() {
    answering.cancel();
    revealed.reset();
    Q_EMIT answerChanged();
}

void Course::reveal() {
    if (!program) {
        open(index);
    }
    const Entry* entry = current();
    if (!program || entry == nullptr || !entry->lesson) {
        return;
    }
    workspace.documents.setCurrent(program);
    answering.start(
        [lesson = *entry->lesson, source = sourceOf(*program),
         limits = workspace.runs.settings.limits](const driver::Cancellation& cancellation) {
            return teach::answerOf(lesson, source, limits, cancellation);
        },
        [this](const teach::Answer& answer) {
            revealed = answer;
            if (answer.step) {
                workspace.tour.goTo(*answer.step);
            }
            Q_EMIT answerChanged();
        });
    Q_EMIT answerChanged();
}

} // namespace howdah::views
