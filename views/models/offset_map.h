// Carries positions from the text that was compiled to the text as it has been edited since.
#pragma once

#include "compiler/syntax/span.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace howdah::views {

/// Treats all the edits as one replaced range. Positions inside that range have no counterpart.
class OffsetMap {
public:
    OffsetMap() = default;
    OffsetMap(std::string_view before, std::string_view after);

    std::optional<uint32_t> map(uint32_t offset) const;
    std::optional<syntax::Span> map(syntax::Span span) const;
    OffsetMap reversed() const;

private:
    uint32_t editBegin = UINT32_MAX;
    uint32_t endBefore = UINT32_MAX;
    uint32_t endAfter = UINT32_MAX;
};

} // namespace howdah::views
