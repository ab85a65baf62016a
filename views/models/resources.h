// The files of resources/, which are compiled into the program.
#pragma once

#include <QByteArray>
#include <QString>
#include <vector>

namespace howdah::views {

/// The path is relative to resources/.
QByteArray readResource(const QString& path);

struct Example {
    QString title;
    QString fileName;

    QByteArray text() const { return readResource("examples/" + fileName); }
};

/// The first is the one that a new user sees.
std::vector<Example> examples();

} // namespace howdah::views
