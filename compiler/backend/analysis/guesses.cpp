// Spreads guesses through values, variables, members and calls until they settle.
#include "compiler/backend/analysis/guesses.h"

#include <llvm/ADT/STLExtras.h>
#include <utility>

namespace howdah::backend {
namespace {

namespace types = ir::types;

Guess guessDeclared(const abi::Constant& constant) {
    return constant.kind == abi::Constant::Kind::Computed ? Guess::of(types::mixed)
                                                          : Guess::of(constant);
}

} // namespace

Guesses::Guesses(const ir::Module& module, const std::deque<FunctionFacts>& facts)
    : module(module), facts(facts), functions(module.functions.size()) {
    for (uint32_t index = 0; index < functions.size(); ++index) {
        seedFunction(index);
    }
    seedMembers();
    propagate();
    seedUnknownCallers();
    // A guess need not be complete, so a long chain of calls is not followed to its end.
    constexpr int mostRounds = 16;
    for (int round = 0; round < mostRounds && std::exchange(hasChanged, false); ++round) {
        propagate();
    }
}

void Guesses::seedFunction(uint32_t index) {
    const ir::Function& function = module.functions[index];
    const abi::FunctionDeclaration& declaration = module.program.functions[index];
    FunctionGuesses& guesses = functions[index];
    guesses.values.resize(function.values.size());
    guesses.variables.resize(function.variables.size());
    guesses.statics.resize(declaration.statics.size());
    guesses.parameters.resize(declaration.parameters.size());
    for (ir::ValueId value{0}; value.index < function.values.size(); ++value.index) {
        if (const abi::Constant* literal = function.literalOf(value)) {
            guesses.values[value.index] = Guess::of(*literal);
        }
    }
    for (ir::VariableId variable{0}; variable.index < function.variables.size(); ++variable.index) {
        if (const auto position = static_cast<size_t>(function[variable].parameter);
            position < guesses.parameters.size()) {
            guesses.parameters[position] = variable;
        }
    }
}

void Guesses::seedMembers() {
    for (const abi::ClassDeclaration& declaration : module.program.classes) {
        for (const abi::PropertyDeclaration& property : declaration.properties) {
            Guess& guess = members[property.name];
            guess.add(guessDeclared(property.defaultValue));
            guess.add({{property.type.isDeclared() ? possibleTags(property.type) : types::none}});
            memberBounds[property.name] = memberBounds[property.name] | possibleTags(property.type);
        }
        for (const abi::ConstantDeclaration& constant : declaration.constants) {
            members[constant.name].add(constant.isCase ? Guess::of(types::object)
                                                       : guessDeclared(constant.value));
            memberBounds[constant.name] = types::mixed;
        }
    }
}

void Guesses::seedUnknownCallers() {
    for (uint32_t index = 0; index < functions.size(); ++index) {
        FunctionGuesses& guesses = functions[index];
        for (size_t position = 0; position < guesses.parameters.size(); ++position) {
            const abi::TypeDeclaration& type =
                module.program.functions[index].parameters[position].type;
            if (!guesses.parameters[position]) {
                continue;
            }
            Guess& guess = guesses.variables[guesses.parameters[position].index];
            if (!guesses.hasKnownCallers) {
                add(guess, Guess::of(possibleTags(type)));
            } else if (possibleTags(type) != types::mixed) {
                add(guess, {{possibleTags(type)}});
            }
        }
    }
}

void Guesses::propagate() {
    for (uint32_t index = 0; index < functions.size(); ++index) {
        const ir::Function& function = module.functions[index];
        FunctionGuesses& guesses = functions[index];
        for (const ir::Block& block : function.blocks) {
            for (const ir::Instruction& instruction : block.instructions) {
                Guess result = visit({facts[index], guesses, instruction});
                if (instruction.result) {
                    const ir::Type type = function.typeOf(instruction.result);
                    result.restrictTo(
                        (type.mayBe(types::reference | types::place) ? types::mixed : type));
                    add(guesses.values[instruction.result.index], result);
                }
                for (const ir::Edge& edge : instruction.targets) {
                    for (const auto [parameter, argument] :
                         llvm::zip(function[edge.block].parameters, edge.arguments)) {
                        add(guesses.values[parameter.index], guesses.values[argument.index]);
                    }
                }
            }
        }
    }
}

Guess Guesses::add(Guess& target, const Guess& more) {
    hasChanged |= target.add(more);
    return target;
}

} // namespace howdah::backend
