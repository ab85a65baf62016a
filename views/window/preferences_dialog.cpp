// Lays out the preferences, and stores them.
#include "views/window/preferences_dialog.h"

#include "views/models/appearance.h"
#include "views/models/run_settings.h"
#include "views/models/theme.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFontComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace howdah::views {
namespace {

constexpr int bitsInMegabyte = 20;

uint64_t bytesIn(const QSpinBox& megabytes) {
    return static_cast<uint64_t>(megabytes.value()) << bitsInMegabyte;
}

QHBoxLayout* rowOfFields(QWidget* wide, QWidget* narrow) {
    auto* row = new QHBoxLayout;
    row->addWidget(wide, 1);
    row->addWidget(narrow);
    return row;
}

} // namespace

PreferencesDialog::PreferencesDialog(QWidget& window, Appearance& appearance, Theme& theme,
                                     RunSettings& settings)
    : QDialog(&window), appearance(appearance), theme(theme), settings(settings),
      form(new QFormLayout(this)) {
    setObjectName("preferencesDialog");
    setWindowTitle(tr("Preferences"));
    setMinimumWidth(fontMetrics().averageCharWidth() * 76);
    addAppearance();
    addLimits();
    addPhp();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel |
                                         QDialogButtonBox::RestoreDefaults);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this,
            [this] {
                scheme->setCurrentIndex(0);
                fill(Theme(), RunSettings());
            });
    settings.load(); // Another window may have changed them.
    fill(theme, settings);
}

void PreferencesDialog::addHeading(const QString& title) {
    auto* heading = new QLabel(title);
    heading->setObjectName("formHeading");
    heading->setContentsMargins(0, form->rowCount() == 0 ? 0 : 10, 0, 0);
    form->addRow(heading);
}

void PreferencesDialog::addAppearance() {
    addHeading(tr("Appearance"));
    scheme = new QComboBox;
    scheme->setObjectName("scheme");
    for (const Appearance::Scheme choice : Appearance::schemes) {
        scheme->addItem(Appearance::titleOf(choice));
    }
    scheme->setCurrentIndex(static_cast<int>(appearance.scheme()));
    form->addRow(tr("T&heme"), scheme);

    family = new QFontComboBox;
    family->setFontFilters(QFontComboBox::MonospacedFonts);
    family->setEditable(false);
    form->addRow(tr("Code &font"), family);
    points = new QSpinBox;
    points->setObjectName("fontSize");
    points->setRange(Theme::normalPoints + Theme::leastZoom, Theme::normalPoints + Theme::mostZoom);
    points->setSuffix(tr(" pt"));
    form->addRow(tr("&Size"), points);
    sample = new QLabel("$rows[0] = f($l1, $O0);");
    sample->setObjectName("fontSample");
    sample->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    form->addRow(QString(), sample);
    connect(family, &QFontComboBox::currentFontChanged, this, &PreferencesDialog::showSample);
    connect(points, &QSpinBox::valueChanged, this, &PreferencesDialog::showSample);
}

QSpinBox* PreferencesDialog::addLimit(const char* name, const QString& label, const QString& unit) {
    auto* field = new QSpinBox;
    field->setObjectName(name);
    field->setRange(0, 1'000'000);
    field->setSuffix(unit);
    field->setSpecialValueText(tr("No limit"));
    field->setToolTip(tr("0 lifts the limit."));
    form->addRow(label, field);
    return field;
}

void PreferencesDialog::addLimits() {
    addHeading(tr("Limits of a run"));
    time = addLimit("timeLimit", tr("&Time"), tr(" s"));
    memory = addLimit("memoryLimit", tr("&Memory"), tr(" MB"));
    output = addLimit("outputLimit", tr("O&utput"), tr(" MB"));
    trace = addLimit("traceLimit", tr("T&race"), tr(" MB"));
}

void PreferencesDialog::addPhp() {
    addHeading(tr("PHP to compare output with"));
    php = new QLineEdit;
    php->setObjectName("phpPath");
    php->setPlaceholderText(tr("The php on PATH"));
    auto* browse = new QPushButton(tr("&Browse…"));
    browse->setAutoDefault(false);
    auto* label = new QLabel(tr("&Path"));
    label->setBuddy(php);
    form->addRow(label, rowOfFields(php, browse));
    phpState = new QLabel;
    phpState->setObjectName("phpState");
    phpState->setTextFormat(Qt::PlainText);
    phpState->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    form->addRow(QString(), phpState);
    connect(php, &QLineEdit::textChanged, this, &PreferencesDialog::checkPhp);
    connect(browse, &QPushButton::clicked, this, [this] {
        const QString path = QFileDialog::getOpenFileName(this, tr("Choose PHP"), php->text());
        php->setText(path.isEmpty() ? php->text() : path);
    });
}

void PreferencesDialog::fill(const Theme& shownTheme, const RunSettings& shownSettings) {
    const triage::Limits& limits = shownSettings.limits;
    family->setCurrentFont(QFont(shownTheme.fontFamily()));
    points->setValue(Theme::normalPoints + shownTheme.zoom());
    time->setValue(static_cast<int>(limits.time.count() / 1000));
    memory->setValue(static_cast<int>(limits.memoryBytes >> bitsInMegabyte));
    output->setValue(static_cast<int>(limits.outputBytes >> bitsInMegabyte));
    trace->setValue(static_cast<int>(limits.traceBytes >> bitsInMegabyte));
    php->setText(shownSettings.phpPath);
    showSample();
    checkPhp();
}

void PreferencesDialog::showSample() {
    sample->setFont(QFont(family->currentFont().family()));
    // As a rule, since the window's style sheet may have one for the size.
    sample->setStyleSheet(QString("font-size: %1pt").arg(points->value()));
}

void PreferencesDialog::checkPhp() {
    const QString found = RunSettings{.phpPath = php->text().trimmed()}.findPhp();
    phpState->setText(found.isEmpty() ? tr("⚠ Not found. Only the Compare pane needs it.")
                                      : tr("✓ Found %1").arg(found));
}

void PreferencesDialog::accept() {
    appearance.setScheme(Appearance::schemes.at(scheme->currentIndex()));
    theme.setFontFamily(family->currentFont().family());
    theme.setZoom(points->value() - Theme::normalPoints);
    settings.limits = {std::chrono::seconds(time->value()), bytesIn(*memory), bytesIn(*output),
                       bytesIn(*trace), settings.limits.isConfined};
    settings.phpPath = php->text().trimmed();
    settings.save();
    QDialog::accept();
}

} // namespace howdah::views
