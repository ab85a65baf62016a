// The dialog for the folders that are compiled into a program whole.
#pragma once

#include <QStringList>
#include <optional>

class QWidget;

namespace howdah::views {

/// Absolute paths; nothing if the user cancels. Relative ones are taken from `start`.
std::optional<QStringList> chooseFolders(QWidget& window, const QStringList& folders,
                                         const QString& start);

} // namespace howdah::views
