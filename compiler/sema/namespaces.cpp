// The rules for namespaces, imports, global constants and `declare`.
#include "compiler/sema/checks.h"
#include "compiler/sema/context.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/characters.h"
#include "compiler/syntax/diagnostic.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

namespace howdah::sema {
namespace {

// Only `declare` statements and empty ones may come before it.
bool isFirstStatement(const Context& context, const Statement& statement) {
    for (const Statement* earlier : context.ast.root().statements) {
        if (earlier == &statement) {
            return true;
        }
        const bool isEmpty =
            earlier->is<Block>() && context.source.text()[earlier->span.begin] != '{';
        if (!earlier->is<Declare>() && !isEmpty) {
            return false;
        }
    }
    return false;
}

std::string lookupKey(ImportKind kind, std::string_view name) {
    if (kind != ImportKind::Constant) {
        return lowerCase(name);
    }
    const std::string_view last = lastNamePart(name);
    return lowerCase(name.substr(0, name.size() - last.size())) + std::string(last);
}

std::string_view importKeyword(ImportKind kind) {
    if (kind == ImportKind::Class) {
        return "";
    }
    return kind == ImportKind::Function ? " function" : " const";
}

void analyzeImport(Context& context, const Import& entry) {
    const ImportKind kind = entry.importKind;
    const std::string_view alias = entry.alias.empty() ? lastNamePart(entry.name) : entry.alias;
    if (entry.alias.empty() && alias == entry.name && context.namespaceName.empty()) {
        context.warn(PhpLevel::Warning, entry,
                     "The use statement with non-compound name '{}' has no effect", alias);
    }
    if (kind == ImportKind::Class && isReservedClassName(alias)) {
        context.error(entry, "Cannot use {0} as {1} because '{1}' is a special class name",
                      entry.name, alias);
    }
    NameTable& table = context.names(kind);
    const std::string shadowed = lookupKey(kind, qualify(context, alias));
    if ((table.declared.contains(shadowed) && !equalsIgnoringCase(shadowed, entry.name)) ||
        !table.imports.emplace(lookupKey(kind, alias), entry.name).second) {
        context.error(entry, "Cannot use{} {} as {} because the name is already in use",
                      importKeyword(kind), entry.name, alias);
    }
}

void forgetImports(Context& context) {
    context.nameTables = {};
}

void analyzeStrictTypes(Context& context, const Declare& statement, const Literal& value) {
    const auto* flag = std::get_if<int64_t>(&value.value);
    if (!isFirstStatement(context, statement)) {
        context.error(statement,
                      "strict_types declaration must be the very first statement in the script");
    } else if (statement.body != nullptr) {
        context.error(statement, "strict_types declaration must not use block mode");
    } else if (flag == nullptr || (*flag != 0 && *flag != 1)) {
        context.error(statement, "strict_types declaration must have 0 or 1 as its value");
    } else if (*flag == 1) {
        context.ast.root().strictTypes = true;
    }
}

void analyzeEncoding(Context& context, const Declare& statement) {
    context.warn(PhpLevel::CompileWarning, statement,
                 "declare(encoding=...) ignored because Zend multibyte feature is turned off by "
                 "settings");
    if (!isFirstStatement(context, statement)) {
        context.error(statement,
                      "Encoding declaration pragma must be the very first statement in the script");
    }
}

} // namespace

void beginNamespace(Context& context, const Namespace& statement) {
    const bool isBraced = statement.body != nullptr;
    const bool isFirst = !context.hasBracedNamespace && !context.inNamespace;
    if (!isFirst && isBraced != context.hasBracedNamespace) {
        context.error(statement, "Cannot mix bracketed namespace declarations with unbracketed "
                                 "namespace declarations");
    } else if (isBraced && context.inNamespace) {
        context.error(statement, "Namespace declarations cannot be nested");
    } else if (isFirst && !isFirstStatement(context, statement)) {
        context.error(statement, "Namespace declaration statement has to be the very first "
                                 "statement or after any declare call in the script");
    } else if (equalsIgnoringCase(statement.name, "namespace")) {
        context.error(statement, "Cannot use '{}' as namespace name", statement.name);
    }
    forgetImports(context);
    context.namespaceName = statement.name;
    context.inNamespace = true;
    context.hasBracedNamespace = context.hasBracedNamespace || isBraced;
}

void endNamespace(Context& context) {
    forgetImports(context);
    context.namespaceName.clear();
    context.inNamespace = false;
}

void analyzeUse(Context& context, const Use& statement) {
    for (const Import* entry : statement.imports) {
        analyzeImport(context, *entry);
    }
}

bool declareName(Context& context, Declaration& declaration, ImportKind kind) {
    NameTable& table = context.names(kind);
    const auto imported = table.imports.find(lookupKey(kind, declaration.name));
    declaration.name = qualify(context, declaration.name);
    const std::string key = lookupKey(kind, declaration.name);
    table.declared.insert(key);
    return imported == table.imports.end() || lookupKey(kind, imported->second) == key;
}

void analyzeGlobalConstants(Context& context, ConstantStatement& statement) {
    for (ConstantDeclaration* constant : statement.constants) {
        analyzeConstantExpression(context, *constant, constant->value, true);
        const std::string name = lowerCase(constant->name);
        if (name == "true" || name == "false" || name == "null") {
            context.error(*constant, "Cannot redeclare constant '{}'", constant->name);
        }
        if (!declareName(context, *constant, ImportKind::Constant)) {
            context.error(*constant, "Cannot declare const {} because the name is already in use",
                          constant->name);
        }
    }
    ConstantDeclaration& first = *statement.constants.front();
    if (statement.constants.size() > 1 && !first.attributes.empty()) {
        context.error(statement, "Cannot apply attributes to multiple constants at once");
    }
    analyzeAttributes(context, first, AttributeTarget::Constant);
}

void analyzeDeclare(Context& context, const Declare& statement) {
    for (const ConstantDeclaration* directive : statement.directives) {
        const std::string name = lowerCase(directive->name);
        const auto* value = directive->value->tryAs<Literal>();
        if (value == nullptr && name == "encoding") {
            context.error(*directive, "Encoding must be a literal");
        } else if (value == nullptr) {
            context.error(*directive, "declare({}) value must be a literal", directive->name);
        } else if (name == "strict_types") {
            analyzeStrictTypes(context, statement, *value);
        } else if (name == "encoding") {
            analyzeEncoding(context, statement);
        } else if (name != "ticks") {
            context.warn(PhpLevel::CompileWarning, *directive, "Unsupported declare '{}'",
                         directive->name);
        }
    }
}

} // namespace howdah::sema
