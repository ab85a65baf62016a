// Stands in for the user: opens a real window, and works it with the mouse and the keyboard.
#pragma once

#include "views/models/workspace.h"
#include "views/widgets/listing_view.h"
#include "views/widgets/source_view.h"
#include "views/window/main_window.h"

#include <QMessageBox>
#include <QTest>
#include <functional>

class QTreeView;

/// The timeout only bounds a failure, and allows for a busy machine.
#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 60'000)

namespace howdah::views {

class User {
public:
    User();

    template <typename T = QWidget>
    T& find(const QString& name) const {
        T* found = window.findChild<T*>(name);
        if (found == nullptr) {
            qFatal("The window has no %s", qPrintable(name));
        }
        return *found;
    }

    SourceView& editor() const;
    ListingView& ir() const { return find<ListingView>("stageListing"); }
    ListingView& assembly() const { return find<ListingView>("assemblyListing"); }
    QTreeView& table(const QString& pane) const;
    /// The rows of a pane's table, with their cells joined by " | ".
    QStringList rows(const QString& pane) const;
    /// What the pane's banner says; empty if it is hidden.
    QString banner(const QString& pane) const;
    QString output() const;
    /// The text of the lines that the view marks as selected.
    static QStringList selectedLines(const ListingView& view);

    /// Waits until every pane shows the current text, stage and function.
    void settle() const;
    /// Replaces the editor's text, and settles.
    void enter(const QByteArray& program) const;
    void press(const QString& keys);
    void trigger(const QString& command) const;
    /// Gives the command, works the dialog that it opens, and accepts that.
    void fillIn(const QString& command, const std::function<void(QDialog&)>& work) const;
    void choose(const QString& box, const QString& item) const;
    void chooseStage(const QString& name) const;
    /// Clicks just inside the first occurrence of the text.
    static void click(CodeView& view, std::string_view text);
    void clickRow(const QString& pane, int row) const;
    void runToEnd();
    /// Answers the next message box, and notes what it said in `lastMessage`.
    void willAnswer(QMessageBox::StandardButton answer);

    Workspace workspace;
    MainWindow window{workspace};
    QString lastMessage;
};

} // namespace howdah::views
