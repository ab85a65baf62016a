// Reads compiled-in files and lists the examples among them.
#include "views/models/resources.h"

#include <QFile>
#include <QObject>

namespace howdah::views {

QByteArray readResource(const QString& path) {
    QFile file(":/" + path);
    if (!file.open(QIODevice::ReadOnly)) {
        qFatal("The resource %s is not compiled in", qPrintable(path));
    }
    return file.readAll();
}

std::vector<Example> examples() {
    return {
        {QObject::tr("Reference counts"), "reference_counts.php"},
        {QObject::tr("A cycle that leaks"), "leaking_cycle.php"},
        {QObject::tr("Copy on write"), "copy_on_write.php"},
        {QObject::tr("Unwinding"), "unwinding.php"},
        {QObject::tr("What the optimizer removes"), "optimizer.php"},
    };
}

} // namespace howdah::views
