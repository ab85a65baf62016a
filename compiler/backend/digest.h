// A hash that is strong enough to stand for the bytes that it was made from.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace howdah::backend {

constexpr size_t digestLength = 32;

/// Hexadecimal digits. Moving bytes from one part to another changes them.
std::string digest(std::initializer_list<std::string_view> parts);

} // namespace howdah::backend
