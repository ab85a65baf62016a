// A coloured strip with one sentence, and perhaps a button that answers it.
#pragma once

#include "views/models/theme.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace howdah::views {

class Banner : public QWidget {
    Q_OBJECT

public:
    explicit Banner(const Theme& theme);

    /// The tone is Good, Warning, Error or Muted. The sentence is plain text; none hides the
    /// banner.
    void say(Theme::Color newTone, const QString& sentence, const QString& buttonText = {});
    QString sentence() const;

Q_SIGNALS:
    void buttonClicked();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Theme& theme;
    Theme::Color tone = Theme::Muted;
    QLabel* label;
    QPushButton* button;
};

} // namespace howdah::views
