// The module under construction: gives functions and classes their indexes and declarations.
#pragma once

#include "compiler/ir/module.h"
#include "compiler/lower/program_facts.h"
#include "compiler/lower/reflected_details.h"
#include "compiler/syntax/ast.h"

#include <deque>
#include <functional>
#include <unordered_map>

namespace howdah::lower {

/// Where a declaration's text stands.
struct Surroundings {
    bool strictTypes = false;
    int32_t owner = -1; ///< The enclosing class.
};

class ProgramLowering {
public:
    ProgramLowering(std::span<const syntax::File* const> files, const syntax::SourceSet& sources);

    ir::Module module;
    const ProgramFacts facts;

    /// Adds a function that has no code yet.
    uint32_t addFunction(abi::FunctionDeclaration declaration, const std::string& symbol,
                         syntax::Span span, Surroundings surroundings);

    /// These declare on first use and queue the bodies. A hook needs its property's name.
    uint32_t functionIndex(const syntax::Function& function, Surroundings surroundings,
                           const std::string& property = {});
    uint32_t classIndex(const syntax::Class& declaration, Surroundings surroundings);

    /// A literal, or a queued function that computes the value.
    abi::Constant constantExpression(const syntax::Expression& expression,
                                     const std::string& symbol, Surroundings surroundings);
    std::vector<abi::Attribute> attributes(const syntax::Declaration& declaration,
                                           Surroundings surroundings);

    /// Lowers the queued bodies, and those that they queue.
    void lowerQueued();

private:
    const ReflectedDetails details;
    std::unordered_map<const syntax::Node*, uint32_t> indexes;
    std::unordered_map<std::string, uint32_t> symbolUses;
    std::deque<std::function<void()>> queue;
};

/// A class's name without the suffix that makes an anonymous one unique.
std::string displayName(const std::string& className);

uint32_t describeModifiers(const syntax::Modifiers& modifiers);
abi::TypeDeclaration describeType(const syntax::Type* type);
abi::FunctionDeclaration describeFunction(ProgramLowering& program,
                                          const syntax::Function& function,
                                          Surroundings surroundings);
abi::ClassDeclaration describeClass(ProgramLowering& program, const syntax::Class& declaration,
                                    Surroundings surroundings);

} // namespace howdah::lower
