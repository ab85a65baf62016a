// Links the list to the tabs, its filter and the program's settings.
#include "views/panes/files_pane.h"

#include "views/models/workspace.h"
#include "views/widgets/folders_dialog.h"
#include "views/widgets/item_view.h"

#include <QAction>
#include <QFileInfo>
#include <QHeaderView>
#include <QLineEdit>
#include <algorithm>

namespace howdah::views {

FilesPane::FilesPane(Workspace& workspace)
    : Pane(workspace, "files", tr("Files")), files(workspace), table(new ItemView(files)),
      filter(new QLineEdit) {
    table->setAccessibleName(tr("Files of the program"));
    table->setTextElideMode(Qt::ElideMiddle);
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->header()->setResizeContentsPrecision(50);
    // A long path must leave room for the reason. The last section stretches all the same.
    table->header()->setSectionResizeMode(0, QHeaderView::Interactive);
    table->header()->resizeSection(0, fontMetrics().averageCharWidth() * 38);
    table->header()->setSectionsMovable(false);
    addView(table);
    addFilter();
    addProgramCommands();

    // Not `picked`: the arrow keys would leave a tab behind for each row.
    connect(table, &ItemView::clicked, this, &FilesPane::open);
    connect(table, &ItemView::activated, this, &FilesPane::open);
    connect(&files, &FileListModel::modelReset, this, &FilesPane::showList);
    connect(&workspace.documents, &DocumentSet::currentChanged, this, &FilesPane::markShownFile);
    connect(&workspace.program, &Program::entryChanged, filter, &QLineEdit::clear);
    showList();
}

void FilesPane::addFilter() {
    filter->setObjectName("fileFilter");
    filter->setAccessibleName(tr("Filter the files"));
    filter->setPlaceholderText(tr("Filter by name"));
    filter->setClearButtonEnabled(true);
    filter->setMaximumWidth(fontMetrics().averageCharWidth() * 40);
    addControl(filter);
    connect(filter, &QLineEdit::textChanged, &files, &FileListModel::setFilter);
    connect(filter, &QLineEdit::returnPressed, this, [this] { open(files.index(0, 0)); });

    QAction* find = addCommand("goToFile", "open", tr("&Go to File…"), tr("Ctrl+Shift+O"));
    connect(find, &QAction::triggered, this, [this] {
        Q_EMIT wantsAttention();
        filter->setFocus();
        filter->selectAll();
    });
}

void FilesPane::addProgramCommands() {
    makeEntry = addCommand("makeEntry", {}, tr("Make This File the &Entry"));
    makeEntry->setToolTip(tr("Compile and run the program that starts in the current tab's file"));
    connect(makeEntry, &QAction::triggered, this,
            [this] { workspace.program.setEntry(*workspace.documents.current()); });

    QAction* folders = addCommand("includeFolders", {}, tr("Folders to &Compile In…"));
    folders->setIconText(tr("Folders to Compile In…"));
    folders->setToolTip(
        tr("For files whose paths are only known when the program runs (--include)"));
    connect(folders, &QAction::triggered, this, [this] {
        Program& program = workspace.program;
        const QString start = QFileInfo(program.entry()->path()).path();
        if (const auto chosen = chooseFolders(*window(), program.includeFolders(), start)) {
            program.setIncludeFolders(*chosen);
        }
    });
}

void FilesPane::showList() {
    const uint32_t count = files.fileCount();
    setWindowTitle(count > 1 ? tr("Files (%1)").arg(count) : tr("Files"));
    if (files.rowCount() > 0) {
        showView(table);
    } else {
        showPlaceholder(count == 0
                            ? tr("The program's files will be listed here once it has compiled.")
                            : tr("No file's name holds these words."));
    }
    markShownFile();
    // Once, so that the list is discovered, but never over a run's findings or an error.
    if (count > 1 && !std::exchange(hasAnnouncedFiles, true) && workspace.runs.all().empty() &&
        std::ranges::none_of(workspace.build.problems(), &Problem::isError)) {
        Q_EMIT wantsAttention();
    }
}

void FilesPane::markShownFile() {
    table->setCurrentIndex(files.index(files.rowOfShownFile(), 0));
    makeEntry->setEnabled(workspace.documents.current() != workspace.program.entry());
}

void FilesPane::open(const QModelIndex& row) {
    if (row.isValid()) {
        files.activate(row.row());
    }
}

} // namespace howdah::views
