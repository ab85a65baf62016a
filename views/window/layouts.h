// The arrangements of the panes for the three jobs.
#pragma once

#include <QStringList>
#include <cstdint>
#include <vector>

namespace howdah::views {

enum class Layout : uint8_t { Explore, Teach, Triage };

/// The pass list at the left, and beside it one row of panes above another.
struct LayoutPlan {
    /// Panes, by name, that share a place as tabs; the first is in front.
    struct Group {
        QStringList panes;
        int percent = 0; ///< Of the row's width.
    };

    bool showsPasses = false;
    std::vector<Group> top;
    std::vector<Group> bottom;
    int topPercent = 0; ///< Of the height.
};

/// Whether the pane, when it is opened in a layout that lacks it, belongs in the top row.
bool isTallPane(const QString& name);

/// A pane that the plan does not name is closed.
LayoutPlan planOf(Layout layout);
/// The Teach layout with the panes that a lesson asks for in front.
LayoutPlan planOfLesson(const QStringList& panes);

} // namespace howdah::views
