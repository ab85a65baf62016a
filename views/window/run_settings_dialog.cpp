// Lays out the fields of the run settings.
#include "views/window/run_settings_dialog.h"

#include "compiler/driver/confinement.h"
#include "views/models/run_settings.h"
#include "views/models/wording.h"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProcess>

namespace howdah::views {
namespace {

/// The reverse of QProcess::splitCommand.
QString joinArguments(QStringList arguments) {
    for (QString& argument : arguments) {
        argument.replace('"', R"(""")");
        if (argument.contains(' ')) {
            argument = '"' + argument + '"';
        }
    }
    return arguments.join(' ');
}

} // namespace

void editRunSettings(QWidget& window, RunSettings& settings) {
    QDialog dialog(&window);
    dialog.setWindowTitle(QDialog::tr("Run Settings"));
    auto& form = *new QFormLayout(&dialog);
    auto* arguments = new QLineEdit(joinArguments(settings.arguments));
    arguments->setPlaceholderText(QDialog::tr("From $argv[1] on; \"two words\" are one"));
    form.addRow(QDialog::tr("&Arguments"), arguments);
    auto* input = new QPlainTextEdit(QString::fromUtf8(settings.input));
    input->setTabChangesFocus(true);
    input->setMaximumHeight(80);
    form.addRow(QDialog::tr("Standard &input"), input);

    triage::Limits& limits = settings.limits;
    auto* confined = new QCheckBox(
        QDialog::tr("&Keep it from the network, and from writing outside a scratch folder"));
    confined->setChecked(limits.isConfined);
    form.addRow(QString(), confined);
    if (const std::string gap = driver::confinementGap(); !gap.empty()) {
        auto* warning = new QLabel("⚠ " + toQString(gap));
        warning->setWordWrap(true);
        form.addRow(QString(), warning);
    }
    form.addRow(QString(), new QLabel(QDialog::tr("The limits are under Edit › Preferences.")));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form.addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    // A case may hold arguments and input that these fields would not give back unchanged.
    if (arguments->isModified()) {
        settings.arguments = QProcess::splitCommand(arguments->text());
    }
    if (input->document()->isModified()) {
        settings.input = input->toPlainText().toUtf8();
    }
    limits.isConfined = confined->isChecked();
}

} // namespace howdah::views
