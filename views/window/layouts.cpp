// The table of layouts.
#include "views/window/layouts.h"

namespace howdah::views {

bool isTallPane(const QString& name) {
    return QStringList{"graph", "assembly", "holders", "heap"}.contains(name);
}

LayoutPlan planOf(Layout layout) {
    switch (layout) {
    case Layout::Teach:
        return {.top = {{{"source"}, 36}, {{"heap", "stage"}, 64}},
                .bottom = {{{"lesson", "leaks", "problems"}, 68}, {{"output"}, 32}},
                .topPercent = 64};
    case Layout::Triage:
        return {.top = {{{"source"}, 33},
                        {{"stage", "graph"}, 39},
                        {{"holders", "assembly", "usage"}, 28}},
                .bottom = {{{"leaks", "problems", "runs"}, 54},
                           {{"cause", "block", "output", "report", "compare", "history"}, 46}},
                .topPercent = 60};
    case Layout::Explore:
        break;
    }
    return {.showsPasses = true,
            .top = {{{"source"}, 35}, {{"stage", "graph"}, 39}, {{"assembly"}, 26}},
            .bottom = {{{"leaks", "problems", "history", "runs"}, 70}, {{"output"}, 30}},
            .topPercent = 66};
}

} // namespace howdah::views
