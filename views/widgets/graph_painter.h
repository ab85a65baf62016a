// Draws a control-flow graph, the same way on the screen and in an exported picture.
#pragma once

#include "views/models/graph.h"

#include <QRectF>

class QPainter;

namespace howdah::views {

class Selection;
class Theme;

/// Draws what meets `exposed`. The selection may be null.
void paintGraph(QPainter& painter, const Graph& graph, QRectF exposed, const Theme& theme,
                const Selection* selection);
/// Writes SVG or PNG, by the path's suffix. Gives the cause of a failure, or an empty string.
QString exportGraph(const Graph& graph, const Theme& theme, const QString& path);

} // namespace howdah::views
