// The built-in classes that are linked only into the programs that can reach them. A family is all
// the classes of one folder of runtime/library; builtins.cmake lists those folders.
#pragma once

#include "runtime/abi/builtin_record.h"

#include <string_view>

namespace howdah::abi {

using ClassFamily = BuiltinTable<const BuiltinClass>;

/// The table of family `name` is the C symbol `hw_classes_of_name`.
constexpr std::string_view familySymbolPrefix = "hw_classes_of_";

/// For the compiler: the family of a built-in class. It is empty for any other name, and for the
/// classes of `hw_classes_by_name`, which every program has.
std::string_view familyOfClass(std::string_view name);

} // namespace howdah::abi

/// This table reaches every family, and is alone in its archive member. A program that never looks
/// a class up by a run-time name defines the symbol itself, with the families that it names.
extern "C" const howdah::abi::BuiltinTable<const howdah::abi::ClassFamily* const> hw_class_families;
