// A case as a report for an issue tracker, or as one page that needs nothing else.
#pragma once

#include "compiler/triage/case_file.h"

namespace howdah::triage {

/// Each shows the program and the last run's findings; with two runs or more, also how the last
/// differs from the one before it. Text from the program never becomes markup.
std::string exportMarkdown(const Case& exported);
std::string exportHtml(const Case& exported);

} // namespace howdah::triage
