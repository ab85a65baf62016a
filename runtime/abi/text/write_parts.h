// Prints the parts that all declarations are made of.
#pragma once

#include "runtime/abi/declarations.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::abi::text {

std::string printName(std::string_view name);

/// Each ends with a space unless it is empty.
std::string printModifiers(uint32_t modifiers);
std::string printAttributes(const std::vector<Attribute>& attributes);

template <typename Items, typename Print>
std::string printJoined(const Items& items, std::string_view separator, Print print) {
    std::string text;
    std::string_view before;
    for (const auto& item : items) {
        text += before;
        text += print(item);
        before = separator;
    }
    return text;
}

} // namespace howdah::abi::text
