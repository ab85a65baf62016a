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

inline Theme::Color colorOfStyle(uint8_t style) {
    return static_cast<Theme::Color>(style & ~(boldStyle | italicStyle));
}

std::string stylePhp(std::string_view text);
/// For the languages that have an instruction a line.
std::string styleListing(std::string_view text, Language language);

struct Word {
    size_t begin = 0;
    std::string_view text;
};

/// The name, label, value or register at an offset of a listing, with its sigil. May be empty.
Word wordAt(std::string_view text, size_t offset);
/// The op or mnemonic of a listing's line. May be empty.
Word opcodeOf(std::string_view line);

} // namespace howdah::views
