// The dialog for a run's arguments, input and limits.
#pragma once

class QWidget;

namespace howdah::views {

struct RunSettings;

/// Changes and stores the settings if the user accepts.
void editRunSettings(QWidget& window, RunSettings& settings);

} // namespace howdah::views
