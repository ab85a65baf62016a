// Renders an SVG icon with the theme's colour in place of `currentColor`.
#include "views/widgets/icons.h"

#include "views/models/resources.h"

#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

namespace howdah::views {
namespace {

class ThemedIconEngine : public QIconEngine {
public:
    ThemedIconEngine(const Theme& theme, QByteArray drawing, Theme::Color color)
        : theme(theme), drawing(std::move(drawing)), color(color) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode,
               QIcon::State /*state*/) override {
        const QColor ink = theme.color(mode == QIcon::Disabled ? Theme::Disabled : color);
        QSvgRenderer(QByteArray(drawing).replace("currentColor", ink.name().toLatin1()))
            .render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

    QIconEngine* clone() const override { return new ThemedIconEngine(theme, drawing, color); }

private:
    const Theme& theme;
    QByteArray drawing;
    Theme::Color color;
};

} // namespace

QIcon themedIcon(const Theme& theme, const QString& name, Theme::Color color) {
    return QIcon(new ThemedIconEngine(theme, readResource("icons/" + name + ".svg"), color));
}

} // namespace howdah::views
