// The builtins that register and run autoloaders.
#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/autoload.h"
#include "runtime/core/objects/class.h"
#include "runtime/library/builtin.h"

#include <algorithm>
#include <array>
#include <utility>

namespace howdah::runtime {
namespace {

bool isAutoloadCall(const Callable& callable) {
    const abi::Function* function = callable.callee().function;
    return isBuiltin(function) && view(infoOf(function).name) == "spl_autoload_call";
}

/// An owned callable value that stands for the same autoloader.
Value valueForAutoloader(const Callable& autoloader) {
    const auto [function, self] = autoloader.callee();
    if (Object* closure = closureOf(function)) {
        return objectValue(retain(closure));
    }
    const Value name = stringValue(infoOf(function).name);
    if (function->scope == nullptr) {
        return name;
    }
    Object* object = thisOf(self);
    if (object != nullptr && function == object->type->magic.invoke) {
        return objectValue(retain(object));
    }
    const Value target =
        object != nullptr ? objectValue(retain(object)) : stringValue(calledClassOf(self)->name);
    return arrayValue(newListOf(std::array{target, name}));
}

} // namespace

HOWDAH_FUNCTION(spl_autoload_register,
                "(?callable $callback = null, bool $throw = true, bool $prepend = false): bool") {
    if (!arguments.boolean(1)) {
        arguments.notice("Argument #2 ($do_throw) has been ignored, spl_autoload_register() will "
                         "always throw");
    }
    if (arguments.isNull(0)) {
        throwError("spl_autoload_register() without a callback is not supported");
    }
    Callable autoloader(arguments[0]);
    if (isAutoloadCall(autoloader)) {
        arguments.failValue(0, "must not be the spl_autoload_call function");
    }
    auto& registered = autoloaders();
    if (std::ranges::find(registered, autoloader) == registered.end()) {
        registered.insert(arguments.boolean(2) ? registered.begin() : registered.end(),
                          std::move(autoloader));
    }
    return true;
}

HOWDAH_FUNCTION(spl_autoload_unregister, "(callable $callback): bool") {
    const Callable autoloader(arguments[0]);
    if (isAutoloadCall(autoloader)) {
        arguments.deprecate(
            "Using spl_autoload_call() as a callback for spl_autoload_unregister() is "
            "deprecated, to remove all registered autoloaders, call "
            "spl_autoload_unregister() for all values returned from "
            "spl_autoload_functions()");
        std::exchange(autoloaders(), {}).clear();
        return true;
    }
    return std::erase(autoloaders(), autoloader) != 0;
}

HOWDAH_FUNCTION(spl_autoload_functions, "(): array") {
    Array* list = newList();
    for (const Callable& autoloader : autoloaders()) {
        arrayAppend(list, valueForAutoloader(autoloader));
    }
    return list;
}

HOWDAH_FUNCTION(spl_autoload_call, "(string $class): void") {
    runAutoloaders(arguments.text(0));
    return {};
}

} // namespace howdah::runtime
