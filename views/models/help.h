// What to say about the word under the pointer: an op, a runtime function or a machine instruction.
#pragma once

#include "views/models/stages.h"

#include <QString>
#include <string_view>

namespace howdah::views {

/// Rich text, or empty if the word at that byte of the line needs no help.
QString helpForWord(std::string_view line, size_t column, Language language);

} // namespace howdah::views
