// Sentences that explain why a pane has no code to show, or why its code is stale or wrong.
#pragma once

#include <QString>

namespace howdah::views {

class Build;

/// Empty if the build has the stage.
QString whyUnavailable(const Build& build, int stage);
/// Empty unless the build is stale.
QString whyStale(const Build& build);
/// Names the faults that the build imitates, with the verifier's complaint. Empty if there are
/// none.
QString describeFaults(const Build& build);

} // namespace howdah::views
