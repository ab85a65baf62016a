// Renders an SVG icon with the theme's colour in place of `currentColor`.
#include "views/widgets/icons.h"

#include "views/models/resources.h"

#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

namespace howdah::views {
namespace {

class SvgIconEngine : public QIconEngine {
public:
    /// Without a theme the drawing is left as it is.
    SvgIconEngine(const QString& name, const Theme* theme, Theme::Color color)
        : drawing(readResource("icons/" + name + ".svg")), theme(theme), color(color) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode,
               QIcon::State /*state*/) override {
        QByteArray inked = drawing;
        if (theme != nullptr) {
            const QColor ink = theme->color(mode == QIcon::Disabled ? Theme::Disabled : color);
            inked.replace("currentColor", ink.name().toLatin1());
        }
        QSvgRenderer(inked).render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

    QIconEngine* clone() const override { return new SvgIconEngine(*this); }

private:
    QByteArray drawing;
    const Theme* theme;
    Theme::Color color;
};

} // namespace

QIcon themedIcon(const Theme& theme, const QString& name, Theme::Color color) {
    return QIcon(new SvgIconEngine(name, &theme, color));
}

QIcon fixedIcon(const QString& name) {
    return QIcon(new SvgIconEngine(name, nullptr, Theme::Text));
}

} // namespace howdah::views
