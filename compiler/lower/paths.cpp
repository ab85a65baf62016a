// Splits a path into its root and steps, and evaluates their operands.
#include "compiler/lower/paths.h"

#include <algorithm>
#include <array>

namespace howdah::lower {

namespace {

constexpr std::array<std::string_view, 8> superglobals{"_GET", "_POST",    "_COOKIE", "_SERVER",
                                                       "_ENV", "_REQUEST", "_FILES",  "_SESSION"};

bool isSuperglobal(const std::string& name) {
    return std::ranges::find(superglobals, name) != superglobals.end();
}

/// Whether a `?->` can skip the expression.
bool isShortCircuited(const syntax::Expression& expression) {
    if (const auto* index = expression.tryAs<syntax::Index>()) {
        return isShortCircuited(*index->base);
    }
    if (const auto* property = expression.tryAs<syntax::Property>()) {
        return property->nullsafe || isShortCircuited(*property->object);
    }
    if (const auto* call = expression.tryAs<syntax::MethodCall>()) {
        return call->nullsafe || isShortCircuited(*call->object);
    }
    if (const auto* property = expression.tryAs<syntax::StaticProperty>()) {
        return isShortCircuited(*property->className);
    }
    const auto* call = expression.tryAs<syntax::StaticCall>();
    return call && isShortCircuited(*call->className);
}

Path prepareVariable(FunctionLowering& lowering, const syntax::Variable& variable) {
    if (variable.dynamicName) {
        lowering.exposeScope();
        return {.node = &variable,
                .root = Path::Root::Named,
                .name = lowerOperand(lowering, *variable.dynamicName)};
    }
    if (variable.name == "this") {
        return {.node = &variable, .root = Path::Root::This};
    }
    if (variable.name == "GLOBALS") {
        return {.node = &variable, .value = lowering.emit(At(variable), Op::GlobalsCopy)};
    }
    if (isSuperglobal(variable.name)) {
        return {.node = &variable,
                .root = Path::Root::Global,
                .name = {lowering.string(variable.name)}};
    }
    return {.node = &variable,
            .root = Path::Root::Variable,
            .variable = lowering.variable(variable.name)};
}

Path prepareIndex(FunctionLowering& lowering, const syntax::Index& index, Chain& chain, Use use) {
    if (index.index && syntax::isVariableNamed(*index.base, "GLOBALS")) {
        return {.node = &index,
                .root = Path::Root::Global,
                .name = lowerOperand(lowering, *index.index)};
    }
    Path path = preparePath(lowering, *index.base, chain, use);
    path.steps.push_back({&index, index.index ? lowerOperand(lowering, *index.index) : Operand{}});
    return path;
}

Path prepareProperty(FunctionLowering& lowering, const syntax::Property& property, Chain& chain,
                     Use use) {
    Path path = preparePath(lowering, *property.object, chain, use);
    if (property.nullsafe) {
        const ValueId object = readPath(lowering, path, path.steps.size(), use == Use::Quiet);
        chain.skipIfNull(lowering, property, object);
        path = {.node = property.object, .value = object};
    }
    path.steps.push_back({&property, lowerOperand(lowering, *property.name)});
    return path;
}

Path prepareStaticProperty(FunctionLowering& lowering, const syntax::StaticProperty& property,
                           Chain& chain) {
    Path path{.node = &property, .root = Path::Root::StaticProperty};
    if (!property.className->is<syntax::Name>()) {
        path.value = lowerClass(lowering, *property.className, chain);
    }
    path.name = lowerOperand(lowering, *property.name);
    return path;
}

} // namespace

bool isPath(const syntax::Expression& expression) {
    return expression.is<syntax::Variable>() || expression.is<syntax::Index>() ||
           expression.is<syntax::Property>() || expression.is<syntax::StaticProperty>();
}

bool isWritablePath(const syntax::Expression& expression) {
    return isPath(expression) && !isShortCircuited(expression) &&
           !syntax::isVariableNamed(expression, "GLOBALS");
}

const syntax::Variable* asSlotVariable(const syntax::Expression& expression) {
    const auto* variable = expression.tryAs<syntax::Variable>();
    const bool hasSlot = variable && !variable->dynamicName && variable->name != "this" &&
                         variable->name != "GLOBALS" && !isSuperglobal(variable->name);
    return hasSlot ? variable : nullptr;
}

Path preparePath(FunctionLowering& lowering, const syntax::Expression& expression, Chain& chain,
                 Use use) {
    switch (expression.kind) {
    case syntax::NodeKind::Variable:
        return prepareVariable(lowering, expression.as<syntax::Variable>());
    case syntax::NodeKind::Index:
        return prepareIndex(lowering, expression.as<syntax::Index>(), chain, use);
    case syntax::NodeKind::Property:
        return prepareProperty(lowering, expression.as<syntax::Property>(), chain, use);
    case syntax::NodeKind::StaticProperty:
        return prepareStaticProperty(lowering, expression.as<syntax::StaticProperty>(), chain);
    default:
        return {.node = &expression,
                .value = lowerLink(lowering, expression, chain,
                                   use == Use::Reference ? use : Use::Value)};
    }
}

Path prepareTarget(FunctionLowering& lowering, const syntax::Expression& expression) {
    Chain unused; // Sema refuses `?->` in a target.
    return preparePath(lowering, expression, unused, Use::Reference);
}

ValueId lowerThis(FunctionLowering& lowering, At at, bool quiet) {
    lowering.declaration().modifiers |= abi::modifier::usesThis;
    const bool isCertain = lowering.declaration().kind == abi::FunctionDeclaration::Kind::Method &&
                           (lowering.declaration().modifiers & abi::modifier::isStatic) == 0;
    if (isCertain) {
        return lowering.emit(at, Op::ThisQuiet, {}, {.type = ir::types::object});
    }
    return lowering.emit(at, quiet ? Op::ThisQuiet : Op::This);
}

ValueId rootName(FunctionLowering& lowering, const Path& path) {
    return lowering.toString(*path.node, read(lowering, *path.node, path.name));
}

ValueId rootClass(FunctionLowering& lowering, const Path& path) {
    if (path.value) {
        return path.value;
    }
    return lowerClass(lowering, *path.node->as<syntax::StaticProperty>().className);
}

ValueId stepKey(FunctionLowering& lowering, const Path::Step& step) {
    const ValueId key = read(lowering, *step.node, step.key);
    return step.isProperty() ? lowering.toString(*step.node, key) : key;
}

} // namespace howdah::lower
