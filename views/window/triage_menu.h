// The Triage menu: importing a report, injecting faults, reducing, and saving the evidence.
#pragma once

#include "compiler/triage/case_file.h"

#include <QMenu>

namespace howdah::views {

struct Workspace;

class TriageMenu : public QMenu {
    Q_OBJECT

public:
    TriageMenu(QWidget& window, Workspace& workspace);

Q_SIGNALS:
    void reportOpened();

private:
    using Printer = std::string (*)(const triage::Case&);

    void addFaults();
    void pasteReport();
    void saveCaseAs(const QString& title, const QString& filter, const QString& suffix,
                    Printer print);

    QWidget& window;
    Workspace& workspace;
};

} // namespace howdah::views
