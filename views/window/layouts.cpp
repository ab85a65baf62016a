// The table of layouts.
#include "views/window/layouts.h"

namespace howdah::views {

bool isTallPane(const QString& name) {
    return QStringList{"graph", "assembly", "holders", "heap"}.contains(name);
}

LayoutPlan planOfLesson(const QStringList& panes) {
    QStringList below = panes + QStringList{"stage", "output", "leaks", "problems"};
    below.removeDuplicates();
    for (const char* placed : {"passes", "source", "heap", "lesson"}) {
        below.removeAll(placed);
    }
    return {.showsPasses = panes.contains("passes"),
            .top = {{{"source"}, 36}, {{"heap"}, 64}},
            .bottom = {{{"lesson"}, 56}, {below, 44}},
            .topPercent = 60};
}

LayoutPlan planOf(Layout layout) {
    switch (layout) {
    case Layout::Teach:
        return planOfLesson({});
    case Layout::Triage:
        return {.top = {{{"source"}, 33},
                        {{"stage", "graph"}, 39},
                        {{"holders", "assembly", "usage"}, 28}},
                .bottom = {{{"leaks", "problems", "files", "runs"}, 54},
                           {{"cause", "block", "output", "report", "compare", "history"}, 46}},
                .topPercent = 60};
    case Layout::Explore:
        break;
    }
    return {.showsPasses = true,
            .top = {{{"source"}, 35}, {{"stage", "graph"}, 39}, {{"assembly"}, 26}},
            .bottom = {{{"leaks", "problems", "files", "history", "runs"}, 70}, {{"output"}, 30}},
            .topPercent = 66};
}

} // namespace howdah::views
