// Finds the graph's lines by place and by text, and selects them.
#include "views/widgets/graph_view.h"

#include "views/models/help.h"
#include "views/models/styling.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"
#include "views/widgets/graph_painter.h"

namespace howdah::views {

GraphView::GraphView(Workspace& workspace) : DiagramView(workspace.theme), workspace(workspace) {
    setAccessibleName(tr("Control-flow graph"));
    connect(&workspace.selection, &Selection::changed, this, [this](const QObject* origin) {
        if (origin != this) {
            revealSelection();
        }
        viewport()->update();
    });
}

bool GraphView::isCurrent() const {
    return shown.listing && shown.listing->snapshot == workspace.build.snapshot() &&
           shown.listing->function == workspace.selection.function();
}

void GraphView::setGraph(Graph next) {
    const bool isSameFunction = shown.listing && shown.listing->function == next.listing->function;
    shown = std::move(next);
    pickedLine = -1;
    setSceneRect(shown.diagram.bounds());
    if (!isSameFunction || isFitted()) {
        fitWidth();
    }
    if (!isSameFunction) {
        centerOn(shown.diagram.boxes.front().center().x(), sceneRect().top());
    }
    revealSelection();
    viewport()->update();
}

bool GraphView::isFitted() const {
    return qFuzzyCompare(transform().m11(), fittedScale);
}

/// A graph whose whole width would be too small to read is shown in part, and larger.
void GraphView::fitWidth() {
    constexpr double smallestScale = 0.5;
    constexpr double scaleOfPart = 0.75;
    constexpr int scrollBarRoom = 16;
    const double whole = (width() - scrollBarRoom) / sceneRect().width();
    fittedScale = whole < smallestScale ? scaleOfPart : std::min(whole, 1.0);
    setTransform(QTransform::fromScale(fittedScale, fittedScale));
}

void GraphView::resizeEvent(QResizeEvent* event) {
    DiagramView::resizeEvent(event);
    if (shown.listing && isFitted()) {
        fitWidth();
    }
}

std::optional<QRectF> GraphView::areaOf(size_t line) const {
    for (size_t index = 0; index < shown.blocks.size(); ++index) {
        const Graph::Block& block = shown.blocks[index];
        if (line >= block.firstLine && line < block.firstLine + block.lineCount) {
            return shown.areaOfLine(index, line);
        }
    }
    return std::nullopt;
}

void GraphView::revealSelection() {
    for (size_t index = 0; isCurrent() && index < shown.listing->lines.size(); ++index) {
        const Line& line = shown.listing->lines[index];
        if (workspace.selection.match(line.instruction, line.span) == Selection::Match::Selected) {
            revealArea(areaOf(index).value_or(sceneRect()));
            return;
        }
    }
}

std::optional<size_t> GraphView::lineAt(QPointF place) const {
    for (size_t index = 0; index < shown.blocks.size(); ++index) {
        if (const QRectF& box = shown.diagram.boxes[index]; box.contains(place)) {
            const auto row =
                static_cast<size_t>((place.y() - box.top()) / diagramCell(theme).height());
            return shown.blocks[index].firstLine + std::min(row, shown.blocks[index].lineCount - 1);
        }
    }
    return std::nullopt;
}

void GraphView::pickLine(size_t index) {
    pickedLine = static_cast<int>(index);
    const Line& line = shown.listing->lines[index];
    if (isCurrent()) {
        workspace.selection.selectInFunction(line.instruction, line.valueNear(0), this);
    }
}

void GraphView::pickAt(QPointF place) {
    if (const auto line = lineAt(place)) {
        pickLine(*line);
    }
}

bool GraphView::findText(const QString& text, FindStep step) {
    const std::vector<Line>& lines = shown.listing->lines;
    const int found = findIndex(static_cast<int>(lines.size()), pickedLine, step, [&](int index) {
        return toQString(shown.textOf(lines[index])).contains(text, Qt::CaseInsensitive) &&
               areaOf(index);
    });
    if (found >= 0) {
        pickLine(found);
        revealArea(*areaOf(found));
    }
    return found >= 0;
}

void GraphView::paintDiagram(QPainter& painter, QRectF exposed) const {
    paintGraph(painter, shown, exposed, theme, isCurrent() ? &workspace.selection : nullptr);
}

QString GraphView::helpAt(QPointF place) const {
    const auto index = lineAt(place);
    if (!index) {
        return {};
    }
    const std::string& text = shown.listing->lines[*index].text;
    return "<p><code>" + toQString(text).toHtmlEscaped() + "</code></p>" +
           helpForWord(text, opcodeOf(text).begin, Language::Ir);
}

} // namespace howdah::views
