// Gives `dot` only sizes, so that no text of a program reaches it, and reads back the places.
#include "views/models/dot_layout.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <csignal>
#include <sys/prctl.h>

namespace howdah::views {
namespace {

QByteArray toDot(const Diagram& diagram) {
    constexpr double pointsPerInch = 72;
    QString text =
        QString("digraph { rankdir=%1; nodesep=0.35; ranksep=0.4; nslimit=8; mclimit=0.5;\n"
                "node [shape=box, fixedsize=true, label=\"\"];\n")
            .arg(diagram.flow == Qt::Vertical ? "TB" : "LR");
    for (size_t index = 0; index < diagram.boxes.size(); ++index) {
        const QSizeF inches = diagram.boxes[index].size() / pointsPerInch;
        text += QString("%1 [width=%2, height=%3];\n")
                    .arg(index)
                    .arg(inches.width())
                    .arg(inches.height());
    }
    for (size_t index = 0; index < diagram.edges.size(); ++index) {
        const Diagram::Edge& edge = diagram.edges[index];
        text += QString("%1 -> %2 [id=%3, weight=%4")
                    .arg(edge.from)
                    .arg(edge.to)
                    .arg(index)
                    .arg(edge.weight);
        if (!edge.label.isEmpty()) {
            text +=
                QString(
                    R"(, label=<<table border="0"><tr><td width="%1" height="%2"></td></tr></table>>)")
                    .arg(qRound(edge.label.width()))
                    .arg(qRound(edge.label.height()));
        }
        text += "];\n";
    }
    return (text + "}\n").toUtf8();
}

/// "x,y", perhaps after "e,". Graphviz has y upwards.
QPointF readPoint(const QString& text) {
    return {text.section(',', -2, -2).toDouble(), -text.section(',', -1).toDouble()};
}

void readEdge(Diagram::Edge& edge, const QJsonObject& layout) {
    edge.label.moveCenter(readPoint(layout["lp"].toString()));
    for (const QString& point : layout["pos"].toString().split(' ', Qt::SkipEmptyParts)) {
        if (point.startsWith('e')) {
            edge.tip = readPoint(point);
        } else {
            edge.curve << readPoint(point);
        }
    }
}

void readLayout(Diagram& diagram, const QJsonObject& layout) {
    for (const auto& entry : layout["objects"].toArray()) {
        const QJsonObject node = entry.toObject();
        if (const size_t index = node["name"].toString().toUInt(); index < diagram.boxes.size()) {
            diagram.boxes[index].moveCenter(readPoint(node["pos"].toString()));
        }
    }
    for (const auto& entry : layout["edges"].toArray()) {
        const QJsonObject edge = entry.toObject();
        if (const size_t index = edge["id"].toString().toUInt(); index < diagram.edges.size()) {
            readEdge(diagram.edges[index], edge);
        }
    }
}

} // namespace

QRectF Diagram::bounds() const {
    QRectF all;
    for (const QRectF& box : boxes) {
        all |= box;
    }
    for (const Edge& edge : edges) {
        all |= edge.curve.boundingRect() | edge.label;
    }
    return all.adjusted(-16, -16, 16, 16);
}

QString layOut(Diagram& diagram, const driver::Cancellation& cancellation) {
    QProcess dot;
    dot.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGKILL); });
    dot.start("dot", {"-Tjson0"});
    if (!dot.waitForStarted()) {
        return QObject::tr("The graph needs the program dot, from the graphviz package.");
    }
    dot.write(toDot(diagram));
    dot.closeWriteChannel();
    while (dot.state() != QProcess::NotRunning && !dot.waitForFinished(20)) {
        if (cancellation.isCancelled()) {
            dot.kill();
        }
    }
    const QJsonDocument layout = QJsonDocument::fromJson(dot.readAllStandardOutput());
    if (!layout.isObject()) {
        return QObject::tr("Graphviz could not lay out the graph. %1")
            .arg(QString::fromUtf8(dot.readAllStandardError()));
    }
    readLayout(diagram, layout.object());
    return {};
}

} // namespace howdah::views
