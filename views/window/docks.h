// The panes of a window, each in its dock, and their arrangement.
#pragma once

#include "views/window/layouts.h"

#include <QHash>
#include <QList>
#include <QObject>

class QDockWidget;
class QMainWindow;

namespace howdah::views {

class Pane;
class SourcePane;
struct Workspace;

class Docks : public QObject {
    Q_OBJECT

public:
    Docks(QMainWindow& window, Workspace& workspace);

    SourcePane& source() const { return *sourcePane; }
    const QList<Pane*>& panes() const { return allPanes; }
    Pane& pane(const QString& name) const;
    QDockWidget* dockOf(const Pane& pane) const;
    /// The pane that holds the keyboard focus, or else the source.
    Pane& focusedPane() const;

    /// Brings a pane to the front, opening it if it is closed.
    void reveal(Pane& pane);
    void reveal(const QString& name);
    /// Puts every pane where the layout has it, wherever the user had moved it.
    void arrange(Layout layout);
    void arrange(const LayoutPlan& plan);
    /// After a layout is restored, finds a place for the panes that did not exist when it was
    /// saved.
    void placeNewPanes(const QByteArray& savedLayout);

private:
    void add(Pane* pane);
    void updateHeaders();
    QList<QDockWidget*> existing(const QStringList& names) const;
    void placeRow(const std::vector<LayoutPlan::Group>& row);
    void sizeRow(const std::vector<LayoutPlan::Group>& row, int width);

    QMainWindow& window;
    SourcePane* sourcePane;
    QList<Pane*> allPanes;
    QHash<QString, QDockWidget*> docks; ///< By the pane's name.
};

} // namespace howdah::views
