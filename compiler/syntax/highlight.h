// Classifies PHP text for an editor's colouring.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace howdah::syntax {

enum class Highlight : uint8_t {
    Plain,
    InlineHtml,
    Tag,
    Comment,
    Keyword,
    Name,
    Variable,
    Number,
    String,
    Operator,
    Invalid,
};

struct HighlightRun {
    uint32_t begin = 0;
    uint32_t end = 0;
    Highlight style = Highlight::Plain;
};

// The runs cover every byte once, in order, however broken the text is.
std::vector<HighlightRun> highlight(std::string_view text);

} // namespace howdah::syntax
