// The pages of docs/, compiled in and shown in a window of their own.
#pragma once

#include <QDialog>

class QLineEdit;
class QListWidget;
class QTextBrowser;

namespace howdah::views {

class Theme;

class Manual : public QDialog {
    Q_OBJECT

public:
    /// Opens the window's manual, or raises it if it is open.
    static void showFor(QWidget& window, const Theme& theme);

private:
    Manual(QWidget& window, const Theme& theme);

    void layOut();
    void listPages();
    void notePage(const QUrl& source);
    /// Leaves in the list the pages that have the search text, and shows its first match.
    void search();
    void findNext();

    const Theme& theme;
    QLineEdit* wanted;
    QListWidget* pages;
    QTextBrowser* page;
};

} // namespace howdah::views
