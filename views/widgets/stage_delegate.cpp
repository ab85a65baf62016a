// Paints the rows of the pass list and toggles their check boxes.
#include "views/widgets/stage_delegate.h"

#include "views/models/stage_model.h"
#include "views/models/wording.h"
#include "views/widgets/workbench_style.h"

#include <QMouseEvent>
#include <QPainter>

namespace howdah::views {
namespace {

constexpr int markWidth = 22;

QString markOfState(StageReport::State state) {
    switch (state) {
    case StageReport::State::Changed:
        return "●";
    case StageReport::State::Unchanged:
        return "○";
    default:
        return "–";
    }
}

QFont detailFont(QFont font) {
    font.setPointSizeF(font.pointSizeF() * 0.88);
    return font;
}

} // namespace

StageDelegate::StageDelegate(const Theme& theme, const StageModel& model, QObject* parent)
    : QStyledItemDelegate(parent), theme(theme), model(model) {}

QRect StageDelegate::checkBoxIn(QRect row) {
    return {row.right() - 19, row.top() + 3, 13, 13};
}

QSize StageDelegate::sizeHint(const QStyleOptionViewItem& option,
                              const QModelIndex& /*index*/) const {
    return {option.fontMetrics.averageCharWidth() * 24,
            option.fontMetrics.height() + QFontMetrics(detailFont(option.font)).height() + 5};
}

void StageDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const {
    const StageReport& report = model.report(index.row());
    const bool hasChanged = report.state == StageReport::State::Changed;
    painter->save();
    if (option.state.testFlag(QStyle::State_Selected)) {
        painter->fillRect(option.rect, theme.wash(Theme::Accent, 0.16F));
        painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())),
                          theme.color(Theme::Accent));
    }

    const QRect title(option.rect.left() + markWidth, option.rect.top() + 2,
                      option.rect.width() - markWidth - 6, option.fontMetrics.height());
    painter->setPen(theme.color(hasChanged ? Theme::Accent : Theme::Muted));
    painter->drawText(QRect(option.rect.left() + 3, title.top(), markWidth - 3, title.height()),
                      Qt::AlignCenter, markOfState(report.state));
    painter->setPen(theme.color(hasChanged ? Theme::Text : Theme::Muted));
    const QVariant check = index.data(Qt::CheckStateRole);
    const int end = check.isValid() ? checkBoxIn(option.rect).left() : title.right();
    const int room = end - title.left() - option.fontMetrics.horizontalAdvance(" ✓");
    QRect name;
    painter->drawText(title, Qt::AlignLeft,
                      option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, room),
                      &name);
    if (report.verdict != StageReport::Verdict::NotChecked) {
        const bool isVerified = report.verdict == StageReport::Verdict::Verified;
        painter->setPen(theme.color(isVerified ? Theme::Good : Theme::Error));
        painter->drawText(title.adjusted(name.width() + 5, 0, 0, 0), Qt::AlignLeft,
                          isVerified ? "✓" : "✖");
    }
    if (check.isValid()) {
        paintCheckBox(*painter, checkBoxIn(option.rect), check.toInt() == Qt::Checked);
    }
    painter->setFont(detailFont(option.font));
    paintDetails(*painter, title.translated(0, title.height() + 1), index.row());
    painter->restore();
}

void StageDelegate::paintDetails(QPainter& painter, QRect line, int stage) const {
    const StageReport& report = model.report(stage);
    const auto write = [&](Theme::Color color, const QString& text) {
        painter.setPen(theme.color(color));
        painter.drawText(line, Qt::AlignLeft, text);
        line.setLeft(line.left() + painter.fontMetrics().horizontalAdvance(text + ' '));
    };
    write(Theme::Muted, report.describeSize());
    for (const auto& [mark, change] : {std::pair(ir::OwnershipMark::Retain, report.retains),
                                       std::pair(ir::OwnershipMark::Release, report.releases)}) {
        if (change != 0) {
            write(lookOf(mark).color, lookOf(mark).glyph + formatChange(change));
        }
    }
    const QString time = report.time ? formatTime(*report.time) : QString();
    if (painter.fontMetrics().horizontalAdvance(time) <= line.width()) {
        painter.setPen(theme.color(Theme::Muted));
        painter.drawText(line, Qt::AlignRight, time);
    }
}

bool StageDelegate::editorEvent(QEvent* event, QAbstractItemModel* edited,
                                const QStyleOptionViewItem& option, const QModelIndex& index) {
    bool toggles = false;
    if (event->type() == QEvent::MouseButtonRelease) {
        const QRect target = checkBoxIn(option.rect).adjusted(-4, -4, 4, 4);
        toggles = target.contains(static_cast<QMouseEvent*>(event)->pos());
    } else if (event->type() == QEvent::KeyPress) {
        toggles = static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space;
    }
    const bool isChecked = index.data(Qt::CheckStateRole).toInt() == Qt::Checked;
    return toggles &&
           edited->setData(index, isChecked ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole);
}

} // namespace howdah::views
