// Icons that take their colour from the theme each time they are drawn.
#pragma once

#include "views/models/theme.h"

#include <QIcon>
#include <QString>

namespace howdah::views {

/// `name` is that of an SVG file in resources/icons. The theme must outlive the icon's use.
QIcon themedIcon(const Theme& theme, const QString& name, Theme::Color color = Theme::Text);
/// For a drawing that has colours of its own.
QIcon fixedIcon(const QString& name);

} // namespace howdah::views
