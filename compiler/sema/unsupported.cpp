// Warns of the functions and classes that PHP has and Howdah lacks.
#include "compiler/sema/checks.h"
#include "compiler/sema/context.h"
#include "compiler/sema/php_names.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/characters.h"
#include "compiler/syntax/diagnostic.h"
#include "runtime/abi/builtins.h"

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace howdah::sema {
namespace {

const std::string& globalNameOf(const Name& name) {
    return name.fallback.empty() ? name.resolved : name.fallback;
}

// Warns once for each name.
template <typename Declared>
void warnUnlessDeclared(Context& context, const std::vector<const Name*>& uses,
                        const std::vector<Declared*>& declarations, std::string_view noun) {
    std::unordered_set<std::string> settled;
    for (const Declaration* declaration : declarations) {
        settled.insert(lowerCase(declaration->name));
    }
    for (const Name* name : uses) {
        if (!settled.contains(lowerCase(name->resolved)) &&
            settled.insert(lowerCase(globalNameOf(*name))).second) {
            context.warn(PhpLevel::None, *name,
                         "PHP's {} {} is not supported by Howdah: reaching it throws an Error",
                         noun, globalNameOf(*name));
        }
    }
}

} // namespace

void noteFunctionUse(Context& context, const Name& name) {
    const std::string& global = globalNameOf(name);
    if (isPhpFunction(global) && abi::findBuiltinFunction(global) == nullptr) {
        context.missingFunctions.push_back(&name);
    }
}

void noteClassUse(Context& context, const Name& name) {
    if (isPhpClass(name.resolved) && !abi::isBuiltinClass(name.resolved)) {
        context.missingClasses.push_back(&name);
    }
}

void warnOfMissingNames(Context& context) {
    warnUnlessDeclared(context, context.missingFunctions, context.ast.root().functions, "function");
    warnUnlessDeclared(context, context.missingClasses, context.ast.root().classes, "class");
}

} // namespace howdah::sema
