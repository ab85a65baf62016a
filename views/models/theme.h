// The colours and the code font of the window, read from resources/themes.
#pragma once

#include <QColor>
#include <QFont>
#include <QObject>
#include <QPalette>
#include <cstdint>
#include <vector>

namespace howdah::views {

class Theme : public QObject {
    Q_OBJECT

public:
    /// Each name is a key of a theme file. Text is 0, the style of text not yet coloured.
    // clang-format off
    enum Color : uint8_t {
        Text, Window, Surface, Raised, Border, Hover, Muted, Disabled, Accent, OnAccent, Selection,
        Good, Warning, Error,
        Retain, Release, Move, Borrow, Copy,
        Keyword, Name, Variable, Number, String, Comment, Type,
    };
    // clang-format on
    Q_ENUM(Color)

    static constexpr int normalPoints = 9;
    static constexpr int leastZoom = -3;
    static constexpr int mostZoom = 20;

    Theme();

    bool isDark() const { return dark; }
    void setDark(bool isDark);

    /// Points added to the size of the code font.
    int zoom() const { return zoomPoints; }
    void setZoom(int points);

    /// All text is large enough for a projector.
    bool isPresenting() const { return presenting; }
    void setPresenting(bool isOn);

    const QString& fontFamily() const { return family; }
    void setFontFamily(const QString& name);

    QColor color(Color color) const { return colors[color]; }
    /// The colour laid thinly over the surface.
    QColor wash(Color color, float strength) const;
    /// The translucent colour that a source line shares with the code made from it.
    QColor tint(uint32_t rankOfLine) const;
    QFont codeFont() const;
    QPalette palette() const;
    QString styleSheet() const;

Q_SIGNALS:
    void changed();

private:
    void load();

    bool dark = false;
    QString family = "DejaVu Sans Mono";
    bool presenting = false;
    int zoomPoints = 0;
    std::vector<QColor> colors;
    std::vector<QColor> tints;
};

} // namespace howdah::views
