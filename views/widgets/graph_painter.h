// Draws a control-flow graph, the same way on the screen and in an exported picture.
#pragma once

#include "views/models/graph.h"
#include "views/widgets/picture_export.h"

#include <QRectF>

class QPainter;

namespace howdah::views {

class Selection;
class Theme;

/// Draws what meets `exposed`. The selection may be null.
void paintGraph(QPainter& painter, const Graph& graph, QRectF exposed, const Theme& theme,
                const Selection* selection);
/// It refers to both arguments.
Picture pictureOf(const Graph& graph, const Theme& theme);

} // namespace howdah::views
