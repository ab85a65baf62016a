// All the state of one window. Panes talk to it, and never to each other.
#pragma once

#include "views/models/build.h"
#include "views/models/course.h"
#include "views/models/document_set.h"
#include "views/models/heap_tour.h"
#include "views/models/navigation.h"
#include "views/models/program.h"
#include "views/models/run_marks.h"
#include "views/models/runs.h"
#include "views/models/savings_meter.h"
#include "views/models/selection.h"
#include "views/models/stage_model.h"
#include "views/models/theme.h"

namespace howdah::views {

struct Workspace {
    Theme theme;
    DocumentSet documents;
    Program program{documents};
    Build build{documents, program};
    Selection selection{build};
    Navigation navigation{documents, program, build, selection};
    Runs runs{program, build};
    SavingsMeter savings{runs};
    RunMarks marks{build, runs};
    StageModel stages{*this};
    HeapTour tour{*this};
    Course course{*this};
};

} // namespace howdah::views
