// Declares and translates the frameless copies, callees first.
#include "compiler/backend/fast/frameless_copies.h"

#include "compiler/backend/fast/hot_code.h"
#include "compiler/backend/fast/register_entries.h"

#include <llvm/Transforms/Utils/Cloning.h>

namespace howdah::backend {
namespace {

/// In IR instructions, for all the calls of a function to itself together.
constexpr size_t largestSelfInlining = 200;

bool hasDefault(const ir::Function& function, ir::VariableId parameter) {
    return llvm::any_of(function.blocks, [&](const ir::Block& block) {
        return llvm::any_of(block.instructions, [&](const ir::Instruction& instruction) {
            return instruction.op == ir::Op::ParameterMissing && instruction.variable == parameter;
        });
    });
}

/// Callers check their arguments against this, so it may rest on a guess.
ir::Type passedType(const FunctionFacts& facts, ir::VariableId parameter, ir::Type guess) {
    const ir::Variable& variable = facts.function[parameter];
    if (facts.declaration.parameters[variable.parameter].byReference) {
        return ir::types::reference;
    }
    const ir::Type possible = variable.type & ir::types::mixed;
    const ir::Type likely = guess & possible;
    const ir::Type type = likely.isEmpty() || needsTag(likely) ? possible : likely;
    return hasDefault(facts.function, parameter) ? type | ir::types::undefined : type;
}

/// Half of the calls in a recursion reach its base case, and cost little but the call.
void inlineIntoItself(llvm::Function& function, size_t size) {
    llvm::SmallVector<llvm::CallInst*> calls;
    for (llvm::User* user : function.users()) {
        if (auto* call = llvm::cast<llvm::CallInst>(user); call->getFunction() == &function) {
            calls.push_back(call);
        }
    }
    if (calls.empty() || calls.size() * size > largestSelfInlining) {
        return;
    }
    llvm::ValueToValueMapTy copiedValues;
    llvm::Function* twin = llvm::CloneFunction(&function, copiedValues);
    for (llvm::CallInst* call : calls) {
        call->setCalledFunction(twin);
        llvm::InlineFunctionInfo inlining;
        llvm::InlineFunction(*call, inlining, false, nullptr, false);
    }
}

/// Copies that were translated meanwhile may call it.
void replaceByFailure(Globals& globals, llvm::Function& function) {
    function.deleteBody();
    function.setLinkage(llvm::Function::InternalLinkage);
    static_assert(abi::Tag::Undefined == abi::Tag{});
    Builder(globals, &function).CreateRet(llvm::Constant::getNullValue(globals.valueType));
}

} // namespace

void FramelessCopies::defineCalleesOf(uint32_t function) {
    const FunctionFacts& caller = facts[function];
    for (ir::BlockId block{0}; block.index < caller.function.blocks.size(); ++block.index) {
        if (!caller.isHot(block)) {
            continue;
        }
        for (const ir::Instruction& instruction : caller.function[block].instructions) {
            for (const uint32_t target : readOnly.targetsOf(caller, instruction)) {
                define(target);
            }
        }
    }
}

std::vector<uint32_t> FramelessCopies::targetsOf(const FunctionFacts& caller,
                                                 const ir::Instruction& instruction) const {
    const std::vector<uint32_t> targets = readOnly.targetsOf(caller, instruction);
    const auto fails = [this](uint32_t target) {
        return copies.at(target).alwaysFails;
    };
    return llvm::any_of(targets, fails) ? std::vector<uint32_t>() : targets;
}

void FramelessCopies::define(uint32_t function) {
    if (copies.contains(function)) {
        return;
    }
    Copy& copy = copies[function] = {declare(function)};
    defineCalleesOf(function);
    copy.alwaysFails = !globals.plan.hasCode(function) || !translate(function, copy.entry);
    if (copy.alwaysFails) {
        replaceByFailure(globals, *copy.entry.body);
    } else {
        inlineIntoItself(*copy.entry.body, readOnly.sizeOf(function));
    }
}

RegisterEntry FramelessCopies::declare(uint32_t function) {
    const FunctionFacts& callee = facts[function];
    RegisterEntry entry{
        .takesSelf = callee.declaration.kind == abi::FunctionDeclaration::Kind::Method,
        .parameters = std::vector(callee.declaration.parameters.size(), ir::types::passed),
        .takesFrame = false};
    for (ir::VariableId id{0}; id.index < callee.function.variables.size(); ++id.index) {
        if (const int32_t position = callee.function[id].parameter; position >= 0) {
            entry.parameters[position] = passedType(callee, id, guesses.ofVariable(function, id));
        }
    }
    const std::string symbol =
        globals.plan.symbols.ofFunction(function) + std::string(Symbols::variantMark) + "frameless";
    entry.body = globals.runtimeFunction(symbol, signatureOf(globals, entry));
    entry.body->setLinkage(llvm::Function::InternalLinkage);
    globals.addCodeAttributes(*entry.body);
    entry.body->setOnlyReadsMemory();
    return entry;
}

bool FramelessCopies::translate(uint32_t function, const RegisterEntry& entry) {
    Builder builder(globals, entry.body);
    builder.SetCurrentDebugLocation(locations.beginFunction(function, entry.body));
    Activation activation(builder, locations, function, &entry);
    HotCode code(activation, facts[function], guesses, *this);
    while (const ir::BlockId block = activation.enterNextBlock()) {
        if (code.facts.isHot(block)) {
            code.emit(block);
        } else {
            builder.CreateBr(code.failure());
        }
    }
    return !code.lacksFastPath && !exposesVariables(activation.function) &&
           activation.frame.address()->use_empty();
}

} // namespace howdah::backend
