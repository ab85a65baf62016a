// The tokens of a file as the lines of a listing.
#pragma once

#include "compiler/syntax/source.h"
#include "views/models/listing.h"

#include <vector>

namespace howdah::views {

/// White space is left out.
std::vector<Line> tokenLines(const syntax::SourceFile& source, uint32_t file);

} // namespace howdah::views
