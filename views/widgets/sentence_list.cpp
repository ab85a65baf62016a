// Fits the list's height to its rows.
#include "views/widgets/sentence_list.h"

namespace howdah::views {

SentenceList::SentenceList(QAbstractItemModel& model) {
    setModel(&model);
    setWordWrap(true);
    setResizeMode(Adjust);
    setTextElideMode(Qt::ElideNone);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    setFixedHeight(0);
    for (const auto signal : {&QListView::clicked, &QListView::activated}) {
        connect(this, signal, this,
                [this](const QModelIndex& index) { Q_EMIT picked(index.row()); });
    }
}

void SentenceList::updateGeometries() {
    QListView::updateGeometries();
    const int mostLines = 5;
    const int wanted = model()->rowCount() == 0 ? 0 : contentsSize().height() + 2 * frameWidth();
    setFixedHeight(std::min(wanted, fontMetrics().height() * mostLines + 12));
}

} // namespace howdah::views
