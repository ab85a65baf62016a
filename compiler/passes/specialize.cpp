// The `specialize` pass: puts a typed op in place of a general one where the types allow it.
#include "compiler/passes/cleanups.h"
#include "compiler/passes/editing.h"
#include "compiler/passes/intrinsics.h"
#include "compiler/passes/passes.h"

#include <algorithm>

namespace howdah::passes {

using namespace ir;

namespace {

/// What must hold beyond the types of the operands.
enum class Condition : uint8_t { None, ResultIsInt, PositiveDivisor, ShiftCountFits, OneIsNoArray };

struct Rule {
    Op general;
    Op typed;
    Type operands; ///< Of the value operands. A position is always an int.
    Condition condition = Condition::None;
};

// The first rule that fits is used.
constexpr Rule rules[] = {
    {Op::Add, Op::IntAdd, types::integer, Condition::ResultIsInt},
    {Op::Subtract, Op::IntSubtract, types::integer, Condition::ResultIsInt},
    {Op::Multiply, Op::IntMultiply, types::integer, Condition::ResultIsInt},
    {Op::Add, Op::NumberAdd, types::number},
    {Op::Subtract, Op::NumberSubtract, types::number},
    {Op::Multiply, Op::NumberMultiply, types::number},
    {Op::Divide, Op::NumberDivide, types::number},
    {Op::Modulo, Op::IntRemainder, types::integer, Condition::PositiveDivisor},
    {Op::BitAnd, Op::IntAnd, types::integer},
    {Op::BitOr, Op::IntOr, types::integer},
    {Op::BitXor, Op::IntXor, types::integer},
    {Op::ShiftLeft, Op::IntShiftLeft, types::integer, Condition::ShiftCountFits},
    {Op::ShiftRight, Op::IntShiftRight, types::integer, Condition::ShiftCountFits},
    {Op::Equal, Op::NumberEqual, types::number},
    {Op::Less, Op::NumberLess, types::number},
    {Op::LessEqual, Op::NumberLessEqual, types::number},
    {Op::Identical, Op::Same, types::mixed, Condition::OneIsNoArray},
    {Op::ToBool, Op::Truthy, types::mixed.without(types::real)},
    {Op::ToFloat, Op::NumberToFloat, types::number},
    {Op::IterateNext, Op::ArrayNext, types::array},
    {Op::IterateValue, Op::ArrayValueAt, types::array},
    {Op::IterateKey, Op::ArrayKeyAt, types::array},
};

bool meetsCondition(const Function& function, const Instruction& instruction, Condition condition) {
    const abi::Constant* last = function.literalOf(instruction.operands.back());
    switch (condition) {
    case Condition::ResultIsInt:
        return function.typeOf(instruction.result) == types::integer;
    case Condition::PositiveDivisor:
        return last != nullptr && last->integer > 0;
    case Condition::ShiftCountFits:
        return last != nullptr && last->integer >= 0 && last->integer < 64;
    case Condition::OneIsNoArray:
        return !(function.typeOf(instruction.operands[0]) &
                 function.typeOf(instruction.operands[1]))
                    .mayBe(types::array);
    case Condition::None:
        break;
    }
    return true;
}

bool fits(const Function& function, const Instruction& instruction, const Rule& rule) {
    if (rule.general != instruction.op ||
        !function.typeOf(instruction.result).mayBe(info(rule.typed).type)) {
        return false;
    }
    for (size_t index = 0; index < instruction.operands.size(); ++index) {
        if (info(rule.general).operand(index) == 'b' &&
            !function.typeOf(instruction.operands[index]).isWithin(rule.operands)) {
            return false;
        }
    }
    return meetsCondition(function, instruction, rule.condition);
}

/// The types that the op gives back as they are.
Type unchangedBy(Op op) {
    switch (op) {
    case Op::ToBool:
        return types::boolean;
    case Op::ToInt:
        return types::integer;
    case Op::ToFloat:
        return types::real;
    case Op::ToString:
        return types::string;
    case Op::ToArray:
    case Op::IterateBegin:
        return types::array;
    case Op::Dereference:
        return types::stored;
    default:
        return types::none;
    }
}

class Specializer {
public:
    Specializer(Context& context, Function& function) : context_(context), function_(function) {}

    void run() {
        const ControlFlow flow(function_);
        for (const BlockId block : flow.order()) {
            for (Instruction& instruction : function_[block].instructions) {
                replacements_.applyTo(instruction);
                if (!instruction.operands.empty() && !dropConversion(instruction)) {
                    spellOutStep(instruction);
                    applyRule(instruction);
                }
            }
            sweep(function_[block]);
        }
    }

private:
    bool dropConversion(Instruction& instruction) {
        const ValueId operand = instruction.operands[0];
        const Type type = function_.typeOf(operand);
        if (!type.isWithin(unchangedBy(instruction.op)) ||
            !type.isWithin(function_.typeOf(instruction.result))) {
            return false;
        }
        constexpr std::string_view why = "the value has the wanted type already";
        if (info(instruction.op).consumes(0) || function_.isTrivial(operand)) {
            replacements_.add(instruction.result, operand);
            context_.remove(instruction, why);
        } else {
            instruction.op = Op::Retain;
            instruction.unwind = {};
            instruction.reason = "needs no conversion";
            function_.values[instruction.result.index].type = type;
            context_.explain(instruction, why);
        }
        return true;
    }

    void spellOutStep(Instruction& instruction) {
        if ((instruction.op == Op::Increment || instruction.op == Op::Decrement) &&
            function_.typeOf(instruction.operands[0]).isWithin(types::number) &&
            function_.typeOf(instruction.result).isWithin(types::number)) {
            instruction.op = instruction.op == Op::Increment ? Op::Add : Op::Subtract;
            instruction.operands.push_back(function_.addLiteral(abi::Constant::ofInt(1)));
        }
    }

    void applyRule(Instruction& instruction) {
        const Rule* rule = std::ranges::find_if(
            rules, [&](const Rule& candidate) { return fits(function_, instruction, candidate); });
        if (rule == std::end(rules)) {
            return;
        }
        const OpInfo& typed = info(rule->typed);
        instruction.op = rule->typed;
        instruction.unwind = typed.has(Throws) ? instruction.unwind : BlockId();
        Type& type = function_.values[instruction.result.index].type;
        type = type & typed.type;
        context_.explain(instruction, rule->condition == Condition::ResultIsInt
                                          ? "the operands are ints, in ranges that cannot overflow"
                                          : "the types of the operands are known");
    }

    Context& context_;
    Function& function_;
    Replacements replacements_;
};

} // namespace

void specialize(Context& context, Function& function) {
    Specializer(context, function).run();
    expandIntrinsics(context, function);
    removeTrivialCounting(context, function);
    removeNeedlessUnwinding(context, function);
}

} // namespace howdah::passes
