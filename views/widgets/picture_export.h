// Saves a diagram as an SVG or PNG picture.
#pragma once

#include <QRectF>
#include <QString>
#include <functional>

class QPainter;
class QWidget;

namespace howdah::views {

class Banner;
class Theme;

struct Picture {
    QString title;
    QRectF bounds;
    std::function<void(QPainter&)> paint;
};

/// Writes SVG or PNG, by the path's suffix. Gives the cause of a failure, or an empty string.
QString exportPicture(const Picture& picture, const Theme& theme, const QString& path);

/// Asks where to save, suggesting `name`, and tells the outcome in the banner.
void askAndExport(QWidget& parent, Banner& note, const QString& name, const Picture& picture,
                  const Theme& theme);

} // namespace howdah::views
