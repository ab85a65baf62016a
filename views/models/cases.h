// Bug reports and case files, into a workspace and out of it. Nothing here runs a program.
#pragma once

#include "compiler/triage/case_file.h"

#include <QString>
#include <string_view>

namespace howdah::views {

struct Workspace;

// Each gives why it failed, as a sentence, or an empty string.

/// Opens the programs of a report in Markdown or plain text, or of a `.phpt`.
QString openReport(Workspace& workspace, std::string_view text);
/// Opens a case's program, with its options and its earlier runs.
QString openCase(Workspace& workspace, std::string_view text);

/// The program's files, the options, and its runs.
triage::Case makeCase(const Workspace& workspace);

} // namespace howdah::views
