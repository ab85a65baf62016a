// A list whose rows wrap, and which is only as tall as they are.
#pragma once

#include <QListView>

namespace howdah::views {

class SentenceList : public QListView {
    Q_OBJECT

public:
    explicit SentenceList(QAbstractItemModel& model);

Q_SIGNALS:
    /// By a click, or by Enter.
    void picked(int row);

protected:
    void updateGeometries() override;
};

} // namespace howdah::views
