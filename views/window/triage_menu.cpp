// The commands and dialogs of a triage.
#include "views/window/triage_menu.h"

#include "compiler/triage/export.h"
#include "views/models/cases.h"
#include "views/models/files.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"
#include "views/window/commands.h"
#include "views/window/reduce_dialog.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>

#include <algorithm>

namespace howdah::views {

TriageMenu::TriageMenu(QWidget& window, Workspace& workspace)
    : QMenu(tr("&Triage"), &window), window(window), workspace(workspace) {
    setToolTipsVisible(true);
    addCommand(*this, "pasteReport", tr("&Paste a Bug Report"), tr("Ctrl+Shift+V"),
               [this] { pasteReport(); });
    addFaults();
    addSeparator();
    QAction* shrink = addCommand(*this, "reduce", tr("&Reduce the Program…"), {},
                                 [&window, &workspace] { new ReduceDialog(window, workspace); });
    shrink->setEnabled(false);
    connect(&workspace.runs, &Runs::findingChanged, shrink, [shrink, &workspace] {
        const Runs& runs = workspace.runs;
        const bool hasFault = runs.finding() != nullptr || runs.block() != 0;
        shrink->setEnabled(hasFault && !runs.evidence()->snapshot->compilation().isIrText);
    });
    addSeparator();
    addCommand(*this, "saveCase", tr("&Save Case…"), {}, [this] {
        saveCaseAs(tr("Save Case"), tr("Howdah case (*.howdah)"), "howdah", triage::printCase);
    });
    addCommand(*this, "exportMarkdown", tr("Export &Markdown…"), {}, [this] {
        saveCaseAs(tr("Export Markdown"), tr("Markdown (*.md)"), "md", triage::exportMarkdown);
    });
    addCommand(*this, "exportHtml", tr("Export &HTML…"), {}, [this] {
        saveCaseAs(tr("Export HTML"), tr("HTML page (*.html)"), "html", triage::exportHtml);
    });
}

void TriageMenu::addFaults() {
    Build& build = workspace.build;
    addSeparator();
    addAction(tr("Imitate a compiler bug:"))->setEnabled(false);
    for (const passes::FaultInfo& fault : passes::allFaults()) {
        const std::string name(fault.name);
        QAction* command = addCommand(*this, name.c_str(), tr("Fault: %1").arg(toQString(name)), {},
                                      [&build, name](bool isOn) { build.setFault(name, isOn); });
        command->setCheckable(true);
        command->setToolTip(literally(toQString(fault.summary)));
        connect(&build, &Build::optionsChanged, command, [&build, command, name] {
            command->setChecked(std::ranges::count(build.pipelineOptions().faults, name) > 0);
        });
    }
    QAction* switchOff =
        addCommand(*this, "switchOff", tr("Switch &Off the Selected Retain or Release"), {},
                   [this] { workspace.build.switchOff(workspace.selection.instruction()); });
    switchOff->setEnabled(false);
    connect(&workspace.selection, &Selection::changed, switchOff, [this, switchOff] {
        switchOff->setEnabled(workspace.build.canSwitchOff(workspace.selection.instruction()));
    });
    addCommand(*this, "removeFaults", tr("Remove &All Faults"), {},
               [&build] { build.removeFaults(); });
}

void TriageMenu::pasteReport() {
    const QString error = openReport(workspace, QGuiApplication::clipboard()->text().toStdString());
    if (error.isEmpty()) {
        Q_EMIT reportOpened();
    } else {
        complain(window, tr("Cannot import the clipboard. %1").arg(error));
    }
}

void TriageMenu::saveCaseAs(const QString& title, const QString& filter, const QString& suffix,
                            Printer print) {
    const Document& document = *workspace.program.entry();
    const QDir folder =
        document.path().isEmpty() ? QDir::current() : QFileInfo(document.path()).dir();
    QFileDialog dialog(&window, title,
                       folder.filePath(QFileInfo(document.name()).baseName() + '.' + suffix),
                       filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const QString path = dialog.selectedFiles().front();
    if (const QString error = writeFile(path, print(makeCase(workspace))); !error.isEmpty()) {
        complain(window, tr("Cannot save %1: %2.").arg(path, error));
    }
}

} // namespace howdah::views
