// Carries the progress of a long build from the driver's threads to the window.
#pragma once

#include "compiler/driver/progress.h"

#include <QObject>
#include <QTimer>
#include <memory>
#include <optional>

namespace howdah::views {

class ProgressMeter : public QObject {
    Q_OBJECT

public:
    ProgressMeter();

    /// Gives the callback for a new piece of work, and ignores those given before.
    driver::ProgressCallback begin();
    void end();

    /// Empty until the work has lasted long enough to be worth showing.
    const std::optional<driver::Progress>& progress() const { return shown; }

Q_SIGNALS:
    void changed();

private:
    struct Latest;

    void sample();

    std::shared_ptr<Latest> latest;
    std::optional<driver::Progress> shown;
    QTimer sampler;
};

/// "Generating machine code: 40 of 812 functions"
QString describeProgress(const driver::Progress& progress);

} // namespace howdah::views
