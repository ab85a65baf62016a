// The editors, a tab for each document.
#pragma once

#include "views/panes/pane.h"

namespace howdah::views {

class Banner;
class Document;
class DocumentTabs;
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
    void requestClosing(int index);
    void remove(Document* document);
    void showCurrent();
    QString titleOf(const Document& document) const;
    void labelTabs();
    void reportVerifier();
    void revealFunction();

    DocumentTabs* tabs;
    Banner* verdict;
    /// The banner's button runs rejected IR; otherwise it removes the faults.
    bool offersRun = false;
    QList<SourceView*> editors; ///< By tab.
};

} // namespace howdah::views
