// Describes a class for the runtime, which links it.
#include "compiler/lower/program_lowering.h"

namespace howdah::lower {

namespace {

std::vector<std::string> resolvedNames(const std::vector<syntax::Name*>& names) {
    std::vector<std::string> resolved;
    resolved.reserve(names.size());
    for (const syntax::Name* name : names) {
        resolved.push_back(name->resolved);
    }
    return resolved;
}

class ClassDescriber {
public:
    ClassDescriber(ProgramLowering& program, abi::ClassDeclaration& described,
                   Surroundings surroundings)
        : program(program), described(described), surroundings(surroundings) {}

    void add(const syntax::Declaration& member) {
        if (const auto* method = member.tryAs<syntax::Function>()) {
            described.methods.push_back(program.functionIndex(*method, surroundings));
        } else if (const auto* property = member.tryAs<syntax::PropertyDeclaration>()) {
            addProperty(*property);
        } else if (const auto* constant = member.tryAs<syntax::ConstantDeclaration>()) {
            addConstant(member, constant->value).type = describeType(constant->type);
        } else if (const auto* enumCase = member.tryAs<syntax::EnumCase>()) {
            addConstant(member, enumCase->value).isCase = true;
        } else {
            addTraits(member.as<syntax::TraitUse>());
        }
    }

private:
    abi::Constant valueOf(const syntax::Expression* expression, const std::string& member) {
        if (!expression) {
            return {};
        }
        return program.constantExpression(*expression, displayName(described.name) + "::" + member,
                                          surroundings);
    }

    abi::ConstantDeclaration& addConstant(const syntax::Declaration& constant,
                                          const syntax::Expression* value) {
        described.constants.push_back({.name = constant.name,
                                       .modifiers = describeModifiers(constant.modifiers),
                                       .value = valueOf(value, constant.name),
                                       .attributes = program.attributes(constant, surroundings),
                                       .line = constant.line});
        return described.constants.back();
    }

    void addProperty(const syntax::PropertyDeclaration& property) {
        abi::PropertyDeclaration added{
            .name = property.name,
            .modifiers = describeModifiers(property.modifiers) |
                         (property.isVirtual ? abi::modifier::isVirtual : 0) |
                         (property.promotedFrom ? abi::modifier::isPromoted : 0),
            .type = describeType(property.type),
            .defaultValue = valueOf(property.defaultValue, "$" + property.name),
            .attributes = program.attributes(property, surroundings),
            .line = property.line,
        };
        for (const syntax::Function* hook : property.hooks) {
            uint32_t& index = lowerCase(hook->name) == "get" ? added.getHook : added.setHook;
            index = program.functionIndex(*hook, surroundings, property.name);
        }
        described.properties.push_back(std::move(added));
    }

    void addTraits(const syntax::TraitUse& use) {
        for (const syntax::Name* trait : use.traits) {
            described.traits.push_back(trait->resolved);
        }
        for (const syntax::TraitAdaptation* rule : use.adaptations) {
            described.traitRules.push_back(
                {.trait = rule->trait ? rule->trait->resolved : "",
                 .method = rule->method,
                 .excluded = resolvedNames(rule->insteadOf),
                 .alias = rule->alias,
                 .modifiers = describeModifiers(rule->modifiers),
                 .setsVisibility = rule->modifiers.visibility != syntax::Visibility::None});
        }
    }

    ProgramLowering& program;
    abi::ClassDeclaration& described;
    Surroundings surroundings;
};

abi::ClassDeclaration::Kind describeClassKind(syntax::ClassKind kind) {
    switch (kind) {
    case syntax::ClassKind::Interface:
        return abi::ClassDeclaration::Kind::Interface;
    case syntax::ClassKind::Trait:
        return abi::ClassDeclaration::Kind::Trait;
    case syntax::ClassKind::Enum:
        return abi::ClassDeclaration::Kind::Enum;
    default:
        return abi::ClassDeclaration::Kind::Class;
    }
}

} // namespace

abi::ClassDeclaration describeClass(ProgramLowering& program, const syntax::Class& declaration,
                                    Surroundings surroundings) {
    abi::ClassDeclaration described{
        .kind = describeClassKind(declaration.classKind),
        .name = declaration.name,
        .modifiers = describeModifiers(declaration.modifiers) |
                     (declaration.isAnonymous ? abi::modifier::isAnonymous : 0),
        .parent = declaration.parent ? declaration.parent->resolved : "",
        .interfaces = resolvedNames(declaration.interfaces),
        .backingType = describeType(declaration.backingType),
        .attributes = program.attributes(declaration, surroundings),
        .file = declaration.span.file,
        .line = declaration.line,
    };
    ClassDescriber describer(program, described, surroundings);
    for (const syntax::Declaration* member : declaration.members) {
        describer.add(*member);
    }
    return described;
}

} // namespace howdah::lower
