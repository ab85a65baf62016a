// Draws a heap diagram, on the screen or into a picture.
#pragma once

#include "views/models/heap_layout.h"

class QPainter;

namespace howdah::views {

class Theme;

/// `picked` is outlined, with the arrows into it; 0 for none.
void paintHeap(QPainter& painter, const HeapDiagram& diagram, const Theme& theme,
               teach::NodeId picked);

} // namespace howdah::views
