// What share of a run's retains and releases the optional passes removed.
#pragma once

#include "views/models/latest_task.h"

#include <QObject>
#include <QString>
#include <map>

namespace howdah::views {

class Runs;

/// Finding out takes a second run, without those passes. It starts unasked only after a short run
/// that was confined, and so can have had no effect outside its scratch folder.
class SavingsMeter : public QObject {
    Q_OBJECT

public:
    explicit SavingsMeter(const Runs& runs);

    /// On the shown run; empty if there is nothing to say.
    QString sentence() const;
    /// The shown run has no figure yet, and `measure` would get it one.
    bool canMeasure() const;
    void measure();
    bool isMeasuring() const { return measuring.isPending(); }

Q_SIGNALS:
    void changed();

private:
    void followRuns();
    void conclude(const QString& result);

    const Runs& runs;
    std::map<int, QString> sentences; ///< By the run's number.
    int measuredRun = 0;
    LatestTask measuring{LatestTask::Urgency::Speculative};
};

} // namespace howdah::views
