// Matches instructions by id, so that no pass can forget to report a change.
#include "compiler/passes/changes.h"

#include "compiler/passes/editing.h"

#include <algorithm>
#include <utility>

namespace howdah::passes {

using namespace ir;

namespace {

bool hasSameEdges(const Instruction& left, const Instruction& right) {
    return left.unwind == right.unwind &&
           std::ranges::equal(left.targets, right.targets, [](const Edge& one, const Edge& other) {
               return one.block == other.block && one.arguments == other.arguments;
           });
}

/// Empty if nothing differs.
std::string_view describeDifference(const Function& before, const Instruction& old,
                                    const Function& after, const Instruction& current) {
    if (old.op != current.op || old.number != current.number ||
        (old.variable && before[old.variable].name != after[current.variable].name) ||
        old.result != current.result) {
        return "it does the same in another way";
    }
    if (old.operands != current.operands) {
        return "an operand was replaced by an equal value";
    }
    if (!hasSameEdges(old, current)) {
        return old.unwind != current.unwind ? "its cleanup changed" : "its target changed";
    }
    if (old.result && before.typeOf(old.result) != after.typeOf(current.result)) {
        return "its type is known more exactly";
    }
    return {};
}

} // namespace

std::vector<Change> findChanges(const Module& before, const Context& context) {
    const Module& after = context.module();
    std::vector<Change> changes;
    std::vector<const Instruction*> unmatched(after.nextInstructionId);
    for (uint32_t index = 0; index < after.functions.size(); ++index) {
        const Function& old = before.functions[index];
        const Function& current = after.functions[index];
        const auto record = [&](Change::Kind kind, InstructionId id, std::string_view fallback) {
            const Text why = context.explanationOf(id);
            changes.push_back({kind, index, id, why.empty() ? Text(fallback) : why});
        };
        forEachInstruction(old, [&](const Instruction& was) { unmatched[was.id] = &was; });
        forEachInstruction(current, [&](const Instruction& is) {
            const Instruction* was = std::exchange(unmatched[is.id], nullptr);
            if (was == nullptr) {
                record(Change::Kind::Added, is.id,
                       is.reason.empty() ? info(is.op).help : is.reason.str());
                return;
            }
            const std::string_view difference = describeDifference(old, *was, current, is);
            if (!difference.empty() || !context.explanationOf(is.id).empty()) {
                record(Change::Kind::Rewritten, is.id, difference);
            }
        });
        forEachInstruction(old, [&](const Instruction& was) {
            if (unmatched[was.id] != nullptr) {
                record(Change::Kind::Removed, was.id, {});
            }
        });
    }
    return changes;
}

} // namespace howdah::passes
