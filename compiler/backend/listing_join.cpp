// Joins the listings of a program's modules so that they read as one.
#include "compiler/backend/listing.h"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <unordered_set>

namespace howdah::backend {
namespace {

using Kind = CodeLine::Kind;

bool startsWord(std::string_view text, size_t position) {
    constexpr std::string_view separators = " .[($";
    return position == 0 || separators.find(text[position - 1]) != std::string_view::npos;
}

/// A label such as `.LBB2_7` starts with the function's number within its module.
void renumberLabel(std::string& text, uint32_t firstNumber) {
    for (const std::string_view prefix : {"LBB", "LCPI", "LJTI"}) {
        const size_t found = text.find(prefix);
        if (found == std::string::npos || !startsWord(text, found)) {
            continue;
        }
        const size_t start = found + prefix.size();
        uint32_t number = 0;
        const char* end = std::from_chars(&text[start], text.data() + text.size(), number).ptr;
        if (*end == '_' && end != &text[start]) {
            text.replace(start, end - &text[start], std::to_string(firstNumber + number));
        }
    }
}

void separate(std::vector<CodeLine>& lines) {
    if (!lines.empty() && !lines.back().text.empty()) {
        lines.emplace_back();
    }
}

size_t roomFor(const std::vector<Listing>& parts) {
    size_t lines = 2;
    for (const Listing& part : parts) {
        lines += part.lines.size() + 1;
    }
    return lines;
}

} // namespace

Listing joinLlvmListings(std::vector<Listing> parts) {
    Listing joined;
    std::vector<CodeLine> functions;
    std::vector<CodeLine> declarations;
    std::unordered_set<std::string> directives;
    joined.lines.reserve(roomFor(parts));
    functions.reserve(roomFor(parts));
    for (Listing& part : parts) {
        separate(functions);
        for (CodeLine& line : part.lines) {
            if (line.kind == Kind::Directive) {
                if (directives.insert(line.text).second) {
                    (line.text.starts_with("declare ") ? declarations : joined.lines)
                        .push_back(std::move(line));
                }
            } else if (!line.text.empty() ||
                       (!functions.empty() && !functions.back().text.empty())) {
                functions.push_back(std::move(line));
            }
        }
    }
    for (std::vector<CodeLine>* section : {&functions, &declarations}) {
        separate(joined.lines);
        std::ranges::move(*section, std::back_inserter(joined.lines));
    }
    return joined;
}

Listing joinAssemblyListings(std::vector<Listing> parts) {
    if (parts.size() == 1) {
        return std::move(parts.front());
    }
    Listing joined;
    joined.lines.reserve(roomFor(parts));
    uint32_t functionCount = 0;
    for (Listing& part : parts) {
        separate(joined.lines);
        const uint32_t firstNumber = functionCount;
        for (CodeLine& line : part.lines) {
            functionCount += line.kind == Kind::FunctionBegin ? 1 : 0;
            if (firstNumber != 0 && line.text.find('"') == std::string::npos) {
                renumberLabel(line.text, firstNumber);
            }
            joined.lines.push_back(std::move(line));
        }
    }
    return joined;
}

} // namespace howdah::backend
