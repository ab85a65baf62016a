// Describes each problem in a row.
#include "views/models/problem_model.h"

#include "views/models/workspace.h"

#include <QFileInfo>

namespace howdah::views {

ProblemModel::ProblemModel(Workspace& workspace)
    : RowModel(workspace.theme,
               {{tr("Kind"), Column::Kind::Accent}, {tr("Place")}, {tr("Message")}}),
      workspace(workspace) {
    connect(&workspace.build, &Build::problemsChanged, this, &ProblemModel::refresh);
}

void ProblemModel::refresh() {
    std::vector<Row> described;
    for (const Problem& problem : workspace.build.problems()) {
        QString place = QString("%1:%2").arg(problem.line).arg(problem.column);
        if (problem.span.file != 0) {
            place.prepend(QFileInfo(problem.path).fileName() + ':');
        }
        described.push_back(
            {{problem.isError ? tr("✖ error") : tr("⚠ warning"), place, problem.message},
             problem.isError ? Theme::Error : Theme::Warning});
    }
    setRows(std::move(described));
}

void ProblemModel::activate(int row) {
    if (const auto attempt = workspace.build.attempt()) {
        workspace.navigation.goTo(*attempt, workspace.build.problems()[row].span);
    }
}

} // namespace howdah::views
