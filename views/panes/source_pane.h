// The editors, a tab for each document.
#pragma once

#include "views/panes/pane.h"

class QTabBar;

namespace howdah::views {

class Banner;
class Document;
class SourceView;

class SourcePane : public Pane {
    Q_OBJECT

public:
    explicit SourcePane(Workspace& workspace);

    /// The current document's; null if there is none.
    SourceView* editor() const;

Q_SIGNALS:
    void closeRequested(howdah::views::Document* document);

private:
    void addTabCommands();
    int indexOf(const Document* document) const;
    void add(Document* document);
    void remove(Document* document);
    void showCurrent();
    QString titleOf(const Document& document) const;
    void labelTabs();
    void reportVerifier();
    void revealFunction();

    QTabBar* tabs;
    Banner* verdict;
    bool offersRun =
        false; ///< The banner's button runs rejected IR; otherwise it removes the faults.
    QList<SourceView*> editors; ///< By tab.
};

} // namespace howdah::views
