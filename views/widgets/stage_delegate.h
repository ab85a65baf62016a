// Draws a row of the pass list on two lines: the name and verdict, then what changed.
#pragma once

#include <QStyledItemDelegate>

namespace howdah::views {

class StageModel;
class Theme;

class StageDelegate : public QStyledItemDelegate {
public:
    StageDelegate(const Theme& theme, const StageModel& model, QObject* parent);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

    static QRect checkBoxIn(QRect row);

protected:
    bool editorEvent(QEvent* event, QAbstractItemModel* edited, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override;

private:
    void paintDetails(QPainter& painter, QRect line, int stage) const;

    const Theme& theme;
    const StageModel& model;
};

} // namespace howdah::views
