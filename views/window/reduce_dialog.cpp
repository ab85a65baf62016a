// Runs the reducer in the background.
#include "views/window/reduce_dialog.h"

#include "compiler/triage/reduce_finding.h"
#include "views/models/workspace.h"
#include "views/window/commands.h"

#include <QFileInfo>

namespace howdah::views {

ReduceDialog::ReduceDialog(QWidget& window, Workspace& workspace)
    : QProgressDialog(tr("Running the program as it is…"), tr("Stop and keep the smallest so far"),
                      0, 0, &window),
      workspace(workspace),
      name(QFileInfo(workspace.runs.shown()->name).baseName() + ".reduced.php") {
    setWindowTitle(tr("Reduce"));
    setWindowModality(Qt::WindowModal);
    connect(this, &QProgressDialog::canceled, this, [this] { stop.cancel(); });
    connect(&reducing, &LatestTask::failed, this,
            [this](const QString& sentence) { finish({.error = sentence.toStdString()}); });

    const Runs& runs = workspace.runs;
    triage::FindingReduction request{
        .code = runs.evidence()->code,
        .run = runs.settings.toOptions(),
        .limits = runs.settings.limits,
        .finding = runs.finding() ? static_cast<size_t>(runs.finding() -
                                                        runs.evidence()->analysis().findings.data())
                                  : 0};
    request.run.build.cache = workspace.build.cache;
    request.onProgress = [this](const triage::ReduceProgress& progress) {
        QMetaObject::invokeMethod(this, [this, progress] { showProgress(progress); });
    };
    reducing.start(
        [evidence = runs.shown()->evidence, request, stop = stop](const driver::Cancellation&) {
            return triage::reduceFinding(evidence->snapshot->compilation(), request, stop);
        },
        [this](const triage::Reduction& reduction) { finish(reduction); });
    show();
}

ReduceDialog::~ReduceDialog() {
    stop.cancel();
}

void ReduceDialog::showProgress(const triage::ReduceProgress& progress) {
    setLabelText(tr("Down to %1 lines of %2, after %3 attempts.")
                     .arg(progress.lines)
                     .arg(progress.originalLines)
                     .arg(progress.attempts));
}

void ReduceDialog::finish(const triage::Reduction& reduction) {
    hide();
    if (reduction.error.empty()) {
        // As an edit, so that it is kept and asked about like any unsaved work.
        auto document = std::make_unique<Document>(name, QByteArray());
        document->setText(QByteArray::fromStdString(reduction.text));
        workspace.documents.add(std::move(document));
    } else {
        complain(*parentWidget(),
                 tr("Cannot reduce the program. %1").arg(QString::fromStdString(reduction.error)));
    }
    deleteLater();
}

} // namespace howdah::views
