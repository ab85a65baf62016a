// Finds where a name in PHP source is declared, in whichever file of the program.
#pragma once

#include "compiler/driver/compilation.h"

#include <optional>

namespace howdah::views {

/// The span of the name in the declaration of the function, class, constant or member at the
/// offset, or the start of an included file. Where the class of a member is not evident, it is the
/// first member of that name, and asking there gives the next.
std::optional<syntax::Span> findDeclaration(const driver::Compilation& compilation, uint32_t file,
                                            uint32_t offset);

} // namespace howdah::views
