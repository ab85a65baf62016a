// Loads a theme file and derives the palette and the style sheet from it.
#include "views/models/theme.h"

#include "views/models/resources.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QMetaEnum>
#include <algorithm>
#include <cmath>

namespace howdah::views {

Theme::Theme() {
    load();
}

void Theme::setDark(bool isDark) {
    dark = isDark;
    load();
    Q_EMIT changed();
}

void Theme::setZoom(int points) {
    zoomPoints = std::clamp(points, leastZoom, mostZoom);
    Q_EMIT changed();
}

void Theme::setPresenting(bool isOn) {
    presenting = isOn;
    Q_EMIT changed();
}

void Theme::setFontFamily(const QString& name) {
    family = name;
    Q_EMIT changed();
}

void Theme::load() {
    const QByteArray text = readResource(dark ? "themes/dark.json" : "themes/light.json");
    const QJsonObject file = QJsonDocument::fromJson(text).object();
    const QJsonObject named = file["colors"].toObject();
    const QMetaEnum names = QMetaEnum::fromType<Color>();
    colors.clear();
    for (int index = 0; index < names.keyCount(); ++index) {
        colors.emplace_back(named[names.key(index)].toString());
    }
    tints.clear();
    for (const auto& name : file["tints"].toArray()) {
        tints.emplace_back(name.toString()).setAlphaF(0.11F);
    }
}

QColor Theme::wash(Color washed, float strength) const {
    const QColor below = color(Surface);
    const QColor above = color(washed);
    return QColor::fromRgbF(std::lerp(below.redF(), above.redF(), strength),
                            std::lerp(below.greenF(), above.greenF(), strength),
                            std::lerp(below.blueF(), above.blueF(), strength));
}

QColor Theme::tint(uint32_t rankOfLine) const {
    return tints[rankOfLine % tints.size()];
}

QFont Theme::codeFont() const {
    QFont font(family, (presenting ? 14 : normalPoints) + zoomPoints);
    font.setStyleHint(QFont::Monospace);
    return font;
}

QPalette Theme::palette() const {
    QPalette palette(color(Raised), color(Window));
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, color(Text));
        palette.setColor(QPalette::Disabled, role, color(Disabled));
    }
    palette.setColor(QPalette::Base, color(Surface));
    palette.setColor(QPalette::AlternateBase, color(Raised));
    palette.setColor(QPalette::ToolTipBase, color(Raised));
    palette.setColor(QPalette::PlaceholderText, color(Muted));
    palette.setColor(QPalette::Highlight, color(Accent));
    palette.setColor(QPalette::HighlightedText, color(OnAccent));
    palette.setColor(QPalette::Link, color(Accent));
    return palette;
}

QString Theme::styleSheet() const {
    QString sheet = QString::fromUtf8(readResource("themes/widgets.qss"));
    const QMetaEnum names = QMetaEnum::fromType<Color>();
    for (int index = 0; index < names.keyCount(); ++index) {
        sheet.replace(QString("@") + names.key(index), colors[index].name());
    }
    return sheet.replace("@Scheme", dark ? "dark" : "light");
}

} // namespace howdah::views
