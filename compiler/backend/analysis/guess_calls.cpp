// Carries guesses into and out of calls.
#include "compiler/backend/analysis/guesses.h"
#include "runtime/abi/builtins.h"

#include <llvm/ADT/STLExtras.h>

namespace howdah::backend {
namespace {

namespace types = ir::types;
using ir::Op;

bool isAmong(std::string_view name, std::initializer_list<std::string_view> names) {
    return llvm::is_contained(names, name);
}

} // namespace

void Guesses::returnThroughReference(const Site& site, size_t operand, const Guess& guess) {
    const ir::Instruction* origin = site.facts.originOf(site.instruction.operands[operand]);
    if (origin != nullptr && origin->op == Op::MakeReference) {
        add(site.guesses.variables[origin->variable.index], guess);
    }
}

void Guesses::passArguments(const Site& site, uint32_t target, size_t first) {
    FunctionGuesses& callee = functions[target];
    callee.hasKnownCallers = true;
    for (size_t position = 0;
         position < callee.parameters.size() && first + position < site.instruction.operands.size();
         ++position) {
        if (const ir::VariableId parameter = callee.parameters[position]) {
            Guess argument = site.operand(first + position);
            argument.restrictTo(
                possibleTags(module.program.functions[target].parameters[position].type));
            returnThroughReference(site, first + position,
                                   add(callee.variables[parameter.index], argument));
        }
    }
}

Guess Guesses::visitCall(const Site& site) {
    const ir::Instruction& instruction = site.instruction;
    if (instruction.op == Op::GeneratorNew) {
        FunctionGuesses& body = functions[instruction.function];
        body.hasKnownCallers = true;
        for (const auto [inner, outer] : llvm::zip(body.parameters, site.guesses.parameters)) {
            if (inner && outer) {
                add(body.variables[inner.index], site.guesses.variables[outer.index]);
            }
        }
        for (const auto [inner, outer] : llvm::zip(body.statics, site.guesses.statics)) {
            add(inner, outer);
        }
        return Guess::of(types::object);
    }

    const ir::Instruction* lookup =
        instruction.op == Op::Call ? site.facts.originOf(instruction.operands[0]) : nullptr;
    const uint32_t likely =
        lookup != nullptr ? site.facts.likelyTarget(*lookup) : instruction.function;
    const size_t first = ir::info(instruction.op).fixedOperandCount();
    if (likely != abi::noFunction) {
        passArguments(site, likely, first);
        return functions[likely].result;
    }
    const std::string* name = lookup != nullptr && lookup->op == Op::LookupMethod
                                  ? site.facts.textOf(lookup->operands[1])
                                  : nullptr;
    if (name == nullptr || site.facts.classes.methodsNamed(*name).empty()) {
        return unknown;
    }
    Guess result;
    for (const Member& method : site.facts.classes.methodsNamed(*name)) {
        passArguments(site, method.index, first);
        result.add(functions[method.index].result);
    }
    return result;
}

Guess Guesses::visitBuiltin(const Site& site) {
    const std::string& name = site.instruction.name;
    const size_t count = site.instruction.operands.size();
    const abi::FunctionDeclaration* builtin = abi::findBuiltinFunction(name);
    if (builtin == nullptr) {
        return unknown;
    }
    Guess arguments;
    for (size_t index = 0; index < count; ++index) {
        arguments.add(site.operand(index));
        if (!name.ends_with("sort") && !isAmong(name, {"array_pop", "array_shift", "shuffle"})) {
            returnThroughReference(site, index, unknown);
        }
    }
    if (isAmong(name, {"array_slice", "array_values", "array_reverse", "array_merge",
                       "array_filter", "array_unique"})) {
        const bool leavesGaps = name == "array_filter" || name == "array_unique";
        return {{types::array | (leavesGaps ? shape::hashed : shape::listed), arguments.levels[1],
                 arguments.levels[2]}};
    }
    if (isAmong(name, {"array_pop", "array_shift"}) ||
        (count == 1 && isAmong(name, {"min", "max", "array_sum"}))) {
        return arguments.element();
    }
    if (isAmong(name, {"min", "max", "abs"})) {
        return arguments;
    }
    if (count > 0 && isAmong(name, {"range", "array_fill", "array_fill_keys"})) {
        const abi::Constant* start = site.facts.function.literalOf(site.instruction.operands[0]);
        const bool isList =
            name == "range" || (name == "array_fill" && start != nullptr && start->integer == 0);
        return (name == "range" ? arguments : site.operand(count - 1))
            .inArray(isList ? shape::listed : shape::hashed);
    }
    if (isAmong(name, {"explode", "str_split"})) {
        return Guess::of(types::string).inArray(shape::listed);
    }
    return Guess::of(possibleTags(builtin->returnType));
}

} // namespace howdah::backend
