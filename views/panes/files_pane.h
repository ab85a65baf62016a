// The list of the program's files, and the commands that decide which they are.
#pragma once

#include "views/models/file_list_model.h"
#include "views/panes/pane.h"

class QLineEdit;

namespace howdah::views {

class ItemView;

class FilesPane : public Pane {
    Q_OBJECT

public:
    explicit FilesPane(Workspace& workspace);

private:
    void addFilter();
    void addProgramCommands();
    void showList();
    void markShownFile();
    void open(const QModelIndex& row);

    FileListModel files;
    ItemView* table;
    QLineEdit* filter;
    QAction* makeEntry = nullptr;
    bool hasAnnouncedFiles = false;
};

} // namespace howdah::views
