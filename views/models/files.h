// Reads and writes whole files. Each gives the cause of a failure as a phrase, or an empty string.
#pragma once

#include <QByteArray>
#include <QString>
#include <string_view>

namespace howdah::views {

QString readTextFile(const QString& path, size_t maximumBytes, QByteArray& text);
/// Replaces the file atomically: on failure it is as it was.
QString writeFile(const QString& path, std::string_view bytes);

} // namespace howdah::views
