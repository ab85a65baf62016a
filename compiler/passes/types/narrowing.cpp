// What a branch proves about the variables that its condition was computed from.
#include "compiler/passes/types/function_analysis.h"
#include "compiler/passes/types/operators.h"

#include <algorithm>

namespace howdah::passes {

using namespace ir;

ValueId FunctionAnalysis::withoutRetains(ValueId value) const {
    for (const Instruction* source = uses_.definer(value);
         source != nullptr && source->op == Op::Retain; source = uses_.definer(value)) {
        value = source->operands[0];
    }
    return value;
}

void FunctionAnalysis::mirror(ValueId value, VariableId variable) {
    if (slots_[variable.index] != noSlot && function_.literalOf(value) == nullptr) {
        mirrors_[withoutRetains(value).index] = {variable, clock_};
    }
}

// An undefined variable reads as null, so it stays possible exactly when null does.
template <typename Narrow>
void FunctionAnalysis::narrow(ValueId value, Narrow narrowed) {
    const Mirror& source = mirrors_[withoutRetains(value).index];
    if (!source.variable || source.time < blockStartTime_ ||
        source.time < writeTimes_[source.variable.index]) {
        return;
    }
    Fact& variable = state_[slots_[source.variable.index]];
    const bool keepsUndefined =
        !narrowed(Fact::of(types::null | types::undefined).only(factOf(value).type)).isEmpty();
    variable = narrowed(variable.without(types::undefined)) |
               variable.only(keepsUndefined ? types::undefined : types::none);
}

void FunctionAnalysis::assumeOrder(ValueId smaller, ValueId larger, bool orEqual) {
    const Fact low = factOf(smaller);
    const Fact high = factOf(larger);
    if (high.is(types::integer)) {
        narrow(smaller, [&](const Fact& fact) { return fact.within(high.range.below(orEqual)); });
    }
    if (low.is(types::integer)) {
        narrow(larger, [&](const Fact& fact) { return fact.within(low.range.above(orEqual)); });
    }
}

void FunctionAnalysis::assumeIdentity(ValueId value, const Fact& other, bool truth) {
    if (truth) {
        narrow(value, [&](const Fact& fact) { return fact.only(other.type).within(other.range); });
    } else if (other.is(types::null)) {
        narrow(value, [](const Fact& fact) { return fact.without(types::null); });
    } else if (other.is(types::integer) && other.range.isSingle()) {
        narrow(value, [&](const Fact& fact) {
            return fact.within(other.range.below(false)) | fact.within(other.range.above(false));
        });
    }
}

bool FunctionAnalysis::assume(ValueId condition, bool truth) {
    if (truth ? !factOf(condition).mayBeTrue : !factOf(condition).mayBeFalse) {
        return false;
    }
    const Instruction* test = uses_.definer(condition);
    for (; test != nullptr && test->op == Op::Not; test = uses_.definer(test->operands[0])) {
        truth = !truth;
    }
    if (test == nullptr || uses_.definition(test->result).block != current_) {
        return true;
    }
    const ValueList& operands = test->operands;
    const auto assumeType = [&](Type type) {
        narrow(operands[0],
               [&](const Fact& fact) { return truth ? fact.only(type) : fact.without(type); });
    };
    switch (test->op) {
    case Op::Less:
    case Op::LessEqual:
        assumeOrder(operands[truth ? 0 : 1], operands[truth ? 1 : 0],
                    (test->op == Op::LessEqual) == truth);
        break;
    case Op::Equal:
    case Op::Identical:
        if (test->op == Op::Identical ||
            (factOf(operands[0]) | factOf(operands[1])).is(types::integer)) {
            assumeIdentity(operands[0], factOf(operands[1]), truth);
            assumeIdentity(operands[1], factOf(operands[0]), truth);
        }
        break;
    case Op::ToBool:
        narrow(operands[0], [&](const Fact& fact) { return withTruth(fact, truth); });
        break;
    case Op::HasType:
        assumeType(Type{static_cast<uint16_t>(test->number)});
        break;
    case Op::CallBuiltin:
        if (operands.size() == 1 && !typeTestedBy(test->name).isEmpty()) {
            assumeType(typeTestedBy(test->name));
        }
        break;
    case Op::InstanceOf:
        if (truth) {
            const Fact instance =
                Fact::ofInstance(types::object, declarations_.findClass(test->name));
            narrow(operands[0], [&](const Fact& fact) { return instance.only(fact.type); });
        }
        break;
    case Op::ParameterMissing:
        if (const uint32_t slot = slots_[test->variable.index];
            slot != noSlot && test == &function_[current_].instructions.end()[-2]) {
            state_[slot] = state_[slot].only(truth ? types::undefined : types::passed);
        }
        break;
    default:
        break;
    }
    return std::ranges::none_of(state_, &Fact::isEmpty);
}

} // namespace howdah::passes
