// Follows a borrow back to its lender, and scans its live range for an instruction that ends it.
#include "compiler/ir/borrows.h"

#include "compiler/ir/effects.h"

#include <algorithm>
#include <optional>

namespace howdah::ir {

namespace {

bool consumesValue(const Instruction& instruction, ValueId value) {
    const OpInfo& row = info(instruction.op);
    for (size_t index = 0; index < instruction.operands.size(); ++index) {
        if (instruction.operands[index] == value && row.consumes(index)) {
            return true;
        }
    }
    for (const Edge& edge : instruction.targets) {
        if (std::ranges::find(edge.arguments, value) != edge.arguments.end()) {
            return true;
        }
    }
    return false;
}

bool writesThroughPlace(const Instruction& instruction) {
    return info(instruction.op).operands.starts_with('p');
}

} // namespace

PlaceOrigin originOfPlace(const Uses& uses, ValueId place) {
    PlaceOrigin origin;
    const Instruction* step = uses.definer(place);
    for (; step != nullptr && step->op == Op::PlaceElement; ++origin.depth) {
        step = uses.definer(step->operands[0]);
    }
    origin.isKnown = step != nullptr;
    if (step != nullptr && step->op == Op::PlaceVariable) {
        origin.variable = step->variable;
    }
    return origin;
}

Lender Borrows::lenderOf(ValueId value) const {
    while (!function_.isTrivial(value)) {
        if (uses_.isOwned(value)) {
            return {.owner = value};
        }
        const Instruction& source = *uses_.definer(value);
        const ResultKind kind = info(source.op).result;
        if (kind == ResultKind::Borrowed) {
            return {.variable = source.variable,
                    .isFragile = !function_[source.variable].isPrivate};
        }
        if (kind != ResultKind::Inner) {
            break;
        }
        value = source.operands[0];
    }
    return {};
}

bool Borrows::writesVariable(const Instruction& instruction, VariableId variable) const {
    const OpInfo& row = info(instruction.op);
    if (row.has(WritesVariable)) {
        return instruction.variable == variable;
    }
    if (writesThroughPlace(instruction)) {
        const PlaceOrigin origin = originOfPlace(uses_, instruction.operands[0]);
        return !origin.isKnown || origin.variable == variable;
    }
    return row.has(MovesParameters) && function_[variable].parameter >= 0;
}

bool Borrows::writesSharedStorage(const Instruction& instruction) const {
    if (info(instruction.op).has(WritesVariable) && !function_[instruction.variable].isPrivate) {
        return true;
    }
    return (effectsOf(module_, function_, instruction) & RunsCode) != 0;
}

bool Borrows::ends(const Lender& lender, const Instruction& instruction) const {
    return (lender.variable && writesVariable(instruction, lender.variable)) ||
           (lender.owner && consumesValue(instruction, lender.owner)) ||
           (lender.isFragile && writesSharedStorage(instruction)) || instruction.op == Op::Pause;
}

std::optional<Position> Borrows::findEnding(const Lender& lender) const {
    for (const LiveRange::Stretch& stretch : range_.stretches()) {
        for (Position at{stretch.block, stretch.begin}; at.index < stretch.end; ++at.index) {
            if (ends(lender, instructionAt(function_, at))) {
                return at;
            }
        }
    }
    return std::nullopt;
}

std::optional<Borrows::Conflict> Borrows::findConflict(const Lender& lender, Position start,
                                                       std::span<const Use> uses) {
    if (!lender.variable && !lender.owner) {
        return std::nullopt;
    }
    range_.start(start);
    for (const Use& use : uses) {
        const Instruction& user = instructionAt(function_, use.position);
        if (!use.consumes && ends(lender, user)) {
            return Conflict{use.position, use.position};
        }
        range_.extendTo(use.position);
    }
    if (!findEnding(lender)) {
        return std::nullopt;
    }
    for (const Use& use : uses) {
        range_.start(start);
        range_.extendTo(use.position);
        if (const auto ending = findEnding(lender)) {
            return Conflict{*ending, use.position};
        }
    }
    return std::nullopt;
}

} // namespace howdah::ir
