// Writes only what has changed, so that one window does not undo a choice made in another.
#include "views/models/appearance.h"

#include "views/models/desktop_scheme.h"
#include "views/models/theme.h"

#include <QSettings>

namespace howdah::views {
namespace {

constexpr auto schemeKey = "appearance/theme";
constexpr auto fontKey = "appearance/font";
constexpr auto zoomKey = "appearance/zoom";

} // namespace

Appearance::Appearance(Theme& theme, QObject* parent)
    : QObject(parent), theme(theme), desktop(new DesktopScheme(this)) {
    const QSettings settings;
    for (const Scheme scheme : schemes) {
        chosen = settings.value(schemeKey) == nameOf(scheme) ? scheme : chosen;
    }
    theme.setFontFamily(settings.value(fontKey, theme.fontFamily()).toString());
    theme.setZoom(settings.value(zoomKey).toInt());
    storedFamily = theme.fontFamily();
    storedZoom = theme.zoom();
    applyScheme();
    connect(&theme, &Theme::changed, this, &Appearance::storeFont);
    connect(desktop, &DesktopScheme::changed, this, &Appearance::applyScheme);
}

QString Appearance::titleOf(Scheme scheme) {
    return std::array{tr("Follow the System"), tr("Light"), tr("Dark")}[static_cast<int>(scheme)];
}

const char* Appearance::nameOf(Scheme scheme) {
    return std::array{"systemTheme", "lightTheme", "darkTheme"}[static_cast<int>(scheme)];
}

void Appearance::setScheme(Scheme scheme) {
    if (std::exchange(chosen, scheme) != scheme) {
        QSettings().setValue(schemeKey, nameOf(scheme));
        applyScheme();
        Q_EMIT schemeChanged();
    }
}

void Appearance::applyScheme() {
    const bool isDark = chosen == Scheme::System ? desktop->isDark() : chosen == Scheme::Dark;
    if (isDark != theme.isDark()) {
        theme.setDark(isDark);
    }
}

void Appearance::storeFont() {
    if (std::exchange(storedFamily, theme.fontFamily()) != theme.fontFamily()) {
        QSettings().setValue(fontKey, storedFamily);
    }
    if (std::exchange(storedZoom, theme.zoom()) != theme.zoom()) {
        QSettings().setValue(zoomKey, storedZoom);
    }
}

} // namespace howdah::views
