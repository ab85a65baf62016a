// The compiler's view of the builtins, gathered at build time from the declarations that stand
// beside their code.
#pragma once

#include "runtime/abi/declarations.h"

#include <span>
#include <string_view>

namespace howdah::abi {

/// Names of functions, methods and classes match in any case. All of this is safe on any thread.
const FunctionDeclaration* findBuiltinFunction(std::string_view name);
bool isBuiltinClass(std::string_view name);

/// The methods of this name in all built-in classes.
std::vector<const FunctionDeclaration*> findBuiltinMethods(std::string_view name);

/// A built-in constant's value; Undefined for one that is only known at run time, such as STDIN.
const Constant* findBuiltinConstant(std::string_view name);

std::span<const std::string_view> builtinFunctionNames();
std::span<const std::string_view> builtinClassNames();

/// Whether a call of this function or method, built in or compiled, may look a function up by a
/// run-time name. A program needs `hw_builtins_by_name` if it declares or calls such a one, or
/// looks up a function or callable itself.
bool findsFunctionsByName(const FunctionDeclaration& declaration);

} // namespace howdah::abi
