// Calls: what they pass and give, and which of them let the program reach a function by a name that
// it computes.
#include "compiler/passes/types/function_analysis.h"
#include "compiler/passes/types/operators.h"
#include "compiler/passes/types/program_analysis.h"
#include "runtime/abi/builtins.h"
#include "runtime/abi/callback_routes.h"

#include <algorithm>

namespace howdah::passes {

using namespace ir;

Fact FunctionAnalysis::transferCall(const Instruction& call) {
    Fact result = Fact::of(types::passed);
    if (call.op == Op::CallDirect) {
        result = program_.callFunction(index_, call.function, std::span(operands_).subspan(1));
    } else if (const Instruction* lookup = uses_.definer(call.operands[0])) {
        const bool isMethod = lookup->op == Op::LookupMethod || lookup->op == Op::LookupStatic;
        if (const std::string* name = isMethod ? stringLiteral(lookup->operands[1]) : nullptr) {
            result = program_.callMethod(index_, *name, std::span(operands_).subspan(2));
        } else if (lookup->op == Op::LookupConstructor) {
            result = program_.callConstructor(index_);
        }
    }
    return result;
}

Fact FunctionAnalysis::callBuiltin(const Instruction& call) {
    const abi::FunctionDeclaration* builtin = abi::findBuiltinFunction(call.name);
    if (builtin == nullptr) {
        return {};
    }
    for (size_t index = 0; index < call.operands.size() && !builtin->parameters.empty(); ++index) {
        if (abi::isCallback(*builtin,
                            builtin->parameters[std::min(index, builtin->parameters.size() - 1)])) {
            noteCallable(call.operands[index]);
        }
    }
    if (const auto position = abi::indirectCallbackPosition(builtin->name);
        position && *position < operands_.size() &&
        operands_[*position].mayBe(types::string | types::array | types::reference)) {
        program_.openEverything();
    }
    const bool isSize =
        (call.name == "count" || call.name == "sizeof") && !program_.declaresMethod("count");
    const Fact declared = isSize ? Fact::ofInts({0, Range::largestSize})
                                 : declarations_.valuesOf(builtin->returnType, {});
    return resultOfBuiltin(call.name, operands_).value_or(declared);
}

void FunctionAnalysis::startGenerator(const Instruction& instruction) {
    std::vector<Fact> captures;
    for (size_t index = 0; index < declaration_.captureCount; ++index) {
        captures.push_back(program_.capture(index_, index));
    }
    program_.noteCaptures(instruction.function, captures);
    std::vector<Fact> arguments(declaration_.parameters.size(), Fact::of(types::raw));
    for (VariableId variable{0}; variable.index < function_.variables.size(); ++variable.index) {
        if (const int32_t slot = function_[variable].parameter; slot >= 0) {
            arguments.at(slot) = read(variable);
            write(variable, Fact::of(types::undefined));
        }
    }
    program_.callFunction(index_, instruction.function, arguments);
}

void FunctionAnalysis::noteFunctionName(std::string_view name) {
    if (name.find("::") != std::string_view::npos) {
        noteMethodName(name);
        return;
    }
    program_.openFunctions(name);
    if (abi::takesCallback(abi::findBuiltinFunction(name.substr(name.rfind('\\') + 1)))) {
        program_.openEverything();
    }
}

/// The name may start with a class, as in `Cart::add` and `parent::add`.
void FunctionAnalysis::noteMethodName(std::string_view name) {
    const std::string_view method = name.substr(name.rfind(':') + 1);
    program_.openMethods(method);
    // A built-in method may pass its arguments on to a function that they name.
    if (!abi::findBuiltinMethods(method).empty() || lowercased(method) == "__invoke") {
        program_.openEverything();
    }
}

/// The second element of a literal `[$object, 'method']`, or null.
const std::string* FunctionAnalysis::methodOfPair(ValueId callable) const {
    if (const abi::Constant* pair = function_.literalOf(callable)) {
        const std::vector<abi::Constant>& parts = pair->elements;
        const bool isPair = parts.size() == 4 && parts[2].kind == abi::Constant::Kind::Int &&
                            parts[2].integer == 1 && parts[3].kind == abi::Constant::Kind::String;
        return isPair ? &parts[3].text : nullptr;
    }
    const Instruction* list = uses_.definer(callable);
    const bool isPair = list != nullptr && list->op == Op::ArrayList && list->operands.size() == 2;
    return isPair ? stringLiteral(list->operands[1]) : nullptr;
}

// A closure's function is open already, and so is whatever a closure was made from.
void FunctionAnalysis::noteCallable(ValueId callable) {
    if (const std::string* name = stringLiteral(callable)) {
        noteFunctionName(*name);
    } else if (const std::string* method = methodOfPair(callable)) {
        noteMethodName(*method);
    } else if (factOf(callable).mayBe(types::string | types::array | types::reference)) {
        program_.openEverything();
    }
}

void FunctionAnalysis::noteMethodLookup(const Instruction& lookup) {
    const std::string* name = stringLiteral(lookup.operands[1]);
    const bool isConstructor = name != nullptr && lowercased(*name) == "__construct";
    if (name == nullptr || (!isConstructor && std::ranges::any_of(abi::findBuiltinMethods(*name),
                                                                  abi::takesCallback))) {
        program_.openEverything();
        return;
    }
    const auto hidesArguments = [this](const Use& use) {
        const Op op = instructionAt(function_, use.position).op;
        return op == Op::CallArray || op == Op::ClosureFromCallee || use.operand == Use::onEdge;
    };
    if (std::ranges::any_of(uses_.of(lookup.result), hidesArguments)) {
        program_.openMethods(*name);
    }
}

void FunctionAnalysis::noteDynamicUse(const Instruction& instruction) {
    bool mayMakeCallbackObject = false;
    switch (instruction.op) {
    case Op::LookupFunction:
        noteFunctionName(instruction.name);
        break;
    case Op::LookupCallable:
        noteCallable(instruction.operands[0]);
        break;
    case Op::LookupMethod:
    case Op::LookupStatic:
        noteMethodLookup(instruction);
        break;
    case Op::ClassLookup:
        mayMakeCallbackObject = abi::isCallbackClass(instruction.name);
        break;
    case Op::ClassOf:
        mayMakeCallbackObject = operands_[0].mayBe(types::string);
        break;
    case Op::DeclareClass:
        mayMakeCallbackObject =
            abi::isCallbackClass(program_.module().program.classes[instruction.number].parent);
        break;
    default:
        break;
    }
    if (mayMakeCallbackObject) {
        program_.openEverything();
    }
}

} // namespace howdah::passes
