// Paints the editor's tints, its counts of retains and releases, and the verifier's path.
#include "views/models/styling.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"
#include "views/widgets/source_view.h"

#include <QPainter>
#include <algorithm>

namespace howdah::views {
namespace {

ir::OwnershipMark markOfIrText(std::string_view line) {
    const auto op = ir::findOp(opcodeOf(line).text);
    return op ? countingMarkOf(*op) : ir::OwnershipMark::None;
}

} // namespace

/// The fault at the caret if there is one there, else the first.
const Problem* SourceView::faultWithPath() const {
    const auto& problems = workspace.build.problems();
    if (snapshot() == nullptr || problems.empty()) {
        return nullptr;
    }
    const auto atCaret =
        std::ranges::find(problems, static_cast<uint32_t>(lineOf(caret()) + 1), &Problem::line);
    const Problem& problem = atCaret == problems.end() ? problems.front() : *atCaret;
    return problem.pathLines.empty() ? nullptr : &problem;
}

bool SourceView::isOnFaultPath(int line) const {
    const Problem* fault = faultWithPath();
    return fault != nullptr && std::ranges::count(fault->pathLines, compiledLine(line)) > 0;
}

const triage::Finding* SourceView::blameOf(int line) const {
    return link() != nullptr ? workspace.marks.blameOfLine(link()->file, compiledLine(line))
                             : nullptr;
}

void SourceView::paintLine(QPainter& painter, int line, QRect gutter, QRect body) {
    const uint32_t compiled = compiledLine(line);
    const QRect blame(gutter.topLeft(),
                      QSize(painter.fontMetrics().horizontalAdvance('0') * 7 / 4, gutter.height()));
    if (const triage::Finding* finding = blameOf(line)) {
        const VerdictLook look = lookOf(finding->verdict);
        shade(painter, QRect(QPoint(0, gutter.top()), gutter.bottomRight()), look.color, 0.22F);
        painter.setPen(theme.color(look.color));
        painter.drawText(blame, Qt::AlignCenter, look.glyph);
    }
    gutter.setLeft(blame.right());
    if (edited.isIr()) {
        const MarkLook look = lookOf(markOfIrText(bytesOfLine(line)));
        painter.setPen(theme.color(look.color));
        painter.drawText(gutter.adjusted(gutter.width() / 2, 0, 0, 0), Qt::AlignCenter, look.glyph);
        if (isOnFaultPath(line)) {
            paintFaultPath(painter, line, gutter.adjusted(0, 0, -gutter.width() / 2, 0), body);
        }
    } else if (compiled != 0) {
        if (snapshot()->hasCode(workspace.selection.function(), link()->file, compiled)) {
            shade(painter, body, theme.tint(snapshot()->rankOfLine(link()->file, compiled)));
        }
        paintCounts(painter, compiled, gutter);
    }
}

void SourceView::paintCounts(QPainter& painter, uint32_t line, QRect gutter) const {
    const passes::Counts counts =
        snapshot()->countsOfLine(workspace.selection.stage(), link()->file, line);
    QFont small = painter.font();
    small.setPointSizeF(small.pointSizeF() * 0.88);
    painter.setFont(small);
    QRect cell = gutter.adjusted(2, 0, -gutter.width() / 2, 0);
    for (const auto& [mark, count] : {std::pair(ir::OwnershipMark::Retain, counts.retains),
                                      std::pair(ir::OwnershipMark::Release, counts.releases)}) {
        if (count > 0) {
            painter.setPen(theme.color(lookOf(mark).color));
            painter.drawText(cell, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextDontClip,
                             lookOf(mark).glyph + (count < 100 ? QString::number(count) : "…"));
        }
        cell.translate(cell.width(), 0);
    }
}

// A rail from a disc at the definition to a cross at the fault, broken where the path jumps.
void SourceView::paintFaultPath(QPainter& painter, int line, QRect gutter, QRect body) const {
    const std::vector<uint32_t>& path = faultWithPath()->pathLines;
    const bool isFirst = compiledLine(line) == path.front();
    const bool isLast = compiledLine(line) == path.back();
    const QColor color = theme.color(Theme::Error);
    const QPointF centre = QRectF(gutter).center();
    const double top = isFirst ? centre.y() : gutter.top();
    const double bottom = isLast ? centre.y() : gutter.bottom() + 1;
    shade(painter, body, Theme::Error, 0.09F);
    painter.fillRect(QRectF(centre.x() - 1, top, 2, bottom - top), color);

    const double radius = gutter.width() * 0.3;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(color, 2));
    painter.setBrush(color);
    if (isLast) {
        painter.drawLine(centre + QPointF(-radius, -radius), centre + QPointF(radius, radius));
        painter.drawLine(centre + QPointF(-radius, radius), centre + QPointF(radius, -radius));
    } else if (isFirst) {
        painter.drawEllipse(centre, radius - 1, radius - 1);
    }
}

QString SourceView::helpInGutter(int line) const {
    if (const triage::Finding* finding = blameOf(line)) {
        return literally(withGroupedAmounts(finding->sentence));
    }
    if (isOnFaultPath(line)) {
        return literally(tr("On the path of this fault: %1").arg(faultWithPath()->message));
    }
    if (edited.isIr() || compiledLine(line) == 0) {
        return {};
    }
    const int stage = snapshot()->nearestIrStage(workspace.selection.stage());
    const passes::Counts counts = snapshot()->countsOfLine(stage, link()->file, compiledLine(line));
    return tr("After %1 this line has %2 and %3, not counting cleanup for exceptions.")
        .arg(toQString(allStages()[stage].name),
             counted(counts.retains, tr("1 retain"), tr("%1 retains")),
             counted(counts.releases, tr("1 release"), tr("%1 releases")));
}

} // namespace howdah::views
