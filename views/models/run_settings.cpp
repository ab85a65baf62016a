// Stores the limits of runs among the user's settings.
#include "views/models/run_settings.h"

#include <QDir>
#include <QSettings>
#include <QStandardPaths>

namespace howdah::views {

driver::RunOptions RunSettings::toOptions() const {
    driver::RunOptions options{.input = input.toStdString()};
    for (const QString& argument : arguments) {
        options.arguments.push_back(argument.toStdString());
    }
    limits.applyTo(options);
    return options;
}

QString RunSettings::findPhp() const {
    const QString name = phpPath.startsWith("~/") ? QDir::homePath() + phpPath.mid(1) : phpPath;
    return QStandardPaths::findExecutable(name.isEmpty() ? "php" : name);
}

void RunSettings::load() {
    const QSettings stored;
    const auto number = [&](const char* key, uint64_t fallback) {
        return stored.value(key, qulonglong{fallback}).toULongLong();
    };
    limits.time = std::chrono::milliseconds(number("limits/milliseconds", limits.time.count()));
    limits.memoryBytes = number("limits/memoryBytes", limits.memoryBytes);
    limits.outputBytes = number("limits/outputBytes", limits.outputBytes);
    limits.traceBytes = number("limits/traceBytes", limits.traceBytes);
    phpPath = stored.value("php/path").toString();
}

// Confinement is not stored: lifting it for one's own code must not expose the next stranger's.
void RunSettings::save() const {
    QSettings stored;
    stored.setValue("limits/milliseconds", qlonglong{limits.time.count()});
    stored.setValue("limits/memoryBytes", qulonglong{limits.memoryBytes});
    stored.setValue("limits/outputBytes", qulonglong{limits.outputBytes});
    stored.setValue("limits/traceBytes", qulonglong{limits.traceBytes});
    stored.setValue("php/path", phpPath);
}

} // namespace howdah::views
