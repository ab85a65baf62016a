// Finds the edited range between two texts from their common start and end.
#include "views/models/offset_map.h"

#include <algorithm>

namespace howdah::views {

OffsetMap::OffsetMap(std::string_view before, std::string_view after) {
    if (before == after) {
        return;
    }
    editBegin = std::ranges::mismatch(before, after).in1 - before.begin();
    const auto [tailBefore, tailAfter] = std::mismatch(before.rbegin(), before.rend() - editBegin,
                                                       after.rbegin(), after.rend() - editBegin);
    endBefore = before.rend() - tailBefore;
    endAfter = after.rend() - tailAfter;
}

std::optional<uint32_t> OffsetMap::map(uint32_t offset) const {
    if (offset >= endBefore) {
        return offset - endBefore + endAfter;
    }
    return offset <= editBegin ? std::optional(offset) : std::nullopt;
}

std::optional<syntax::Span> OffsetMap::map(syntax::Span span) const {
    if (span.end <= editBegin) {
        return span;
    }
    const auto begin = map(span.begin);
    const auto end = map(span.end);
    if (!begin || !end) {
        return std::nullopt;
    }
    return syntax::Span{span.file, *begin, *end};
}

OffsetMap OffsetMap::reversed() const {
    OffsetMap result = *this;
    std::swap(result.endBefore, result.endAfter);
    return result;
}

} // namespace howdah::views
