// Resolves the names of classes, functions and constants against the namespace and its imports.
#include "compiler/sema/checks.h"
#include "compiler/sema/context.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/characters.h"
#include "compiler/syntax/diagnostic.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <fmt/core.h>
#include <string>
#include <string_view>

namespace howdah::sema {
namespace {

const std::string* findImport(Context& context, ImportKind kind, std::string_view alias) {
    const auto& imports = context.names(kind).imports;
    const auto found =
        imports.find(kind == ImportKind::Constant ? std::string(alias) : lowerCase(alias));
    return found == imports.end() ? nullptr : &found->second;
}

// False for an unqualified name that no import gives.
bool resolveName(Context& context, Name& name, ImportKind kind) {
    const std::string_view text = name.text;
    const size_t separator = std::min(text.find('\\'), text.size());
    const std::string* imported = nullptr;
    if (name.form == NameForm::Unqualified) {
        imported = findImport(context, kind, text);
    } else if (name.form == NameForm::Qualified) {
        imported = findImport(context, ImportKind::Class, text.substr(0, separator));
    }
    if (imported != nullptr) {
        name.resolved = *imported + std::string(text.substr(separator));
    } else {
        name.resolved = name.form == NameForm::FullyQualified ? name.text : qualify(context, text);
    }
    return imported != nullptr || name.form != NameForm::Unqualified;
}

void resolveWithFallback(Context& context, Name& name, ImportKind kind) {
    if (!resolveName(context, name, kind) && !context.namespaceName.empty()) {
        name.fallback = name.text;
    }
}

} // namespace

std::string_view lastNamePart(std::string_view name) {
    return name.substr(name.rfind('\\') + 1);
}

std::string qualify(const Context& context, std::string_view name) {
    return context.namespaceName.empty() ? std::string(name)
                                         : fmt::format("{}\\{}", context.namespaceName, name);
}

SpecialClass specialClassOf(std::string_view name) {
    if (equalsIgnoringCase(name, "self")) {
        return SpecialClass::Self;
    }
    if (equalsIgnoringCase(name, "parent")) {
        return SpecialClass::Parent;
    }
    return equalsIgnoringCase(name, "static") ? SpecialClass::Static : SpecialClass::None;
}

bool isReservedClassName(std::string_view name) {
    static constexpr auto reserved = std::to_array<std::string_view>(
        {"bool", "false", "float", "int", "null", "parent", "self", "static", "string", "true",
         "void", "never", "iterable", "object", "mixed", "array", "callable"});
    return std::ranges::find(reserved, lowerCase(lastNamePart(name))) != reserved.end();
}

void checkDeclarableClassName(Context& context, const Node& node, std::string_view name,
                              std::string_view role) {
    if (isReservedClassName(name)) {
        context.error(node, R"(Cannot use "{}" as {} as it is reserved)", name, role);
    } else if (name == "_") {
        context.warn(PhpLevel::Deprecated, node, R"(Using "_" as {} is deprecated since 8.4)",
                     role);
    }
}

void resolveClass(Context& context, Name& name) {
    name.special = specialClassOf(name.text);
    if (name.special == SpecialClass::None) {
        resolveName(context, name, ImportKind::Class);
        return;
    }
    name.resolved = name.text;
    if (name.form == NameForm::FullyQualified) {
        context.error(name, R"('\{}' is an invalid class name)", name.text);
    }
}

void resolveOrdinaryClass(Context& context, Name& name, std::string_view role) {
    resolveClass(context, name);
    if (name.special != SpecialClass::None) {
        context.error(name, R"(Cannot use "{}" as {}, as it is reserved)", name.text, role);
    }
    noteClassUse(context, name);
}

void checkSpecialClass(Context& context, const Name& name) {
    if (name.special == SpecialClass::None || !context.isScopeKnown()) {
        return;
    }
    if (context.activeClass() == nullptr) {
        context.error(name, R"(Cannot use "{}" when no class scope is active)",
                      lowerCase(name.text));
    } else if (name.special == SpecialClass::Parent && context.activeClass()->parent == nullptr) {
        context.error(name, R"(Cannot use "parent" when current class scope has no parent)");
    }
}

void resolveFunction(Context& context, Name& name) {
    resolveWithFallback(context, name, ImportKind::Function);
    noteFunctionUse(context, name);
}

void resolveConstant(Context& context, Name& name) {
    resolveWithFallback(context, name, ImportKind::Constant);
}

} // namespace howdah::sema
