// The names of functions and methods that a program's literals could stand for.
#pragma once

#include "runtime/abi/declarations.h"

#include <functional>
#include <string>
#include <string_view>

namespace howdah::backend {

/// The identifier that ends the text, in lower case: `add` for `App\Cart::add`. It may be empty.
std::string lastIdentifier(std::string_view text);

using NameVisitor = std::function<void(const std::string&)>;

/// Visits the last identifier of each string in the literal, and in the arrays within it.
void forEachMention(const abi::Constant& literal, const NameVisitor& visit);
/// The same for the defaults and constants in declarations, and for the methods that a trait's user
/// renames.
void forEachMention(const abi::ProgramDeclaration& program, const NameVisitor& visit);

} // namespace howdah::backend
