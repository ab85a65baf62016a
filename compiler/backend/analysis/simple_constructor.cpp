// Follows the one path that a constructor takes when its checks pass.
#include "compiler/backend/analysis/simple_constructor.h"

#include "compiler/backend/analysis/classes.h"

#include <llvm/ADT/STLExtras.h>
#include <map>
#include <set>

namespace howdah::backend {
namespace {

using ir::Op;
using Source = SimpleConstructor::Source;

class ConstructorWalk {
public:
    ConstructorWalk(const ir::Function& function, const abi::FunctionDeclaration& declaration,
                    size_t argumentCount)
        : function(function), declaration(declaration) {
        for (ir::VariableId id{0}; id.index < function.variables.size(); ++id.index) {
            if (const auto position = static_cast<size_t>(function[id].parameter);
                position < argumentCount) {
                variables[id] = {.argument = position};
            }
        }
    }

    std::optional<SimpleConstructor> run() {
        ir::BlockId block{0};
        for (size_t visited = 0; block && visited < function.blocks.size(); ++visited) {
            const std::vector<ir::Instruction>& instructions = function[block].instructions;
            if (!llvm::all_of(llvm::drop_end(instructions),
                              [this](const ir::Instruction& next) { return follow(next); })) {
                break;
            }
            if (instructions.back().op == Op::Return) {
                return function.resultType == ir::types::null ? std::optional(found) : std::nullopt;
            }
            block = successor(instructions.back());
        }
        return std::nullopt;
    }

private:
    ir::BlockId successor(const ir::Instruction& terminator) const {
        if (terminator.op == Op::Jump) {
            return terminator.targets[0].block;
        }
        const auto known = terminator.op == Op::Branch ? conditions.find(terminator.operands[0])
                                                       : conditions.end();
        return known == conditions.end() ? ir::BlockId()
                                         : terminator.targets[known->second ? 0 : 1].block;
    }

    std::optional<Source> sourceOf(ir::ValueId value) const {
        if (const abi::Constant* literal = function.literalOf(value)) {
            return Source{.literal = literal};
        }
        const auto known = values.find(value);
        return known == values.end() ? std::nullopt : std::optional(known->second);
    }

    bool follow(const ir::Instruction& instruction) {
        switch (instruction.op) {
        case Op::Release:
        case Op::Poll:
            return true;
        case Op::This:
        case Op::ThisQuiet:
            selves.insert(instruction.result);
            return true;
        case Op::Retain:
        case Op::Refine:
            return copy(instruction.operands[0], instruction.result);
        case Op::PropertySet:
            return store(instruction);
        default:
            return instruction.variable && function[instruction.variable].isPrivate &&
                   followVariable(instruction);
        }
    }

    bool followVariable(const ir::Instruction& instruction) {
        const auto held = variables.find(instruction.variable);
        const bool isDefined = held != variables.end();
        switch (instruction.op) {
        case Op::ParameterMissing:
            conditions[instruction.result] = !isDefined;
            return true;
        case Op::ParameterCheck:
            return isDefined && passesAsItIs(held->second, instruction.variable);
        case Op::Peek:
        case Op::Take:
            if (isDefined) {
                values[instruction.result] = held->second;
            }
            if (isDefined && instruction.op == Op::Take) {
                variables.erase(held);
            }
            return true;
        case Op::Bind: {
            const abi::Constant* literal = function.literalOf(instruction.operands[0]);
            variables[instruction.variable] = {.literal = literal};
            return literal != nullptr && !isDefined;
        }
        default:
            return false;
        }
    }

    /// The caller checks the arguments itself.
    bool passesAsItIs(const Source& source, ir::VariableId parameter) const {
        return source.literal == nullptr ||
               ir::typeOf(*source.literal)
                   .isWithin(
                       acceptedTags(declaration.parameters[function[parameter].parameter].type));
    }

    bool copy(ir::ValueId from, ir::ValueId to) {
        const std::optional<Source> source = sourceOf(from);
        if (source) {
            values[to] = *source;
        }
        return source.has_value();
    }

    bool store(const ir::Instruction& instruction) {
        const abi::Constant* name = function.literalOf(instruction.operands[1]);
        const std::optional<Source> source = sourceOf(instruction.operands[2]);
        if (name == nullptr || !source || !selves.contains(instruction.operands[0])) {
            return false;
        }
        const auto overlaps = [&](const SimpleConstructor::Store& earlier) {
            const bool areArguments =
                earlier.source.literal == nullptr && source->literal == nullptr;
            return *earlier.property == name->text ||
                   (areArguments && earlier.source.argument == source->argument);
        };
        const bool isFirst = llvm::none_of(found.stores, overlaps);
        found.stores.push_back({&name->text, *source});
        return isFirst;
    }

    const ir::Function& function;
    const abi::FunctionDeclaration& declaration;
    std::map<ir::VariableId, Source> variables;
    std::map<ir::ValueId, Source> values;
    std::map<ir::ValueId, bool> conditions;
    std::set<ir::ValueId> selves;
    SimpleConstructor found;
};

} // namespace

std::optional<SimpleConstructor> followConstructor(const ir::Function& constructor,
                                                   const abi::FunctionDeclaration& declaration,
                                                   size_t argumentCount) {
    const auto isSpecial = [](const abi::ParameterDeclaration& parameter) {
        return parameter.byReference || parameter.isVariadic;
    };
    if (constructor.blocks.empty() || argumentCount > declaration.parameters.size() ||
        !declaration.attributes.empty() || llvm::any_of(declaration.parameters, isSpecial)) {
        return std::nullopt;
    }
    return ConstructorWalk(constructor, declaration, argumentCount).run();
}

} // namespace howdah::backend
