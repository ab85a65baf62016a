// Prints the functions and classes inside an assertion.
#include "compiler/syntax/ast.h"
#include "compiler/syntax/exporter.h"

#include <cstddef>
#include <fmt/core.h>
#include <string>
#include <vector>

namespace howdah::syntax {
namespace {

bool followsComma(const Declaration& member) {
    return (member.is<PropertyDeclaration>() && member.as<PropertyDeclaration>().continuesGroup) ||
           (member.is<ConstantDeclaration>() && member.as<ConstantDeclaration>().continuesGroup);
}

} // namespace

void Exporter::attributes(const std::vector<Attribute*>& list, bool onOwnLines) {
    for (size_t index = 0; index < list.size(); ++index) {
        const Attribute& attribute = *list[index];
        prefix(attribute.startsGroup ? "#[" : ", ", *attribute.name, 0);
        if (attribute.span.end != attribute.name->span.end) {
            arguments(attribute.arguments);
        }
        if (index + 1 < list.size() && !list[index + 1]->startsGroup) {
            continue;
        }
        text += onOwnLines ? "]\n" : "] ";
        if (onOwnLines) {
            startLine();
        }
    }
}

void Exporter::modifiers(const Modifiers& written, bool impliesPublic) {
    if (written.visibility != Visibility::None) {
        text += fmt::format("{} ", spelling(written.visibility));
    } else if (impliesPublic) {
        text += "public ";
    }
    if (written.setVisibility != Visibility::None) {
        text += fmt::format("{}(set) ", spelling(written.setVisibility));
    }
    text += written.isStatic ? "static " : "";
    text += written.isAbstract ? "abstract " : "";
    text += written.isFinal ? "final " : "";
    text += written.isReadonly ? "readonly " : "";
}

void Exporter::type(const Type& node) {
    if (node.form == TypeForm::Named) {
        leaf(*node.name);
        return;
    }
    text += node.form == TypeForm::Nullable ? "?" : "";
    separated(node.members, node.form == TypeForm::Union ? "|" : "&",
              [this](const Type* inner) { type(*inner); });
}

void Exporter::typePrefix(const Type* node) {
    if (node != nullptr) {
        type(*node);
        text += ' ';
    }
}

void Exporter::initializer(const Expression* value) {
    if (value != nullptr) {
        prefix(" = ", *value, 0);
    }
}

void Exporter::parameters(const Function& node) {
    text += '(';
    separated(node.parameters, ", ", [this](const Parameter* parameter) {
        attributes(parameter->attributes, false);
        const Modifiers& written = parameter->modifiers;
        modifiers({.visibility = written.visibility, .setVisibility = written.setVisibility},
                  false);
        typePrefix(parameter->type);
        text += parameter->byReference ? "&" : "";
        text += (parameter->variadic ? "...$" : "$") + parameter->name;
        initializer(parameter->defaultValue);
        if (parameter->hasHookList) {
            hooks(parameter->hooks);
        }
    });
    text += ')';
}

void Exporter::hooks(const std::vector<Function*>& list) {
    text += " {\n";
    ++depth;
    for (const Function* hook : list) {
        startLine();
        text += hook->modifiers.isFinal ? "final " : "";
        text += hook->name;
        if (hook->hasShortBody) {
            prefix(" => ", *hook->body->statements.front()->as<Return>().value, 0);
        } else if (hook->body != nullptr) {
            body(*hook->body);
        }
        text += hook->hasShortBody || hook->body == nullptr ? ";\n" : "\n";
    }
    --depth;
    startLine();
    text += '}';
}

void Exporter::function(const Function& node) {
    const bool isArrow = node.functionKind == FunctionKind::Arrow;
    const bool isNamed = !isArrow && node.functionKind != FunctionKind::Closure;
    attributes(node.attributes, isNamed);
    modifiers(node.modifiers, node.functionKind == FunctionKind::Method);
    text += fmt::format("{}{}{}{}", isArrow ? "fn" : "function", isArrow ? "" : " ",
                        node.returnsReference ? "&" : "", node.name);
    parameters(node);
    if (!node.captures.empty()) {
        text += " use(";
        separated(node.captures, ", ", [this](const Capture* capture) {
            text += (capture->byReference ? "&$" : "$") + capture->name;
        });
        text += ')';
    }
    if (node.returnType != nullptr) {
        text += ": ";
        type(*node.returnType);
    }
    if (isArrow) {
        prefix(" => ", *node.body->statements.front()->as<Return>().value, 0);
    } else if (node.body != nullptr) {
        body(*node.body);
    } else {
        text += ';';
    }
    text += isNamed ? "\n" : "";
}

void Exporter::classDeclaration(const Class& node) {
    attributes(node.attributes, true);
    modifiers(node.modifiers, false);
    text += fmt::format("{} {}", spelling(node.classKind), node.name);
    if (node.backingType != nullptr) {
        text += ": ";
        type(*node.backingType);
    }
    classBody(node);
    text += '\n';
}

void Exporter::classBody(const Class& node) {
    if (node.parent != nullptr) {
        prefix(" extends ", *node.parent, 0);
    }
    if (!node.interfaces.empty()) {
        text += " implements ";
        expressions(node.interfaces);
    }
    text += " {\n";
    ++depth;
    for (size_t index = 0; index < node.members.size(); ++index) {
        member(*node.members[index],
               index + 1 == node.members.size() || !followsComma(*node.members[index + 1]));
    }
    --depth;
    startLine();
    text += '}';
}

// What precedes the name of a property, a constant or a case.
void Exporter::memberStart(const Declaration& node) {
    if (followsComma(node)) {
        text += ", ";
        return;
    }
    startLine();
    attributes(node.attributes, true);
    if (const auto* constant = node.tryAs<ConstantDeclaration>()) {
        modifiers({.visibility = node.modifiers.visibility}, true);
        text += "const ";
        typePrefix(constant->type);
    } else if (const auto* property = node.tryAs<PropertyDeclaration>()) {
        modifiers(node.modifiers, false);
        typePrefix(property->type);
    } else {
        text += "case ";
    }
}

void Exporter::member(const Declaration& node, bool endsGroup) {
    if (node.is<Function>() || node.is<TraitUse>()) {
        startLine();
        if (node.is<Function>()) {
            function(node.as<Function>());
        } else {
            traitUse(node.as<TraitUse>());
        }
        text += '\n';
        return;
    }
    memberStart(node);
    const auto* property = node.tryAs<PropertyDeclaration>();
    if (property == nullptr) {
        text += node.name;
        initializer(node.is<EnumCase>() ? node.as<EnumCase>().value
                                        : node.as<ConstantDeclaration>().value);
    } else {
        text += '$' + node.name;
        initializer(property->defaultValue);
    }
    if (property != nullptr && property->hasHookList) {
        hooks(property->hooks);
        text += '\n';
    } else if (endsGroup) {
        text += ";\n";
    }
}

void Exporter::traitUse(const TraitUse& node) {
    text += "use ";
    expressions(node.traits);
    if (node.adaptations.empty()) {
        text += ';';
        return;
    }
    text += " {\n";
    ++depth;
    for (const TraitAdaptation* adaptation : node.adaptations) {
        startLine();
        text += adaptation->trait == nullptr ? "" : adaptation->trait->text + "::";
        text += adaptation->method + (adaptation->insteadOf.empty() ? " as " : " insteadof ");
        expressions(adaptation->insteadOf);
        modifiers(adaptation->modifiers, false);
        text += adaptation->alias + ";\n";
    }
    --depth;
    startLine();
    text += '}';
}

} // namespace howdah::syntax
