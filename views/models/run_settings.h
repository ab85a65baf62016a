// What a run is given, and what it may use.
#pragma once

#include "compiler/triage/investigation.h"

#include <QByteArray>
#include <QString>
#include <QStringList>

namespace howdah::views {

struct RunSettings {
    QStringList arguments;
    QByteArray input;

    // These are remembered between starts.
    triage::Limits limits;
    QString phpPath; ///< Empty for the `php` on PATH.

    /// With the arguments, the input and the limits.
    driver::RunOptions toOptions() const;
    /// The executable that `phpPath` names; empty if there is none.
    QString findPhp() const;
    void load();
    void save() const;
};

} // namespace howdah::views
