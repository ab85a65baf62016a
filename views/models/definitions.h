// Finds where a label, value or function of a listing is defined, from the text alone, so that it
// works on IR that is being edited too.
#pragma once

#include <optional>
#include <string_view>

namespace howdah::views {

/// The offset of the definition of the word at `offset`, within the function around it.
std::optional<size_t> findDefinition(std::string_view text, size_t offset);

} // namespace howdah::views
