// Paints a plot, with its highest and last values in words.
#include "views/widgets/plot.h"

#include <QPainter>

namespace howdah::views {

Plot::Plot(const Theme& theme, QString quantity, Theme::Color color)
    : theme(theme), quantity(std::move(quantity)), color(color) {
    setMinimumHeight(48);
}

void Plot::setPoints(QPolygonF newPoints) {
    samples = std::move(newPoints);
    setAccessibleName(caption());
    update();
}

QString Plot::caption() const {
    if (samples.isEmpty()) {
        return quantity;
    }
    return tr("%1: at most %L2, and %L3 at the end")
        .arg(quantity)
        .arg(qRound64(samples.boundingRect().bottom()))
        .arg(qRound64(samples.back().y()));
}

void Plot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme.color(Theme::Surface));
    painter.setPen(theme.color(Theme::Muted));
    painter.drawText(rect().adjusted(10, 3, 0, 0), Qt::AlignTop | Qt::AlignLeft, caption());
    if (samples.isEmpty()) {
        return;
    }
    const QRectF area = QRectF(rect()).adjusted(10, fontMetrics().height() + 7, -10, -5);
    const QRectF range = samples.boundingRect();
    // The last value is held for a little while, or it would have no width.
    const double xScale = area.width() / (range.width() * 1.04 + 1);
    const double yScale = area.height() / std::max(1.0, range.bottom());
    QPolygonF outline{area.bottomLeft()};
    for (const QPointF& sample : samples) {
        const double x = area.left() + (sample.x() - range.left()) * xScale;
        outline << QPointF(x, outline.back().y())
                << QPointF(x, area.bottom() - sample.y() * yScale);
    }
    outline << QPointF(area.right(), outline.back().y());

    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.wash(color, 0.16F));
    painter.drawPolygon(QPolygonF(outline) << area.bottomRight());
    painter.setPen(theme.color(Theme::Border));
    painter.drawLine(area.bottomLeft(), area.bottomRight());
    painter.setPen(theme.color(color));
    painter.drawPolyline(outline);
}

} // namespace howdah::views
