// Gives `dot` boxes and edges without text, and reads back their places.
#include "views/models/graph.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <algorithm>
#include <set>
#include <unordered_map>

namespace howdah::views {
namespace {

constexpr size_t maximumNodes = 1000;
constexpr double pointsPerInch = 72;

void collectNodes(Graph& graph, QSizeF cell) {
    const std::vector<Line>& lines = graph.listing->lines;
    for (size_t index = 0; index < lines.size(); ++index) {
        const Line& line = lines[index];
        if (line.kind == Line::Kind::Label) {
            graph.nodes.push_back({index});
        } else if (line.instruction == 0 || graph.nodes.empty()) {
            continue;
        }
        Graph::Node& node = graph.nodes.back();
        const size_t columns =
            std::min(line.text.size(), Graph::maximumColumns) + Graph::paddingColumns;
        node.box.setWidth(std::max(node.box.width(), cell.width() * columns));
        node.box.setHeight(cell.height() * ++node.lineCount);
    }
}

Graph::Edge::Kind kindOfEdge(const Line& line, const ir::BlockMention& target) {
    using enum Graph::Edge::Kind;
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
    std::unordered_map<uint32_t, size_t> nodeOfBlock;
    for (size_t index = 0; index < graph.nodes.size(); ++index) {
        nodeOfBlock[lines[graph.nodes[index].firstLine].block.index] = index;
    }
    for (size_t from = 0; from < graph.nodes.size(); ++from) {
        const Graph::Node& node = graph.nodes[from];
        std::set<std::pair<Graph::Edge::Kind, size_t>> drawn;
        for (const Line& line : std::span(lines).subspan(node.firstLine, node.lineCount)) {
            for (const ir::BlockMention& target : line.targets) {
                const auto to = nodeOfBlock.find(target.block.index);
                const Graph::Edge::Kind kind = kindOfEdge(line, target);
                if (to != nodeOfBlock.end() && drawn.emplace(kind, to->second).second) {
                    graph.edges.push_back({kind, from, to->second});
                }
            }
        }
    }
}

QByteArray toDot(const Graph& graph) {
    QString text = "digraph { nodesep=0.35; ranksep=0.4; nslimit=8; mclimit=0.5;\n"
                   "node [shape=box, fixedsize=true, label=\"\"];\n";
    for (size_t index = 0; index < graph.nodes.size(); ++index) {
        const QSizeF inches = graph.nodes[index].box.size() / pointsPerInch;
        text += QString("%1 [width=%2, height=%3];\n")
                    .arg(index)
                    .arg(inches.width())
                    .arg(inches.height());
    }
    for (size_t index = 0; index < graph.edges.size(); ++index) {
        const Graph::Edge& edge = graph.edges[index];
        const int weight = edge.kind == Graph::Edge::Kind::Unwind ? 1 : 8;
        text += QString("%1 -> %2 [id=%3, weight=%4];\n")
                    .arg(edge.from)
                    .arg(edge.to)
                    .arg(index)
                    .arg(weight);
    }
    return (text + "}\n").toUtf8();
}

/// "x,y", perhaps after "e,". Graphviz has y upwards.
QPointF readPoint(const QString& text) {
    return {text.section(',', -2, -2).toDouble(), -text.section(',', -1).toDouble()};
}

void readLayout(Graph& graph, const QJsonObject& layout) {
    for (const auto& entry : layout["objects"].toArray()) {
        const QJsonObject node = entry.toObject();
        if (const size_t index = node["name"].toString().toUInt(); index < graph.nodes.size()) {
            graph.nodes[index].box.moveCenter(readPoint(node["pos"].toString()));
        }
    }
    for (const auto& entry : layout["edges"].toArray()) {
        const QJsonObject edge = entry.toObject();
        const size_t index = edge["id"].toString().toUInt();
        if (index >= graph.edges.size()) {
            continue;
        }
        for (const QString& point : edge["pos"].toString().split(' ', Qt::SkipEmptyParts)) {
            if (point.startsWith('e')) {
                graph.edges[index].tip = readPoint(point);
            } else {
                graph.edges[index].curve << readPoint(point);
            }
        }
    }
}

} // namespace

Graph layOutGraph(std::shared_ptr<const Listing> listing, QSizeF cell,
                  const driver::Cancellation& cancellation) {
    Graph graph{std::move(listing)};
    collectNodes(graph, cell);
    if (graph.nodes.size() > maximumNodes) {
        graph.error = QObject::tr("This function has %1 blocks, and the graph shows at most %2.")
                          .arg(graph.nodes.size())
                          .arg(maximumNodes);
        return graph;
    }
    collectEdges(graph);

    QProcess dot;
    dot.start("dot", {"-Tjson0"});
    if (!dot.waitForStarted()) {
        graph.error = QObject::tr("The graph needs the program dot, from the graphviz package.");
        return graph;
    }
    dot.write(toDot(graph));
    dot.closeWriteChannel();
    while (dot.state() != QProcess::NotRunning && !dot.waitForFinished(20)) {
        if (cancellation.isCancelled()) {
            dot.kill();
        }
    }
    const QJsonDocument layout = QJsonDocument::fromJson(dot.readAllStandardOutput());
    if (!layout.isObject()) {
        graph.error = QObject::tr("Graphviz could not lay out the graph. %1")
                          .arg(QString::fromUtf8(dot.readAllStandardError()));
        return graph;
    }
    readLayout(graph, layout.object());
    return graph;
}

} // namespace howdah::views
