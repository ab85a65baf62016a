// The guess at each op's result, and at what the op writes.
#include "compiler/backend/analysis/guesses.h"
#include "runtime/abi/modes.h"

#include <algorithm>

namespace howdah::backend {
namespace {

namespace types = ir::types;
using ir::Op;

ir::Type withBoolAsInt(ir::Type type) {
    return type.mayBe(types::boolean) ? type | types::integer : type;
}

Guess guessOperator(Op op, const Guess& left, const Guess& right) {
    const bool isIncrement = op == Op::Increment || op == Op::Decrement;
    const ir::Type first = withBoolAsInt(left.type());
    const ir::Type second = isIncrement ? types::integer : withBoolAsInt(right.type());
    if (first.isEmpty() || second.isEmpty()) {
        return {};
    }
    switch (op) {
    case Op::Concat:
        return Guess::of(types::string);
    case Op::Divide:
    case Op::NumberDivide:
    case Op::Power:
        return Guess::of(first == types::real || second == types::real ? types::real
                                                                       : types::number);
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::NumberAdd:
    case Op::NumberSubtract:
    case Op::NumberMultiply:
    case Op::Increment:
    case Op::Decrement:
        if (first == types::array) {
            return Guess::of(types::array);
        }
        return Guess::of((first & second & types::integer) | ((first | second) & types::real));
    default:
        return Guess::of(first == types::string && second == types::string ? types::string
                                                                           : types::integer);
    }
}

ir::Type shapeOfKey(const FunctionFacts& facts, ir::ValueId key) {
    return facts.startsAtZero(key) ? types::none : shape::indexed;
}

} // namespace

Op operatorOfUpdate(int64_t update) {
    constexpr std::array table{
        Op::Unreachable, Op::Add,       Op::Subtract,  Op::Multiply,  Op::Divide,   Op::Modulo,
        Op::Power,       Op::Concat,    Op::BitAnd,    Op::BitOr,     Op::BitXor,   Op::ShiftLeft,
        Op::ShiftRight,  Op::Increment, Op::Decrement, Op::Increment, Op::Decrement};
    static_assert(table.size() == static_cast<size_t>(abi::Update::PostDecrement) + 1);
    return static_cast<uint64_t>(update) < table.size() ? table[update] : Op::Unreachable;
}

Guess& Guesses::member(const Site& site) {
    const std::string* name = site.facts.textOf(site.instruction.operands[1]);
    const auto bound = name != nullptr ? memberBounds.find(*name) : memberBounds.end();
    return bound != memberBounds.end() ? members[*name] : unknown;
}

Guess& Guesses::staticVariable(const Site& site) {
    const auto position = static_cast<size_t>(site.instruction.number);
    return position < site.guesses.statics.size() ? site.guesses.statics[position] : unknown;
}

Guess Guesses::write(const Site& site, ir::ValueId place, Guess value) {
    const ir::Instruction* origin = site.facts.originOf(place);
    switch (origin != nullptr ? origin->op : Op::Unreachable) {
    case Op::PlaceVariable:
        return add(site.guesses.variables[origin->variable.index], value);
    case Op::PlaceProperty:
    case Op::PlaceStatic:
        if (Guess& target = member({site.facts, site.guesses, *origin}); &target != &unknown) {
            return add(target, value);
        }
        return unknown;
    case Op::PlaceElement:
        return write(site, origin->operands[0],
                     value.inArray(shapeOfKey(site.facts, origin->operands[1])))
            .element();
    default:
        return unknown;
    }
}

Guess Guesses::visit(const Site& site) {
    const ir::Instruction& instruction = site.instruction;
    const auto variable = [&]() -> Guess& {
        return site.guesses.variables[instruction.variable.index];
    };
    switch (instruction.op) {
    case Op::Retain:
    case Op::Refine:
    case Op::Dereference:
    case Op::ToReference:
    case Op::IterateBegin:
        return site.operand(0);
    case Op::ArgumentTemporary:
        return site.operand(2);
    case Op::ResultCheck: {
        Guess result = site.operand(0);
        result.restrictTo(types::none);
        result.add({{possibleTags(site.facts.declaration.returnType)}});
        return result;
    }
    case Op::Return:
        return add(site.guesses.result, site.operand(0));

    case Op::Load:
    case Op::LoadQuiet:
    case Op::LoadLate:
    case Op::Peek:
    case Op::Take:
    case Op::MakeReference:
        return variable();
    case Op::Store:
    case Op::Bind:
    case Op::Append: {
        Guess value = site.operand(0);
        value.levels[0] = value.levels[0].without(shape::referenced);
        return add(variable(), value);
    }
    case Op::StaticInitialize:
        return add(staticVariable(site), site.operand(0));
    case Op::StaticCell:
    case Op::Capture:
        return staticVariable(site);
    case Op::ClosureNew: {
        std::vector<Guess>& captures = functions[instruction.function].statics;
        for (size_t index = 0; index < std::min(captures.size(), instruction.operands.size());
             ++index) {
            add(captures[index], site.operand(index));
        }
        return Guess::of(types::object);
    }
    case Op::DeclareConstant:
        return add(members[instruction.name], site.operand(0));
    case Op::ConstantGet:
        return members.contains(instruction.name) ? members[instruction.name] : unknown;

    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::Divide:
    case Op::NumberAdd:
    case Op::NumberSubtract:
    case Op::NumberMultiply:
    case Op::NumberDivide:
    case Op::BitAnd:
    case Op::BitOr:
    case Op::BitXor:
    case Op::BitNot:
    case Op::Increment:
    case Op::Decrement:
        return guessOperator(instruction.op, site.operand(0),
                             site.operand(instruction.operands.size() - 1));
    case Op::Select:
        return {{site.operand(1).type() | site.operand(2).type()}};

    case Op::Call:
    case Op::CallDirect:
    case Op::GeneratorNew:
        return visitCall(site);
    case Op::CallBuiltin:
        return visitBuiltin(site);
    default:
        return visitArrayOp(site);
    }
}

Guess Guesses::visitArrayOp(const Site& site) {
    const ir::Instruction& instruction = site.instruction;
    const auto writeElement = [&](Guess value) {
        const bool isPush = instruction.op == Op::ElementPush;
        Guess container =
            value.inArray(isPush ? shape::listed : shapeOfKey(site.facts, instruction.operands[1]));
        const ir::Type held = write(site, instruction.operands[0], {}).type();
        if (held == types::string || held == types::object) {
            container.levels[0] = held;
        }
        return write(site, instruction.operands[0], container).element();
    };
    switch (instruction.op) {
    case Op::ArrayList:
    case Op::ArrayRecord: {
        Guess array{{types::array}};
        for (size_t index = instruction.op == Op::ArrayList ? 0 : 1;
             index < instruction.operands.size(); ++index) {
            array.add(site.operand(index).inArray(instruction.op == Op::ArrayList ? shape::listed
                                                                                  : shape::hashed));
        }
        return array;
    }
    case Op::ElementGet:
    case Op::ElementDestructure:
    case Op::IterateValue:
    case Op::IterateReference:
    case Op::ArrayValueAt:
        return site.operand(0).element();
    case Op::ElementGetQuiet: {
        Guess element = site.operand(0).element();
        element.add({{types::null}});
        return element;
    }
    case Op::ElementSet:
    case Op::ElementAssign:
    case Op::ElementPush:
        return writeElement(site.operand(instruction.operands.size() - 1));
    case Op::ElementUpdate:
        return writeElement(
            guessOperator(operatorOfUpdate(instruction.number), writeElement({}), site.operand(2)));
    case Op::PlaceReference:
        return write(site, instruction.operands[0], {{shape::referenced}});
    case Op::PropertyReference:
    case Op::StaticReference:
        return &member(site) == &unknown ? unknown : add(member(site), {{shape::referenced}});
    case Op::IterateBeginReference: {
        const Guess elements{{types::none, shape::referenced}};
        const ir::Instruction* origin = site.facts.originOf(instruction.operands[0]);
        if (origin != nullptr && origin->op == Op::PlaceReference) {
            write(site, origin->operands[0], elements);
        }
        returnThroughReference(site, 0, elements);
        return site.operand(0);
    }
    case Op::PlaceVariable:
    case Op::PlaceProperty:
    case Op::PlaceStatic:
    case Op::PlaceElement:
        return instruction.result ? write(site, instruction.result, {}) : Guess{};
    default:
        return visitMemberOp(site);
    }
}

Guess Guesses::visitMemberOp(const Site& site) {
    const ir::Instruction& instruction = site.instruction;
    switch (instruction.op) {
    case Op::PropertyGet:
    case Op::StaticGet:
    case Op::ClassConstant:
        return member(site);
    case Op::PropertySet:
    case Op::PropertyAssign:
    case Op::StaticAssign:
    case Op::PropertyUpdate:
    case Op::StaticUpdate: {
        const bool isUpdate = ir::info(instruction.op).hasAttribute('M');
        Guess value = isUpdate ? guessOperator(operatorOfUpdate(instruction.number), member(site),
                                               site.operand(2))
                               : site.operand(2);
        if (Guess& target = member(site); &target != &unknown) {
            value.restrictTo(memberBounds[*site.facts.textOf(instruction.operands[1])]);
        }
        return &member(site) == &unknown ? unknown : add(member(site), value);
    }
    default:
        return Guess::of(ir::info(instruction.op).type & types::mixed);
    }
}

} // namespace howdah::backend
