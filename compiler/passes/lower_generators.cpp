// The `lower-generators` pass: each `pause` becomes a `suspend`, which no value survives.
//
// A value that is needed after a pause moves into a hidden variable as soon as it is defined. Each
// use then reads the variable, and the use that consumes the value takes it out.
#include "compiler/ir/effects.h"
#include "compiler/ir/live_range.h"
#include "compiler/passes/editing.h"
#include "compiler/passes/passes.h"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace howdah::passes {

using namespace ir;

namespace {

void splitAtPauses(Context& context, Function& function) {
    int64_t resumePoint = 0;
    for (BlockId block{0}; block.index < function.blocks.size(); ++block.index) {
        const auto isPause = [](const Instruction& instruction) {
            return instruction.op == Op::Pause;
        };
        if (std::ranges::none_of(function[block].instructions, isPause)) {
            continue;
        }
        BlockId current = block;
        for (Instruction& instruction : std::exchange(function[block].instructions, {})) {
            const BlockId home = current;
            if (isPause(instruction)) {
                current = addBlockLike(function, block, "resume");
                instruction.op = Op::Suspend;
                ++resumePoint;
                instruction.number = instruction.number != 0 ? -resumePoint : resumePoint;
                instruction.targets.push_back({current});
                context.explain(instruction,
                                "the body returns here, and is entered again at the target");
            }
            function[home].instructions.push_back(std::move(instruction));
        }
    }
}

/// A `take` for one edge of a branch must not run for the other.
void splitBranchEdges(const Context& context, Function& function) {
    const auto count = static_cast<uint32_t>(function.blocks.size());
    for (BlockId block{0}; block.index < count; ++block.index) {
        if (function[block].instructions.empty() ||
            function[block].instructions.back().op != Op::Branch) {
            continue;
        }
        for (size_t edge = 0; edge < 2; ++edge) {
            const auto& arguments = function[block].instructions.back().targets[edge].arguments;
            if (!std::ranges::all_of(arguments,
                                     [&](ValueId value) { return function.isTrivial(value); })) {
                splitEdge(context, function, block, edge);
            }
        }
    }
}

class Spiller {
public:
    Spiller(Context& context, Function& function)
        : context_(context), function_(function), flow_(function), uses_(function, flow_),
          range_(flow_) {}

    void run() {
        ValueList crossing;
        for (ValueId value{0}; value.index < function_.values.size(); ++value.index) {
            if (function_.literalOf(value) == nullptr && crossesSuspension(value)) {
                crossing.push_back(value);
            }
        }
        for (const ValueId value : crossing) {
            spill(value);
        }
        insertions_.applyTo(function_);
    }

private:
    bool crossesSuspension(ValueId value) {
        range_.cover(uses_, value);
        return range_.crossesSuspension(function_);
    }

    const Instruction& near(Position position) const {
        return instructionAt(function_, {position.block, std::max(position.index, 0)});
    }

    ValueId addBefore(Position position, Instruction instruction) {
        const ValueId result = instruction.result;
        context_.explain(instruction, "the value was put aside for a suspension");
        insertions_.addBefore(position, std::move(instruction));
        return result;
    }

    ValueId addAfter(Position position, Instruction instruction) {
        const ValueId result = instruction.result;
        context_.explain(instruction, "the value is needed after a suspension");
        insertions_.addAfter(position, std::move(instruction));
        return result;
    }

    VariableId putAside(ValueId value, Position after) {
        const Type type = function_.typeOf(value);
        const VariableId variable = function_.addVariable(fmt::format(".saved{}", value.index));
        function_[variable].isPrivate = true;
        function_[variable].type = type | types::undefined;
        // What a loop left there is a trivial value, or was taken out.
        const Type old = type.without(types::counted) | types::undefined;
        Instruction bind = context_.make(function_, old, Op::Bind, near(after), {value});
        bind.variable = variable;
        addAfter(after, std::move(bind));
        return variable;
    }

    /// The variables that hold the value: none for `$this`, which is read again.
    std::vector<VariableId> save(ValueId value) {
        const Position home = uses_.definition(value);
        const Instruction* source = uses_.definer(value);
        const Type type = function_.typeOf(value);
        if (source != nullptr && info(source->op).result == ResultKind::Stable) {
            return {};
        }
        if (type.isWithin(types::raw)) {
            return {putAside(value, home)};
        }
        std::vector<VariableId> words;
        const bool isCallee = type == types::callee;
        for (int64_t word = 0; word < (isCallee ? 2 : 1); ++word) {
            Instruction split =
                context_.make(function_, types::integer,
                              isCallee ? Op::CalleeToWord : Op::ClassToWord, near(home), {value});
            split.number = word;
            words.push_back(putAside(addAfter(home, std::move(split)), home));
        }
        return words;
    }

    ValueId restore(ValueId value, const std::vector<VariableId>& variables, const Use& use) {
        const Type type = function_.typeOf(value);
        const auto add = [&](Type result, Op op, ValueList operands, VariableId variable) {
            Instruction instruction =
                context_.make(function_, result, op, near(use.position), std::move(operands));
            instruction.variable = variable;
            return addBefore(use.position, std::move(instruction));
        };
        if (variables.empty()) {
            return add(type, Op::ThisQuiet, {}, {});
        }
        if (type.isWithin(types::raw)) {
            return add(type, use.consumes && !function_.isTrivial(value) ? Op::Take : Op::Peek, {},
                       variables[0]);
        }
        ValueList words;
        words.reserve(variables.size());
        for (const VariableId variable : variables) {
            words.push_back(add(types::integer, Op::Peek, {}, variable));
        }
        return add(type, type == types::callee ? Op::CalleeFromWords : Op::ClassFromWord, words,
                   {});
    }

    void spill(ValueId value) {
        const std::vector<VariableId> variables = save(value);
        for (const Use& use : uses_.of(value)) {
            const ValueId restored = restore(value, variables, use);
            bool isReplaced = false;
            forEachUsedValue(instructionAt(function_, use.position), [&](ValueId& used) {
                if (used == value && !std::exchange(isReplaced, true)) {
                    used = restored;
                }
            });
        }
    }

    Context& context_;
    Function& function_;
    const ControlFlow flow_;
    const Uses uses_;
    LiveRange range_;
    Insertions insertions_;
};

} // namespace

void lowerGenerators(Context& context, Function& function) {
    if (declarationOf(context.module(), function).kind !=
        abi::FunctionDeclaration::Kind::GeneratorBody) {
        return;
    }
    splitAtPauses(context, function);
    splitBranchEdges(context, function);
    Spiller(context, function).run();
}

} // namespace howdah::passes
