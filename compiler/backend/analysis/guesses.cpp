// Spreads guesses through values, variables, members and calls until they settle.
#include "compiler/backend/analysis/guesses.h"

#include "runtime/abi/builtins.h"
#include "runtime/abi/modes.h"

#include <llvm/ADT/STLExtras.h>

namespace howdah::backend {
namespace {

namespace types = ir::types;
using ir::Op;

Guess guessOperator(Op op, const Guess& left, const Guess& right) {
    const bool isIncrement = op == Op::Increment || op == Op::Decrement;
    const ir::Type first = left.type();
    const ir::Type second = isIncrement ? types::integer : right.type();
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

Guess guessDeclared(const abi::Constant& constant) {
    return constant.kind == abi::Constant::Kind::Computed ? Guess::of(types::mixed)
                                                          : Guess::of(constant);
}

ir::Type shapeOfKey(const FunctionFacts& facts, ir::ValueId key) {
    return facts.startsAtZero(key) ? types::none : shape::indexed;
}

bool isAmong(std::string_view name, std::initializer_list<std::string_view> names) {
    return llvm::is_contained(names, name);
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

Guesses::Guesses(const ir::Module& module, const std::deque<FunctionFacts>& facts)
    : module(module), facts(facts), functions(module.functions.size()) {
    for (uint32_t index = 0; index < functions.size(); ++index) {
        seedFunction(index);
    }
    seedMembers();
    propagate();
    seedUnknownCallers();
    // A guess need not be complete, so a long chain of calls is not followed to its end.
    constexpr int mostRounds = 16;
    for (int round = 0; round < mostRounds && std::exchange(hasChanged, false); ++round) {
        propagate();
    }
}

void Guesses::seedFunction(uint32_t index) {
    const ir::Function& function = module.functions[index];
    const abi::FunctionDeclaration& declaration = module.program.functions[index];
    FunctionGuesses& guesses = functions[index];
    guesses.values.resize(function.values.size());
    guesses.variables.resize(function.variables.size());
    guesses.statics.resize(declaration.statics.size());
    guesses.parameters.resize(declaration.parameters.size());
    for (ir::ValueId value{0}; value.index < function.values.size(); ++value.index) {
        if (const abi::Constant* literal = function.literalOf(value)) {
            guesses.values[value.index] = Guess::of(*literal);
        }
    }
    for (ir::VariableId variable{0}; variable.index < function.variables.size(); ++variable.index) {
        if (const auto position = static_cast<size_t>(function[variable].parameter);
            position < guesses.parameters.size()) {
            guesses.parameters[position] = variable;
        }
    }
}

void Guesses::seedMembers() {
    for (const abi::ClassDeclaration& declaration : module.program.classes) {
        for (const abi::PropertyDeclaration& property : declaration.properties) {
            Guess& guess = members[property.name];
            guess.add(guessDeclared(property.defaultValue));
            guess.add({{property.type.isDeclared() ? possibleTags(property.type) : types::none}});
            memberBounds[property.name] = memberBounds[property.name] | possibleTags(property.type);
        }
        for (const abi::ConstantDeclaration& constant : declaration.constants) {
            members[constant.name].add(constant.isCase ? Guess::of(types::object)
                                                       : guessDeclared(constant.value));
            memberBounds[constant.name] = types::mixed;
        }
    }
}

void Guesses::seedUnknownCallers() {
    for (uint32_t index = 0; index < functions.size(); ++index) {
        FunctionGuesses& guesses = functions[index];
        for (size_t position = 0; position < guesses.parameters.size(); ++position) {
            const abi::TypeDeclaration& type =
                module.program.functions[index].parameters[position].type;
            if (!guesses.parameters[position]) {
                continue;
            }
            Guess& guess = guesses.variables[guesses.parameters[position].index];
            if (!guesses.hasKnownCallers) {
                add(guess, Guess::of(possibleTags(type)));
            } else if (possibleTags(type) != types::mixed) {
                add(guess, {{possibleTags(type)}});
            }
        }
    }
}

void Guesses::propagate() {
    for (uint32_t index = 0; index < functions.size(); ++index) {
        const ir::Function& function = module.functions[index];
        FunctionGuesses& guesses = functions[index];
        for (const ir::Block& block : function.blocks) {
            for (const ir::Instruction& instruction : block.instructions) {
                Guess result = visit({facts[index], guesses, instruction});
                if (instruction.result) {
                    const ir::Type type = function.typeOf(instruction.result);
                    result.restrictTo(
                        (type.mayBe(types::reference | types::place) ? types::mixed : type));
                    add(guesses.values[instruction.result.index], result);
                }
                for (const ir::Edge& edge : instruction.targets) {
                    for (const auto [parameter, argument] :
                         llvm::zip(function[edge.block].parameters, edge.arguments)) {
                        add(guesses.values[parameter.index], guesses.values[argument.index]);
                    }
                }
            }
        }
    }
}

Guess Guesses::add(Guess& target, const Guess& more) {
    hasChanged |= target.add(more);
    return target;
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
    const auto writeElement = [&](Guess value) {
        const bool isPush = instruction.op == Op::ElementPush;
        Guess container =
            value.inArray(isPush ? shape::listed : shapeOfKey(site.facts, instruction.operands[1]));
        if (write(site, instruction.operands[0], {}).type() == types::string) {
            container.levels[0] = types::string;
        }
        return write(site, instruction.operands[0], container).element();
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
    case Op::ClosureNew:
        for (const auto [position, captured] :
             llvm::enumerate(llvm::MutableArrayRef(functions[instruction.function].statics)
                                 .take_front(instruction.operands.size()))) {
            add(captured, site.operand(position));
        }
        return unknown;
    case Op::DeclareConstant:
        return add(members[instruction.name], site.operand(0));
    case Op::ConstantGet:
        return members.contains(instruction.name) ? members[instruction.name] : unknown;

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
        return Guess::of(ir::info(instruction.op).type & types::mixed);
    }
}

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
        return unknown;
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
