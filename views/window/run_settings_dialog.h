// The dialog for a run's arguments, input and confinement.
#pragma once

class QWidget;

namespace howdah::views {

struct RunSettings;

/// Changes the settings if the user accepts.
void editRunSettings(QWidget& window, RunSettings& settings);

} // namespace howdah::views
