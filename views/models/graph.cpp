// Finds a listing's blocks and edges, and sizes their boxes.
#include "views/models/graph.h"

#include "views/models/styling.h"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace howdah::views {
namespace {

constexpr size_t maximumBlocks = 1000;

void collectBlocks(Graph& graph, QSizeF cell) {
    constexpr size_t paddingColumns = 3; // A glyph before each line, and a margin after it.
    const std::vector<Line>& lines = graph.listing->lines;
    for (size_t index = 0; index < lines.size(); ++index) {
        const Line& line = lines[index];
        if (line.kind == Line::Kind::Label) {
            graph.blocks.push_back({index});
            graph.diagram.boxes.emplace_back();
        } else if (line.instruction == 0 || graph.blocks.empty()) {
            continue;
        }
        QRectF& box = graph.diagram.boxes.back();
        const size_t columns =
            std::min(graph.textOf(line).size(), Graph::maximumColumns) + paddingColumns;
        box.setWidth(std::max(box.width(), cell.width() * columns));
        box.setHeight(cell.height() * ++graph.blocks.back().lineCount);
    }
}

Graph::EdgeKind kindOfEdge(const Line& line, const ir::BlockMention& target) {
    using enum Graph::EdgeKind;
    if (target.isUnwind) {
        return Unwind;
    }
    if (line.op != ir::Op::Branch) {
        return Jump;
    }
    return &target == &line.targets.front() ? IfTrue : IfFalse;
}

void collectEdges(Graph& graph) {
    const std::vector<Line>& lines = graph.listing->lines;
    std::unordered_map<uint32_t, size_t> boxOfBlock;
    for (size_t index = 0; index < graph.blocks.size(); ++index) {
        boxOfBlock[lines[graph.blocks[index].firstLine].block.index] = index;
    }
    for (size_t from = 0; from < graph.blocks.size(); ++from) {
        const Graph::Block& block = graph.blocks[from];
        std::set<std::pair<Graph::EdgeKind, size_t>> drawn;
        for (const Line& line : std::span(lines).subspan(block.firstLine, block.lineCount)) {
            for (const ir::BlockMention& target : line.targets) {
                const auto to = boxOfBlock.find(target.block.index);
                const Graph::EdgeKind kind = kindOfEdge(line, target);
                if (to != boxOfBlock.end() && drawn.emplace(kind, to->second).second) {
                    graph.diagram.edges.push_back({from, to->second, target.isUnwind ? 1 : 8});
                    graph.edgeKinds.push_back(kind);
                }
            }
        }
    }
}

} // namespace

std::string_view Graph::textOf(const Line& line) const {
    const std::string_view styles = listing->stylesOf(line);
    size_t end = line.text.size();
    while (!showsCleanup && end > 0 &&
           (line.text[end - 1] == ' ' || colorOfStyle(styles[end - 1]) == Theme::Comment)) {
        --end;
    }
    return std::string_view(line.text).substr(0, end);
}

QRectF Graph::areaOfLine(size_t block, size_t line) const {
    const QRectF& box = diagram.boxes[block];
    const double height = box.height() / static_cast<double>(blocks[block].lineCount);
    return {box.left(), box.top() + height * static_cast<double>(line - blocks[block].firstLine),
            box.width(), height};
}

Graph layOutGraph(std::shared_ptr<const Listing> listing, QSizeF cell,
                  const driver::Cancellation& cancellation) {
    Graph graph{std::move(listing)};
    graph.showsCleanup = std::ranges::any_of(graph.listing->lines, [](const Line& line) {
        return line.isCleanup && line.kind == Line::Kind::Label;
    });
    collectBlocks(graph, cell);
    if (graph.blocks.empty()) {
        graph.error = QObject::tr("This function has no code.");
    } else if (graph.blocks.size() > maximumBlocks) {
        graph.error = QObject::tr("This function has %1 blocks, and the graph shows at most %2.")
                          .arg(graph.blocks.size())
                          .arg(maximumBlocks);
    } else {
        collectEdges(graph);
        graph.error = layOut(graph.diagram, cancellation);
    }
    return graph;
}

} // namespace howdah::views
