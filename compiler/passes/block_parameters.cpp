// Removes the block parameters that say nothing.
#include "compiler/ir/uses.h"
#include "compiler/passes/editing.h"

#include <algorithm>
#include <iterator>

namespace howdah::passes {

using namespace ir;

namespace {

class ParameterPruner {
public:
    explicit ParameterPruner(Function& function)
        : function_(function), sources_(function.values.size()), users_(function.values.size()),
          isNeeded_(function.values.size()), isReplaced_(function.values.size()) {
        forEachInstruction(function,
                           [this](const Instruction& instruction) { survey(instruction); });
    }

    void replaceUniform() {
        std::vector<ValueId> pending = parameters_;
        while (!pending.empty()) {
            const ValueId parameter = pending.back();
            pending.pop_back();
            const ValueId only = isReplaced_[parameter.index] ? ValueId() : onlySource(parameter);
            if (only) {
                replacements_.add(parameter, only);
                isReplaced_[parameter.index] = true;
                std::vector<ValueId>& users = users_[parameter.index];
                pending.insert(pending.end(), users.begin(), users.end());
                std::vector<ValueId>& heirs = users_[only.index];
                if (heirs.size() < users.size()) {
                    heirs.swap(users);
                }
                heirs.insert(heirs.end(), users.begin(), users.end());
                users.clear();
            }
        }
        replacements_.applyTo(function_);
    }

    void findNeeded() {
        std::vector<ValueId> pending;
        std::ranges::copy_if(parameters_, std::back_inserter(pending),
                             [&](ValueId value) { return !function_.isTrivial(value); });
        forEachInstruction(function_, [&](const Instruction& instruction) {
            pending.insert(pending.end(), instruction.operands.begin(), instruction.operands.end());
        });
        while (!pending.empty()) {
            const ValueId value = replacements_.resolve(pending.back());
            pending.pop_back();
            if (!isNeeded_[value.index]) {
                isNeeded_[value.index] = true;
                pending.insert(pending.end(), sources_[value.index].begin(),
                               sources_[value.index].end());
            }
        }
    }

    void eraseTheRest(Context& context) {
        forEachInstruction(function_, [&](Instruction& instruction) {
            for (Edge& edge : instruction.targets) {
                const ValueList& parameters = function_[edge.block].parameters;
                size_t kept = 0;
                for (size_t index = 0; index < parameters.size(); ++index) {
                    if (isNeeded_[parameters[index].index]) {
                        edge.arguments[kept++] = edge.arguments[index];
                    } else {
                        context.explain(instruction, "its target needs fewer arguments");
                    }
                }
                edge.arguments.resize(kept);
            }
        });
        for (Block& block : function_.blocks) {
            const auto rest = std::ranges::remove_if(
                block.parameters, [&](ValueId value) { return !isNeeded_[value.index]; });
            block.parameters.erase(rest.begin(), rest.end());
        }
    }

private:
    void survey(const Instruction& instruction) {
        for (const Edge& edge : instruction.targets) {
            for (size_t index = 0; index < edge.arguments.size(); ++index) {
                const ValueId parameter = function_[edge.block].parameters[index];
                if (sources_[parameter.index].empty()) {
                    parameters_.push_back(parameter);
                }
                sources_[parameter.index].push_back(edge.arguments[index]);
                users_[edge.arguments[index].index].push_back(parameter);
            }
        }
    }

    // A counted parameter stands for its source only if both are counted: a literal may be passed
    // with no retain, but the parameter's release would then have nothing to release.
    ValueId onlySource(ValueId parameter) {
        ValueId only;
        for (const ValueId source : sources_[parameter.index]) {
            const ValueId value = replacements_.resolve(source);
            if (value != parameter && value != only) {
                if (only) {
                    return {};
                }
                only = value;
            }
        }
        return only && function_.isTrivial(only) == function_.isTrivial(parameter) ? only
                                                                                   : ValueId();
    }

    Function& function_;
    std::vector<ValueId> parameters_;
    std::vector<std::vector<ValueId>> sources_; ///< By parameter: the arguments for it.
    std::vector<std::vector<ValueId>> users_;   ///< By value: the parameters that it is passed to.
    std::vector<bool> isNeeded_;
    std::vector<bool> isReplaced_;
    Replacements replacements_;
};

} // namespace

void removeNeedlessParameters(Context& context, Function& function) {
    if (std::ranges::all_of(function.blocks,
                            [](const Block& block) { return block.parameters.empty(); })) {
        return;
    }
    ParameterPruner pruner(function);
    pruner.replaceUniform();
    pruner.findNeeded();
    pruner.eraseTheRest(context);
}

} // namespace howdah::passes
