// Hands out function and class indexes, and keeps the queue of bodies to lower.
#include "compiler/lower/program_lowering.h"

#include "compiler/lower/constructs.h"
#include "compiler/lower/literals.h"

#include <algorithm>
#include <array>
#include <fmt/core.h>

namespace howdah::lower {

namespace {

constexpr std::array<std::string_view, 8> effectiveAttributes{"AllowDynamicProperties",
                                                              "Attribute",
                                                              "DelayedTargetValidation",
                                                              "Deprecated",
                                                              "NoDiscard",
                                                              "Override",
                                                              "ReturnTypeWillChange",
                                                              "SensitiveParameter"};

} // namespace

std::string displayName(const std::string& className) {
    return className.substr(0, className.find('\0'));
}

ProgramLowering::ProgramLowering(std::span<const syntax::File* const> files,
                                 const syntax::SourceSet& sources)
    : facts(files), details(files, sources) {
    module.hasDestructors = facts.hasDestructors();
}

uint32_t ProgramLowering::addFunction(abi::FunctionDeclaration declaration,
                                      const std::string& symbol, syntax::Span span,
                                      Surroundings surroundings) {
    declaration.file = span.file;
    if (surroundings.strictTypes) {
        declaration.modifiers |= abi::modifier::strictTypes;
    }
    module.program.functions.push_back(std::move(declaration));
    const uint32_t uses = ++symbolUses[symbol];
    module.functions.push_back({.symbol = uses == 1 ? symbol : fmt::format("{}.{}", symbol, uses),
                                .span = span,
                                .owner = surroundings.owner});
    return static_cast<uint32_t>(module.functions.size() - 1);
}

uint32_t ProgramLowering::functionIndex(const syntax::Function& function, Surroundings surroundings,
                                        const std::string& property) {
    if (const auto known = indexes.find(&function); known != indexes.end()) {
        return known->second;
    }
    abi::FunctionDeclaration declaration = describeFunction(*this, function, surroundings);
    if (!property.empty()) {
        declaration.name = fmt::format("${}::{}", property, lowerCase(function.name));
    }
    std::string symbol = declaration.name;
    if (declaration.kind == abi::FunctionDeclaration::Kind::Closure) {
        symbol = fmt::format("closure.line{}", declaration.line);
    } else if (declaration.kind == abi::FunctionDeclaration::Kind::Method) {
        symbol = displayName(module.program.classes[surroundings.owner].name) + "::" + symbol;
    }
    const uint32_t index = addFunction(std::move(declaration), symbol, function.span, surroundings);
    indexes.emplace(&function, index);
    if (function.body) {
        queue.emplace_back(
            [=, this, &function] { lowerFunction(*this, function, index, surroundings); });
    }
    return index;
}

uint32_t ProgramLowering::classIndex(const syntax::Class& declaration, Surroundings surroundings) {
    std::vector<abi::ClassDeclaration>& classes = module.program.classes;
    const auto [entry, isNew] = indexes.try_emplace(&declaration, classes.size());
    const uint32_t index = entry->second;
    if (isNew) {
        classes.push_back({.name = declaration.name});
        surroundings.owner = static_cast<int32_t>(index);
        classes[index] = describeClass(*this, declaration, surroundings);
    }
    return index;
}

abi::Constant ProgramLowering::constantExpression(const syntax::Expression& expression,
                                                  const std::string& symbol,
                                                  Surroundings surroundings) {
    if (std::optional<abi::Constant> literal = foldLiteral(expression)) {
        return std::move(*literal);
    }
    const uint32_t index = addFunction({.kind = abi::FunctionDeclaration::Kind::Initializer,
                                        .name = "[constant expression]",
                                        .line = expression.line},
                                       symbol + ".initializer", expression.span, surroundings);
    queue.emplace_back(
        [=, this, &expression] { lowerInitializer(*this, expression, index, surroundings); });
    return {.kind = abi::Constant::Kind::Computed, .integer = index};
}

std::vector<abi::Attribute> ProgramLowering::attributes(const syntax::Declaration& declaration,
                                                        Surroundings surroundings) {
    std::vector<abi::Attribute> described;
    for (const syntax::Attribute* attribute : declaration.attributes) {
        const auto* known =
            std::ranges::find(effectiveAttributes, lowerCase(attribute->name->resolved),
                              [](std::string_view name) { return lowerCase(name); });
        if (known == effectiveAttributes.end()) {
            continue;
        }
        abi::Attribute& added = described.emplace_back(abi::Attribute{.name = std::string(*known)});
        for (const syntax::Argument* argument : attribute->arguments.items) {
            added.arguments.push_back(
                {argument->name, constantExpression(*argument->value, added.name, surroundings)});
        }
    }
    const auto lowerConstant = [&](const syntax::Expression& expression) {
        return constantExpression(expression, "reflected", surroundings);
    };
    details.describe(declaration, lowerConstant, described);
    return described;
}

void ProgramLowering::lowerQueued() {
    while (!queue.empty()) {
        const std::function<void()> job = std::move(queue.front());
        queue.pop_front();
        job();
    }
}

} // namespace howdah::lower
