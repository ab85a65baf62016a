// The ways in which a builtin can reach a function by a run-time name. Type inference and the
// choice of what to link both rest on them.
#pragma once

#include "runtime/abi/declarations.h"

#include <optional>
#include <string_view>

namespace howdah::abi {

/// Whether the argument is itself a callable, whatever its declared type.
bool isCallback(const FunctionDeclaration& builtin, const ParameterDeclaration& parameter);

/// The position of an argument that is no callable but, as a string or an array, can lead to a call
/// by name: the options of filter_var, or the class of class_alias.
std::optional<size_t> indirectCallbackPosition(std::string_view function);

/// Whether some argument of this builtin can lead to a call by name.
bool takesCallback(const FunctionDeclaration* builtin);

/// Whether an object of this built-in class can call what its constructor's arguments name.
bool isCallbackClass(std::string_view name);

/// As `findsFunctionsByName`, for the objects of a built-in class.
bool classFindsFunctionsByName(std::string_view name);

} // namespace howdah::abi
