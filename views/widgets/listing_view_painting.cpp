// Paints what lies behind and beside a listing's text.
#include "views/models/wording.h"
#include "views/models/workspace.h"
#include "views/widgets/listing_view.h"

#include <QPainter>

namespace howdah::views {
namespace {

using MentionRole = ir::ValueMention::Role;

Theme::Color colorOfMention(MentionRole role) {
    switch (role) {
    case MentionRole::Defines:
        return Theme::Retain;
    case MentionRole::Borrows:
        return Theme::Borrow;
    case MentionRole::Consumes:
        break;
    }
    return Theme::Release;
}

/// 1234 is 1k.
QString abbreviate(uint64_t count) {
    size_t magnitude = 0;
    for (; count >= 1000 && magnitude < 3; ++magnitude) {
        count = (count + 500) / 1000;
    }
    return QString::number(count) +
           QString(" kMG").mid(static_cast<qsizetype>(magnitude), 1).trimmed();
}

QString glyphOfLine(const Line& line) {
    if (line.role == Line::Role::Ghost) {
        return line.op == ir::Op::Retain ? "△" : "▽";
    }
    return lookOf(line.mark).glyph;
}

} // namespace

void ListingView::paintLine(QPainter& painter, int index, QRect gutter, QRect body) {
    const Line* line = lineAt(index);
    if (line == nullptr) {
        return;
    }
    const Selection::Match match = matchOf(*line);
    if (match != Selection::Match::None) {
        shade(painter, body, Theme::Accent, match == Selection::Match::Selected ? 0.24F : 0.11F);
    } else if (line->role == Line::Role::Removed) {
        shade(painter, body, Theme::Error, 0.1F);
    } else if (line->line != 0) {
        shade(painter, body, theme.tint(shown->snapshot->rankOfLine(line->span.file, line->line)));
    } else if (line->role == Line::Role::Filler) {
        painter.setBrushOrigin(0, 0);
        painter.fillRect(body, QBrush(theme.color(Theme::Hover), Qt::BDiagPattern));
    }
    if (match == Selection::Match::Selected) {
        painter.fillRect(QRect(body.topLeft(), QSize(3, body.height())),
                         theme.color(Theme::Accent));
    }
    paintRunMarks(painter, *line, gutter);
    paintGutter(painter, *line,
                index == firstVisibleLine() || lineAt(index - 1)->line != line->line, gutter);
    paintMentions(painter, *line, body);

    if (workspace.build.isStale()) {
        QColor veil = theme.color(Theme::Surface);
        veil.setAlphaF(0.42F);
        painter.fillRect(body, veil);
    }
    if (line->role == Line::Role::Removed) {
        const auto indentation = std::min(line->text.find_first_not_of(' '), line->text.size());
        const int left =
            std::max(body.left(), pointOf(static_cast<int>(line->offset + indentation)).x());
        const int right = pointOf(static_cast<int>(line->offset + line->text.size())).x();
        painter.fillRect(QRect(left, body.center().y() + 1, std::max(0, right - left), 1),
                         theme.wash(Theme::Error, 0.55F));
    }
}

// Takes the room for the count from the left of the gutter.
void ListingView::paintRunMarks(QPainter& painter, const Line& line, QRect& gutter) const {
    const int column = painter.fontMetrics().horizontalAdvance('0');
    if (showsExecutions()) {
        const QRect cell(gutter.topLeft(), QSize(column * executionColumns, gutter.height()));
        gutter.setLeft(cell.right() + 1);
        painter.fillRect(cell, theme.color(Theme::Window));
        if (const auto count =
                isCurrent() ? workspace.marks.executionsOf(line.instruction) : std::nullopt) {
            painter.setPen(theme.color(Theme::Muted));
            painter.drawText(cell.adjusted(0, 0, -1, 0), Qt::AlignRight | Qt::AlignVCenter,
                             abbreviate(*count) + "×");
        }
    }
    const triage::Finding* finding =
        isCurrent() ? workspace.marks.blameOfInstruction(line.instruction) : nullptr;
    if (finding != nullptr) {
        const VerdictLook look = lookOf(finding->verdict);
        painter.fillRect(gutter, theme.wash(look.color, 0.22F));
        painter.setPen(theme.color(look.color));
        painter.drawText(gutter.adjusted(1, 0, 0, 0), Qt::AlignLeft | Qt::AlignVCenter,
                         line.role == Line::Role::Plain ? look.glyph : QString());
    }
}

// From the left: the diff mark, the source line, the lifetime bar and the ownership glyph.
void ListingView::paintGutter(QPainter& painter, const Line& line, bool startsGroup,
                              QRect gutter) const {
    const int column = painter.fontMetrics().horizontalAdvance('0');
    const QRect change(gutter.topLeft(), QSize(column * 5 / 4, gutter.height()));
    const QRect glyph = gutter.adjusted(gutter.width() - column * 7 / 4, 0, 0, 0);
    const QRect bar(glyph.left() - column * 5 / 4, gutter.top(), column * 5 / 4, gutter.height());

    if (line.role == Line::Role::Added || line.isGone()) {
        const Theme::Color color = line.isGone() ? Theme::Error : Theme::Good;
        painter.fillRect(gutter, theme.wash(color, 0.2F));
        painter.setPen(theme.color(color));
        painter.drawText(change, Qt::AlignCenter, line.isGone() ? "−" : "+");
    }
    if (startsGroup && line.line != 0) {
        painter.setPen(theme.color(Theme::Comment));
        painter.drawText(QRect(gutter.topLeft(), bar.bottomLeft()),
                         Qt::AlignRight | Qt::AlignVCenter, QString::number(line.line));
    }
    painter.setPen(theme.color(lookOf(line.mark).color));
    QFont large = painter.font();
    large.setPointSizeF(large.pointSizeF() * 1.2);
    painter.setFont(large);
    painter.drawText(glyph, Qt::AlignCenter | Qt::TextDontClip, glyphOfLine(line));
    if (isLive(line)) {
        paintLifetime(painter, line, bar);
    }
}

// A disc where the value is defined, a ring where it is borrowed, a square where it is consumed.
void ListingView::paintLifetime(QPainter& painter, const Line& line, QRect bar) const {
    const auto mention =
        std::ranges::find(line.values, workspace.selection.value(), &ir::ValueMention::value);
    const bool isMentioned = mention != line.values.end();
    const QPointF centre = QRectF(bar).center() + QPointF(1, 0);
    const double top =
        isMentioned && mention->role == MentionRole::Defines ? centre.y() : bar.top();
    const double bottom =
        isMentioned && mention->role == MentionRole::Consumes ? centre.y() : bar.bottom() + 1;
    painter.fillRect(QRectF(centre.x() - 1, top, 2, bottom - top), theme.color(Theme::Accent));
    if (!isMentioned) {
        return;
    }
    const double radius = bar.width() * 0.36;
    const QColor color = theme.color(colorOfMention(mention->role));
    const QRectF shape(centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(color, 1.4));
    painter.setBrush(mention->role == MentionRole::Borrows ? theme.color(Theme::Surface) : color);
    if (mention->role == MentionRole::Consumes) {
        painter.drawRect(shape);
    } else {
        painter.drawEllipse(shape);
    }
}

void ListingView::paintMentions(QPainter& painter, const Line& line, QRect body) const {
    painter.setClipRect(body);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    for (const ir::ValueMention& mention : line.values) {
        if (mention.value == workspace.selection.value() && isCurrent()) {
            const int left = pointOf(static_cast<int>(line.offset + mention.begin)).x();
            const int right = pointOf(static_cast<int>(line.offset + mention.end)).x();
            painter.setPen(QPen(theme.color(colorOfMention(mention.role)), 1.2));
            painter.drawRoundedRect(
                QRectF(left - 1.5, body.top() + 0.5, right - left + 3, body.height() - 1), 3, 3);
        }
    }
}

} // namespace howdah::views
