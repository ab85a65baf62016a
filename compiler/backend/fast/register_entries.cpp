// Finds the functions that gain from taking arguments in registers, and adapts ordinary calls.
#include "compiler/backend/fast/register_entries.h"

#include "compiler/backend/plan/plan.h"
#include "compiler/backend/translate/frame.h"
#include "compiler/backend/translate/variables.h"

namespace howdah::backend {
namespace {

using ir::Op;
using EntryKind = abi::FunctionDeclaration::Kind;

/// Every way out of a fast path fills the frame, so the code grows with these.
constexpr size_t mostInstructions = 160;
constexpr size_t mostParameters = 6;

std::vector<bool> findDirectTargets(const std::deque<FunctionFacts>& facts) {
    std::vector<bool> isTarget(facts.size());
    for (const FunctionFacts& caller : facts) {
        for (ir::BlockId block{0}; block.index < caller.function.blocks.size(); ++block.index) {
            for (const ir::Instruction& instruction : caller.function[block].instructions) {
                const uint32_t target = instruction.op == Op::CallDirect
                                            ? instruction.function
                                            : caller.likelyTarget(instruction);
                if (target != abi::noFunction && caller.isHot(block)) {
                    isTarget[target] = true;
                }
            }
        }
    }
    return isTarget;
}

/// What each argument may be on entry, or nothing if the function does not qualify.
std::optional<std::vector<ir::Type>> argumentTypes(const FunctionFacts& facts) {
    const ir::Function& function = facts.function;
    std::vector<bool> mayBeMissing(function.variables.size());
    size_t size = 0;
    for (const ir::Block& block : function.blocks) {
        size += block.isCleanup ? 0 : block.instructions.size();
        for (const ir::Instruction& instruction : block.instructions) {
            if (instruction.op == Op::ParameterCheck || instruction.op == Op::ParameterMissing) {
                mayBeMissing[instruction.variable.index] = true;
            }
        }
    }
    std::vector<ir::Type> types(facts.declaration.parameters.size(), ir::types::raw);
    const bool isNamed = facts.declaration.kind == EntryKind::Function ||
                         facts.declaration.kind == EntryKind::Method;
    if (!isNamed || facts.hasLoops() || size > mostInstructions || types.size() > mostParameters ||
        exposesVariables(function)) {
        return std::nullopt;
    }
    size_t found = 0;
    for (size_t index = 0; index < function.variables.size(); ++index) {
        const ir::Variable& variable = function.variables[index];
        if (variable.parameter >= 0) {
            ++found;
            const ir::Type defined = variable.type.without(ir::types::undefined);
            types[variable.parameter] = mayBeMissing[index] || defined.isEmpty()
                                            ? variable.type | ir::types::undefined
                                            : defined;
        }
    }
    return found == types.size() ? std::optional(types) : std::nullopt;
}

} // namespace

void defineOrdinaryEntry(Globals& globals, uint32_t index) {
    const RegisterEntry& entry = *globals.registerEntry(index);
    Builder builder(globals, globals.entry(index));
    Frame frame(builder, index);
    frame.checkStack();
    std::vector<Operand> arguments;
    for (const ir::Type type : entry.parameters) {
        arguments.push_back(
            builder.load(builder.argumentSlot(frame.address(), arguments.size()), type));
    }
    builder.store(globals.runtimeData("hw_frame"), field::currentFrame,
                  builder.load(frame.address(), field::frameParent));
    llvm::CallInst* call =
        callRegisterEntry(builder, entry, frame.address(), frame.self(), arguments);
    call->setIsNoInline();
    call->setTailCall();
    builder.CreateRet(call);
}

void declareRegisterEntry(Globals& globals, uint32_t index, RegisterEntry& entry) {
    llvm::Function* ordinary = globals.entry(index);
    entry.body = llvm::Function::Create(signatureOf(globals, entry), ordinary->getLinkage(),
                                        globals.plan.symbols.ofFunction(index), globals.module);
    entry.body->copyAttributesFrom(ordinary);
    entry.body->getArg(0)->setName("frame");
}

bool isEnteredDirectly(const ir::Module& module, uint32_t target, size_t argumentCount) {
    if (target == abi::noFunction || module.functions[target].blocks.empty()) {
        return false;
    }
    const abi::FunctionDeclaration& declaration = module.program.functions[target];
    return argumentCount <= declaration.parameters.size() && !declaration.isVariadic() &&
           declaration.attributes.empty() &&
           (declaration.modifiers & abi::modifier::returnsReference) == 0;
}

std::unordered_map<uint32_t, RegisterEntry>
planRegisterEntries(const std::deque<FunctionFacts>& facts) {
    std::unordered_map<uint32_t, RegisterEntry> entries;
    const std::vector<bool> isTarget = findDirectTargets(facts);
    for (uint32_t index = 0; index < facts.size(); ++index) {
        if (!isTarget[index] || !isEnteredDirectly(facts[index].module, index, 0)) {
            continue;
        }
        if (std::optional<std::vector<ir::Type>> types = argumentTypes(facts[index])) {
            entries[index] = {nullptr, facts[index].declaration.kind == EntryKind::Method,
                              std::move(*types)};
        }
    }
    return entries;
}

llvm::FunctionType* signatureOf(const Globals& globals, const RegisterEntry& entry) {
    std::vector<llvm::Type*> words(entry.takesFrame ? 1 : 0, globals.pointerType);
    if (entry.takesSelf) {
        words.push_back(globals.wordType);
    }
    for (const ir::Type type : entry.parameters) {
        words.push_back(type == ir::types::real ? llvm::Type::getDoubleTy(globals.context)
                                                : globals.wordType);
        if (needsTag(type)) {
            words.push_back(globals.wordType);
        }
    }
    return llvm::FunctionType::get(globals.valueType, words, false);
}

llvm::CallInst* callRegisterEntry(Builder& builder, const RegisterEntry& entry, llvm::Value* frame,
                                  llvm::Value* self, llvm::ArrayRef<Operand> arguments) {
    llvm::SmallVector<llvm::Value*, 16> words(entry.takesFrame ? 1 : 0, frame);
    if (entry.takesSelf) {
        words.push_back(self);
    }
    for (const auto [type, argument] : llvm::zip_equal(entry.parameters, arguments)) {
        words.push_back(
            builder.convert(argument.payload, entry.body->getArg(words.size())->getType()));
        if (needsTag(type)) {
            words.push_back(argument.tag);
        }
    }
    return builder.CreateCall(entry.body, words);
}

} // namespace howdah::backend
