// A small step plot of one quantity over a run.
#pragma once

#include "views/models/theme.h"

#include <QPolygonF>
#include <QWidget>

namespace howdah::views {

class Plot : public QWidget {
    Q_OBJECT

public:
    Plot(const Theme& theme, QString quantity, Theme::Color color);

    /// In order of x. The y axis starts at zero.
    void setPoints(QPolygonF newPoints);
    const QPolygonF& points() const { return samples; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString caption() const;

    const Theme& theme;
    QString quantity;
    Theme::Color color;
    QPolygonF samples;
};

} // namespace howdah::views
