// The user's choice of theme and font, which is stored as soon as it is made.
#pragma once

#include <QObject>
#include <array>

namespace howdah::views {

class DesktopScheme;
class Theme;

class Appearance : public QObject {
    Q_OBJECT

public:
    enum class Scheme : uint8_t { System, Light, Dark };

    /// Applies the stored choices to the theme, which must outlive this.
    Appearance(Theme& theme, QObject* parent);

    Scheme scheme() const { return chosen; }
    void setScheme(Scheme scheme);

    static QString titleOf(Scheme scheme);
    /// As it is stored.
    static const char* nameOf(Scheme scheme);
    static constexpr std::array schemes{Scheme::System, Scheme::Light, Scheme::Dark};

Q_SIGNALS:
    void schemeChanged();

private:
    void applyScheme();
    void storeFont();

    Theme& theme;
    DesktopScheme* desktop;
    Scheme chosen = Scheme::System;
    QString storedFamily;
    int storedZoom = 0;
};

} // namespace howdah::views
