// The builtins that register and run autoloaders.
#include "runtime/abi/entry/process.h"
#include "runtime/abi/modes.h"
#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/autoload.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/process/include.h"
#include "runtime/library/builtin.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

namespace howdah::runtime {
namespace {

std::string& defaultExtensions() {
    static auto* extensions = new std::string(".inc,.php");
    return *extensions;
}

void includeIfPresent(const std::string& path) {
    if (resolveIncludePath(path)) {
        release(abi::hw_include(adopt(newString(path)).value(),
                                static_cast<int64_t>(abi::Include::RequireOnce)));
        checkException();
    }
}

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

HOWDAH_FUNCTION(spl_autoload, "(string $class, ?string $file_extensions = null): void") {
    std::string stem(FoldedName(arguments.text(0)).text());
    std::ranges::replace(stem, '\\', '/');
    const std::string extensions(arguments.isNull(1) ? defaultExtensions() : arguments.text(1));
    for (size_t start = 0; start < extensions.size();) {
        const size_t end = std::min(extensions.find(',', start), extensions.size());
        includeIfPresent(stem + extensions.substr(start, end - start));
        if (findClass(arguments.text(0), Autoload::No) != nullptr) {
            break;
        }
        start = end + 1;
    }
    return {};
}

HOWDAH_FUNCTION(spl_autoload_extensions, "(?string $file_extensions = null)") {
    if (arguments.isNull(0)) {
        return defaultExtensions();
    }
    defaultExtensions() = arguments.text(0);
    return {};
}

HOWDAH_FUNCTION(spl_autoload_register,
                "(?callable $callback = null, bool $throw = true, bool $prepend = false): bool") {
    if (!arguments.boolean(1)) {
        arguments.notice("Argument #2 ($do_throw) has been ignored, spl_autoload_register() will "
                         "always throw");
    }
    Callable autoloader =
        arguments.isNull(0)
            ? Callable(abi::Callee{functionOf(hw_builtin_spl_autoload), calledDynamically})
            : Callable(arguments[0]);
    if (isAutoloadCall(autoloader)) {
        arguments.failValue(0, "must not be the spl_autoload_call() function");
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
