// Reads names out of strings.
#include "compiler/backend/plan/mentions.h"

#include "compiler/syntax/characters.h"

#include <algorithm>

namespace howdah::backend {

std::string lastIdentifier(std::string_view text) {
    const auto start = std::find_if_not(text.rbegin(), text.rend(), syntax::continuesLabel).base();
    return syntax::lowerCase(std::string_view(start, text.end()));
}

void forEachMention(const abi::Constant& literal, const NameVisitor& visit) {
    if (literal.kind == abi::Constant::Kind::String) {
        visit(lastIdentifier(literal.text));
    }
    for (const abi::Constant& element : literal.elements) {
        forEachMention(element, visit);
    }
}

void forEachMention(const abi::ProgramDeclaration& program, const NameVisitor& visit) {
    for (const abi::FunctionDeclaration& function : program.functions) {
        for (const abi::ParameterDeclaration& parameter : function.parameters) {
            forEachMention(parameter.defaultValue, visit);
        }
    }
    for (const abi::ClassDeclaration& declaration : program.classes) {
        for (const abi::ConstantDeclaration& constant : declaration.constants) {
            forEachMention(constant.value, visit);
        }
        for (const abi::PropertyDeclaration& property : declaration.properties) {
            forEachMention(property.defaultValue, visit);
        }
        for (const abi::TraitRule& rule : declaration.traitRules) {
            visit(lastIdentifier(rule.method));
        }
    }
}

} // namespace howdah::backend
