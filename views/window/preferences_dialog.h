// The dialog for all that is remembered between starts: theme, font, limits and the path of PHP.
#pragma once

#include <QDialog>

class QComboBox;
class QFontComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace howdah::views {

class Appearance;
class Theme;
struct RunSettings;

/// Nothing changes until the user accepts.
class PreferencesDialog : public QDialog {
    Q_OBJECT

public:
    PreferencesDialog(QWidget& window, Appearance& appearance, Theme& theme, RunSettings& settings);

    void accept() override;

private:
    void addAppearance();
    void addLimits();
    void addPhp();
    void addHeading(const QString& title);
    QSpinBox* addLimit(const char* name, const QString& label, const QString& unit);
    void fill(const Theme& shownTheme, const RunSettings& shownSettings);
    void showSample();
    void checkPhp();

    Appearance& appearance;
    Theme& theme;
    RunSettings& settings;
    QFormLayout* form;
    QComboBox* scheme = nullptr;
    QFontComboBox* family = nullptr;
    QSpinBox* points = nullptr;
    QLabel* sample = nullptr;
    QSpinBox* time = nullptr;
    QSpinBox* memory = nullptr;
    QSpinBox* output = nullptr;
    QSpinBox* trace = nullptr;
    QLineEdit* php = nullptr;
    QLabel* phpState = nullptr;
};

} // namespace howdah::views
