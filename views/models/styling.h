// Syntax colours, as one style byte for each byte of text.
#pragma once

#include "views/models/stages.h"
#include "views/models/theme.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace howdah::views {

/// A style is a `Theme::Color`, perhaps with one of these.
constexpr uint8_t boldStyle = 0x40;
constexpr uint8_t italicStyle = 0x80;
/// Both together mean neither: see `splitLongLines`.
constexpr uint8_t twinStyle = boldStyle | italicStyle;

inline Theme::Color colorOfStyle(uint8_t style) {
    return static_cast<Theme::Color>(style & ~(boldStyle | italicStyle));
}

std::string stylePhp(std::string_view text);
/// For the languages that have an instruction a line.
std::string styleListing(std::string_view text, Language language);

/// Scintilla measures a whole line to draw any of it, and remembers the widths of short runs only.
/// This gives every other character of a very long line the twin of its style, so that the line is
/// measured from memory.
void splitLongLines(std::string_view text, std::string& styles);
constexpr size_t longestPlainLine = 2000;

struct Word {
    size_t begin = 0;
    std::string_view text;
};

/// The name, label, value or register at an offset of a listing, with its sigil. May be empty.
Word wordAt(std::string_view text, size_t offset);
/// The op or mnemonic of a listing's line. May be empty.
Word opcodeOf(std::string_view line);

} // namespace howdah::views
