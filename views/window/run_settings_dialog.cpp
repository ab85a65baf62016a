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
#include <QSpinBox>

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

QSpinBox* addLimit(QFormLayout& form, const QString& label, const QString& unit, uint64_t value) {
    auto* field = new QSpinBox;
    field->setRange(0, 1'000'000);
    field->setSuffix(unit);
    field->setSpecialValueText(QDialog::tr("No limit"));
    field->setValue(static_cast<int>(value));
    form.addRow(label, field);
    return field;
}

uint64_t bytesIn(const QSpinBox& megabytes) {
    return static_cast<uint64_t>(megabytes.value()) << 20;
}

} // namespace

void editRunSettings(QWidget& window, RunSettings& settings) {
    QDialog dialog(&window);
    dialog.setWindowTitle(QDialog::tr("Run Settings"));
    auto& form = *new QFormLayout(&dialog);
    auto* arguments = new QLineEdit(joinArguments(settings.arguments));
    arguments->setPlaceholderText(QDialog::tr("From $argv[1] on"));
    form.addRow(QDialog::tr("&Arguments"), arguments);
    auto* input = new QPlainTextEdit(QString::fromUtf8(settings.input));
    input->setTabChangesFocus(true);
    input->setMaximumHeight(80);
    form.addRow(QDialog::tr("Standard &input"), input);

    triage::Limits& limits = settings.limits;
    const QString megabytes = QDialog::tr(" MB");
    const QSpinBox* time =
        addLimit(form, QDialog::tr("&Time"), QDialog::tr(" s"), limits.time.count() / 1000);
    const QSpinBox* memory =
        addLimit(form, QDialog::tr("&Memory"), megabytes, limits.memoryBytes >> 20);
    const QSpinBox* output =
        addLimit(form, QDialog::tr("O&utput"), megabytes, limits.outputBytes >> 20);
    const QSpinBox* trace =
        addLimit(form, QDialog::tr("T&race"), megabytes, limits.traceBytes >> 20);
    auto* confined = new QCheckBox(
        QDialog::tr("&Keep it from the network, and from writing outside a scratch folder"));
    confined->setChecked(limits.isConfined);
    form.addRow(QString(), confined);
    if (const std::string gap = driver::confinementGap(); !gap.empty()) {
        auto* warning = new QLabel("⚠ " + toQString(gap));
        warning->setWordWrap(true);
        form.addRow(QString(), warning);
    }
    auto* php = new QLineEdit(settings.phpPath);
    php->setPlaceholderText(QDialog::tr("The php on PATH"));
    form.addRow(QDialog::tr("&PHP to compare with"), php);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form.addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    settings.arguments = QProcess::splitCommand(arguments->text());
    if (input->document()->isModified()) {
        settings.input = input->toPlainText().toUtf8();
    }
    limits = {std::chrono::seconds(time->value()), bytesIn(*memory), bytesIn(*output),
              bytesIn(*trace), confined->isChecked()};
    settings.phpPath = php->text();
    settings.save();
}

} // namespace howdah::views
