// Paints a picture into a file, which is replaced only once it is whole.
#include "views/widgets/picture_export.h"

#include "views/models/theme.h"
#include "views/widgets/banner.h"
#include "views/widgets/diagram_view.h"

#include <QFileDialog>
#include <QPainter>
#include <QSaveFile>
#include <QSvgGenerator>
#include <cmath>

namespace howdah::views {
namespace {

void paintOnto(QPaintDevice& device, const Picture& picture, const Theme& theme, double scale) {
    QPainter painter(&device);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(diagramFont(theme));
    painter.scale(scale, scale);
    painter.translate(-picture.bounds.topLeft());
    painter.fillRect(picture.bounds, theme.color(Theme::Surface));
    picture.paint(painter);
}

} // namespace

QString exportPicture(const Picture& picture, const Theme& theme, const QString& path) {
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly)) {
        return file.errorString();
    }
    const QSizeF size = picture.bounds.size();
    if (path.endsWith(".png", Qt::CaseInsensitive)) {
        constexpr double maximumPixels = 32e6;
        const double scale =
            std::min(2.0, std::sqrt(maximumPixels / (size.width() * size.height())));
        QImage image((size * scale).toSize(), QImage::Format_RGB32);
        image.fill(theme.color(Theme::Surface));
        paintOnto(image, picture, theme, scale);
        if (!image.save(&file, "PNG")) {
            return QObject::tr("The picture could not be written");
        }
    } else {
        QSvgGenerator drawing;
        drawing.setOutputDevice(&file);
        drawing.setTitle(picture.title);
        drawing.setSize(size.toSize());
        drawing.setViewBox(QRectF({}, size));
        paintOnto(drawing, picture, theme, 1);
    }
    return file.commit() ? QString() : file.errorString();
}

void askAndExport(QWidget& parent, Banner& note, const QString& name, const Picture& picture,
                  const Theme& theme) {
    const QString svgFilter = QObject::tr("SVG picture (*.svg)");
    QString filter = svgFilter;
    QString path = QFileDialog::getSaveFileName(
        &parent, QObject::tr("Export Picture"), name + ".svg",
        svgFilter + ";;" + QObject::tr("PNG picture (*.png)"), &filter);
    if (path.isEmpty()) {
        return;
    }
    if (QFileInfo(path).suffix().isEmpty()) {
        path += filter == svgFilter ? ".svg" : ".png";
    }
    if (const QString error = exportPicture(picture, theme, path); error.isEmpty()) {
        note.say(Theme::Good, QObject::tr("Exported to %1.").arg(path));
    } else {
        note.say(Theme::Error, QObject::tr("Cannot export to %1: %2.").arg(path, error));
    }
}

} // namespace howdah::views
