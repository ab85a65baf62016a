// An analysis as text for a terminal, and as JSON for scripts.
#pragma once

#include "compiler/syntax/source.h"
#include "compiler/triage/findings.h"

namespace howdah::triage {

/// A line is quoted when `sources` has its file.
std::string renderText(const Analysis& analysis, const syntax::SourceSet& sources);

/// Version 1. Later versions only add keys.
std::string renderJson(const Analysis& analysis);

/// The site's line without its indentation; empty if `sources` does not have that file.
std::string sourceLineOf(const Site& site, const syntax::SourceSet& sources);

} // namespace howdah::triage
