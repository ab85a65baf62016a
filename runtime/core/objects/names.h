// The names of classes, functions and methods, which match in any ASCII case.
#pragma once

#include "runtime/abi/layout.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace howdah::runtime {

constexpr char foldCase(char byte) {
    return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
}

inline bool sameName(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right, {}, foldCase, foldCase);
}

inline bool namePrecedes(std::string_view left, std::string_view right) {
    return std::ranges::lexicographical_compare(left, right, {}, foldCase, foldCase);
}

inline std::string_view withoutLeadingBackslash(std::string_view name) {
    return name.starts_with('\\') ? name.substr(1) : name;
}

/// A name in lower case, which needs no allocation unless it is long.
class FoldedName {
public:
    explicit FoldedName(std::string_view name);
    FoldedName(const FoldedName&) = delete;
    FoldedName& operator=(const FoldedName&) = delete;

    std::string_view text() const { return folded; }
    abi::String* interned() const;

private:
    std::array<char, 96> shortText;
    std::string longText;
    std::string_view folded;
};

} // namespace howdah::runtime
