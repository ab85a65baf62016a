// Lists the builtins that reach functions by name with no `callable` in their signatures.
#include "runtime/abi/callback_routes.h"

#include "runtime/abi/builtins.h"
#include "runtime/abi/class_families.h"

#include <algorithm>
#include <array>

namespace howdah::abi {
namespace {

struct IndirectCallback {
    std::string_view function;
    size_t position;
};

constexpr auto indirectCallbacks = std::to_array<IndirectCallback>({
    {"assert_options", 1},
    {"class_alias", 0},
    {"filter_var", 2},
    {"filter_var_array", 1},
    {"preg_replace_callback_array", 0},
});

/// These look functions up, but call none that an argument of theirs names.
constexpr auto functionFinders = std::to_array<std::string_view>(
    {"assert", "function_exists", "get_defined_functions", "is_callable", "unserialize"});

bool allowsCallable(const TypeDeclaration& type) {
    return (type.mask & TypeDeclaration::callable) != 0;
}

bool endsInAnyCase(std::string_view name, std::string_view lowerEnding) {
    const auto lower = [](char byte) {
        return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
    };
    return name.size() >= lowerEnding.size() &&
           std::ranges::equal(name.substr(name.size() - lowerEnding.size()), lowerEnding, {},
                              lower);
}

/// Functions such as array_udiff take their callbacks at the end of an untyped variadic parameter.
bool comparesWithCallback(std::string_view name) {
    return name.starts_with("array_udiff") || name.starts_with("array_uintersect") ||
           name.ends_with("_ukey") || name.ends_with("_uassoc");
}

} // namespace

bool isCallback(const FunctionDeclaration& builtin, const ParameterDeclaration& parameter) {
    return allowsCallable(parameter.type) || parameter.name == "callback" ||
           (parameter.isVariadic && comparesWithCallback(builtin.name));
}

std::optional<size_t> indirectCallbackPosition(std::string_view function) {
    const auto* row = std::ranges::find(indirectCallbacks, function, &IndirectCallback::function);
    return row != indirectCallbacks.end() ? std::optional(row->position) : std::nullopt;
}

bool takesCallback(const FunctionDeclaration* builtin) {
    return builtin != nullptr &&
           (indirectCallbackPosition(builtin->name) ||
            std::ranges::any_of(builtin->parameters, [&](const ParameterDeclaration& parameter) {
                return isCallback(*builtin, parameter);
            }));
}

bool findsFunctionsByName(const FunctionDeclaration& declaration) {
    return takesCallback(&declaration) || allowsCallable(declaration.returnType) ||
           std::ranges::find(functionFinders, declaration.name) != functionFinders.end();
}

bool isCallbackClass(std::string_view name) {
    return isBuiltinClass(name) &&
           (familyOfClass(name) == "reflection" || endsInAnyCase(name, "fiber") ||
            endsInAnyCase(name, "callbackfilteriterator"));
}

bool classFindsFunctionsByName(std::string_view name) {
    return isCallbackClass(name) || (isBuiltinClass(name) && endsInAnyCase(name, "regexiterator"));
}

} // namespace howdah::abi
