// Facts about characters, which generate_text_tables.py writes out at build time. The rows hold no
// pointers, so they cost nothing when a program starts. Unused codes in a row are zero.
#pragma once

#include <array>
#include <span>
#include <string_view>

namespace howdah::runtime {

struct Entity {
    std::array<char32_t, 2> codes;
    std::array<char, 32> letters;

    std::string_view name() const { return letters.data(); }
};

/// The tables by code hold only the name that PHP writes.
std::span<const Entity> html4EntitiesByName();
std::span<const Entity> html4EntitiesByCode();
std::span<const Entity> html5EntitiesByName();
std::span<const Entity> html5EntitiesByCode();

struct CaseMapping {
    char32_t code;
    std::array<char32_t, 3> mapped;
};

/// Sorted by code.
std::span<const CaseMapping> upperCaseMappings();
std::span<const CaseMapping> lowerCaseMappings();
std::span<const CaseMapping> titleCaseMappings();
std::span<const CaseMapping> foldedCaseMappings();

struct CodeRange {
    char32_t first;
    char32_t last;
};

/// Sorted, and only for the first two planes.
std::span<const CodeRange> wideCharacters();
std::span<const CodeRange> casedCharacters();
std::span<const CodeRange> caseIgnorableCharacters();

struct Charset {
    std::array<char, 40> names;          ///< In lower case, each between spaces.
    std::array<char16_t, 128> upperHalf; ///< U+FFFD for a byte that has no character.
};

std::span<const Charset> singleByteCharsets();

} // namespace howdah::runtime
