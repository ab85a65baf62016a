// Guesses the usual type of every value in the program, to choose which fast paths to emit.
//
// A guess assumes that ints do not overflow, that keys exist and that a function has only the
// callers that can be seen. Generated code checks each one, so a wrong guess costs only time.
#pragma once

#include "compiler/backend/analysis/function_facts.h"
#include "compiler/backend/analysis/guess.h"

#include <deque>

namespace howdah::backend {

class Guesses {
public:
    Guesses(const ir::Module& module, const std::deque<FunctionFacts>& facts);

    /// Each is empty if there is no guess.
    ir::Type ofValue(uint32_t function, ir::ValueId value) const {
        return functions[function].values[value.index].type();
    }
    ir::Type ofVariable(uint32_t function, ir::VariableId variable) const {
        return functions[function].variables[variable.index].type();
    }
    const Guess& of(uint32_t function, ir::ValueId value) const {
        return functions[function].values[value.index];
    }

private:
    struct FunctionGuesses {
        std::vector<Guess> values;
        std::vector<Guess> variables;
        std::vector<Guess> statics;
        std::vector<ir::VariableId> parameters;
        Guess result;
        bool hasKnownCallers = false;
    };

    /// The instruction being looked at.
    struct Site {
        const FunctionFacts& facts;
        FunctionGuesses& guesses;
        const ir::Instruction& instruction;

        const Guess& operand(size_t index) const {
            return guesses.values[instruction.operands[index].index];
        }
    };

    void seedFunction(uint32_t index);
    void seedMembers();
    void seedUnknownCallers();
    void propagate();
    Guess visit(const Site& site);
    Guess visitArrayOp(const Site& site);
    Guess visitMemberOp(const Site& site);
    Guess visitCall(const Site& site);
    void passArguments(const Site& site, uint32_t target, size_t first);
    void returnThroughReference(const Site& site, size_t operand, const Guess& guess);
    Guess visitBuiltin(const Site& site);
    Guess& member(const Site& site);
    Guess& staticVariable(const Site& site);
    /// Notes a write through a place, and gives what the place holds.
    Guess write(const Site& site, ir::ValueId place, Guess value);
    Guess add(Guess& target, const Guess& more);

    const ir::Module& module;
    const std::deque<FunctionFacts>& facts;
    std::vector<FunctionGuesses> functions;
    /// Properties and constants, by name alone.
    std::unordered_map<std::string, Guess> members;
    /// For the properties that every class declares with a type.
    std::unordered_map<std::string, ir::Type> memberBounds;
    Guess unknown = Guess::of(ir::types::mixed);
    bool hasChanged = false;
};

/// The op that a compound assignment applies, which is Unreachable for none.
ir::Op operatorOfUpdate(int64_t update);

} // namespace howdah::backend
