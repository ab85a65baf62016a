// Samples the latest report a few times a second, however often the driver reports.
#include "views/models/progress_meter.h"

#include "views/models/wording.h"

#include <mutex>

namespace howdah::views {

using Phase = driver::Progress::Phase;

struct ProgressMeter::Latest {
    std::mutex mutex;
    std::optional<driver::Progress> progress;
};

ProgressMeter::ProgressMeter() {
    connect(&sampler, &QTimer::timeout, this, &ProgressMeter::sample);
}

driver::ProgressCallback ProgressMeter::begin() {
    constexpr int quietMilliseconds = 300;
    end();
    latest = std::make_shared<Latest>();
    sampler.start(quietMilliseconds);
    return [target = latest](const driver::Progress& progress) {
        const std::lock_guard lock(target->mutex);
        target->progress = progress;
    };
}

void ProgressMeter::end() {
    sampler.stop();
    if (std::exchange(shown, std::nullopt)) {
        Q_EMIT changed();
    }
}

void ProgressMeter::sample() {
    constexpr int samplingMilliseconds = 100;
    sampler.setInterval(samplingMilliseconds);
    std::unique_lock lock(latest->mutex);
    shown = latest->progress;
    lock.unlock();
    Q_EMIT changed();
}

QString describeProgress(const driver::Progress& progress) {
    switch (progress.phase) {
    case Phase::Reading:
        return counted(progress.done + 1, ProgressMeter::tr("Reading the program"),
                       ProgressMeter::tr("Reading the program: %1 files so far"));
    case Phase::Passes:
        return ProgressMeter::tr("Running the passes: %1 of %2")
            .arg(progress.done)
            .arg(progress.total);
    case Phase::MachineCode:
        return ProgressMeter::tr("Generating machine code: %1 of %2 functions")
            .arg(progress.done)
            .arg(progress.total);
    case Phase::Linking:
        break;
    }
    return ProgressMeter::tr("Linking");
}

} // namespace howdah::views
