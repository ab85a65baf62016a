// Runs the parts of the verifier in order, and words their failures.
#include "compiler/ir/verifier.h"

#include "compiler/ir/effects.h"
#include "compiler/ir/live_range.h"
#include "compiler/ir/printer.h"
#include "compiler/ir/verification.h"

#include <algorithm>
#include <fmt/core.h>
#include <functional>

namespace howdah::ir {

namespace {

constexpr size_t mostFailures = 100;
constexpr size_t longestPathShown = 12;

/// `%4 (element.get)`, or `%5 (read from $row)` for a retain.
std::string nameValue(const Function& function, const Uses& uses, ValueId value) {
    const Instruction* source = uses.definer(value);
    if (source == nullptr) {
        return printValue(function, value);
    }
    std::string what(info(source->op).spelling);
    if (source->variable) {
        what += " $" + function[source->variable].name;
    } else if (source->op == Op::Retain && !source->reason.empty()) {
        what = source->reason;
    }
    return fmt::format("{} ({})", printValue(function, value), what);
}

std::string findDeclarationProblem(const Module& module) {
    const abi::ProgramDeclaration& program = module.program;
    const size_t count = module.functions.size();
    if (count == 0 || program.functions.size() != count) {
        return "the module needs a main script, and one declaration for each function";
    }
    if (program.functions[0].kind != abi::FunctionDeclaration::Kind::Script) {
        return "the first function is not a script";
    }
    const auto hasBody = [&](uint32_t index) {
        return index < count && !module.functions[index].blocks.empty();
    };
    if (!hasBody(0) ||
        !std::ranges::all_of(program.files, hasBody, &abi::FileDeclaration::script)) {
        return "a file has no script";
    }
    for (const abi::ClassDeclaration& declaration : program.classes) {
        if (std::ranges::any_of(declaration.methods, [&](uint32_t id) { return id >= count; })) {
            return fmt::format("class {} has a method that does not exist", declaration.name);
        }
    }
    return {};
}

void verifyFunction(const Verification& verification, Rules rules, std::vector<bool>& idsSeen) {
    const size_t before = verification.failures.size();
    const auto isSound = [&] {
        return verification.failures.size() == before;
    };
    verifyStructure(verification, idsSeen);
    if (!isSound() || verification.function.blocks.empty()) {
        return;
    }
    const ControlFlow flow(verification.function);
    const Uses uses(verification.function, flow);
    verifyDominance(verification, flow, uses);
    if (isSound()) {
        verifyTypes(verification);
    }
    if (!isSound() || rules != Rules::All || !verification.module.ownershipPlaced) {
        return;
    }
    verifyBalance(verification, flow, uses);
    if (isSound()) {
        verifyBorrows(verification, flow, uses);
    }
    verifyVariablesEmptied(verification, flow);
}

} // namespace

Failure& Verification::fail(Failure::Kind kind, const Instruction* at, std::string message) const {
    Failure& failure = failures.emplace_back();
    failure.kind = kind;
    failure.message = std::move(message);
    failure.pass = module.stage;
    failure.function = indexOf(module, function);
    failure.span = function.span;
    if (at != nullptr) {
        failure.instruction = at->id;
        failure.span = at->span;
        failure.line = at->line;
    }
    return failure;
}

Failure& Verification::fail(Failure::Kind kind, const ControlFlow& flow, const Uses& uses,
                            ValueId value, Position at, const std::string& predicate) const {
    Failure& failure = fail(kind, &instructionAt(function, at),
                            nameValue(function, uses, value) + " " + predicate);
    failure.value = value;
    if (const Instruction* source = uses.definer(value)) {
        failure.definition = source->id;
        if (kind == Failure::Kind::Leak) {
            failure.span = source->span;
            failure.line = source->line;
        }
    }
    if (const BlockId home = uses.definition(value).block;
        home && failures.size() <= mostFailures) {
        failure.path = flow.findPath(home, at.block);
    }
    return failure;
}

void verifyDominance(const Verification& verification, const ControlFlow& flow, const Uses& uses) {
    const Function& function = verification.function;
    const bool maySuspend = declarationOf(verification.module, function).kind ==
                            abi::FunctionDeclaration::Kind::GeneratorBody;
    LiveRange range(flow);
    for (ValueId value{0}; value.index < function.values.size(); ++value.index) {
        if (function.literalOf(value) != nullptr) {
            continue;
        }
        range.start(uses.definition(value));
        const auto all = uses.of(value);
        const auto stray = std::ranges::find_if(
            all, [&](const Use& use) { return !range.extendTo(use.position); });
        if (stray != all.end()) {
            verification.fail(Failure::Kind::Structure, flow, uses, value, stray->position,
                              "is used where it may not have been defined");
        } else if (maySuspend && range.crossesSuspension(function)) {
            verification.fail(Failure::Kind::Structure, flow, uses, value, all.back().position,
                              "is used after a suspension, which only variables survive");
        }
    }
}

std::vector<Failure> verify(const Module& module, Rules rules) {
    std::vector<Failure> failures;
    if (std::string problem = findDeclarationProblem(module); !problem.empty()) {
        failures.push_back({.message = std::move(problem), .pass = module.stage});
        return failures;
    }
    std::vector<bool> idsSeen(module.nextInstructionId);
    for (const Function& function : module.functions) {
        verifyFunction({module, function, failures}, rules, idsSeen);
    }
    // A caller that tolerates ownership failures must still see the others.
    if (!std::ranges::all_of(failures, &Failure::isOwnership)) {
        std::erase_if(failures, std::mem_fn(&Failure::isOwnership));
    }
    failures.resize(std::min(failures.size(), mostFailures));
    return failures;
}

std::string describe(const Module& module, const Failure& failure) {
    if (failure.function >= module.functions.size()) {
        return failure.message;
    }
    const Function& function = module.functions[failure.function];
    std::string text =
        fmt::format("{}\n  in @{} after {}", failure.message, function.symbol, failure.pass);
    if (failure.line != 0) {
        text += fmt::format(", from PHP line {}", failure.line);
    }
    const size_t length = failure.path.size();
    for (size_t step = 0; step < length; ++step) {
        const bool isShown = step < longestPathShown / 2 || length - step <= longestPathShown / 2;
        if (isShown && failure.path[step].index < function.blocks.size()) {
            text += step == 0 ? "\n  path: " : " -> ";
            text += printBlockName(function, failure.path[step]);
        } else if (step == longestPathShown / 2) {
            text += " -> ...";
        }
    }
    return text;
}

} // namespace howdah::ir
