// Guards, exits and the compact copy of a run.
#include "compiler/backend/fast/run.h"

#include "compiler/backend/translate/compact.h"

namespace howdah::backend {
namespace {

ir::Type within(ir::Type guess, ir::Type possible) {
    return guess.mayBe(possible) ? guess & possible : possible;
}

} // namespace

Run::Run(HotCode& code)
    : activation(code.activation), builder(activation.builder), facts(code.facts), code(code),
      guesses(code.guesses) {}

bool Run::append(const ir::Instruction& instruction, llvm::function_ref<Fast(Run&)> emit) {
    current = &instruction;
    currentExit = nullptr;
    steps.push_back({&instruction});
    activation.begin(instruction);
    const Fast result = emit(*this);
    if (!result) {
        join = steps.back().compactEntry;
        steps.pop_back();
        return false;
    }
    if (instruction.result) {
        if (hasExit) {
            activation.allowRedefinition(instruction.result);
        }
        const Operand narrowed = builder.narrow(*result, activation.resultType(instruction));
        activation.define(instruction, narrowed);
        values[instruction.result.index] = narrowed;
    }
    return true;
}

void Run::finish(const ir::Instruction* terminator) {
    settle();
    if (terminator != nullptr) {
        emitCompact(activation, *terminator);
        steps.push_back({terminator});
    } else if (hasExit) {
        join = join != nullptr ? join : builder.newBlock("join");
        builder.CreateBr(join);
    }

    bool isOpen = false;
    for (const Step& step : steps) {
        if (step.compactEntry != nullptr) {
            if (std::exchange(isOpen, true)) {
                builder.CreateBr(step.compactEntry);
            }
            builder.enter(step.compactEntry);
            activation.frame.forget();
        }
        if (isOpen) {
            emitCompact(activation, *step.instruction);
        }
    }
    if (join != nullptr) {
        if (isOpen) {
            builder.CreateBr(join);
        }
        builder.enter(join);
        activation.frame.forget();
    }
}

Operand Run::refined(const Operand& value) {
    const auto known = typesOfTags.find(value.tag);
    return known == typesOfTags.end() ? value : builder.narrow(value, known->second);
}

Operand Run::operand(size_t index) {
    const auto [entry, isNew] = values.try_emplace(current->operands[index].index);
    if (isNew) {
        entry->second = activation.operand(*current, index);
    }
    return refined(entry->second);
}

ir::Type Run::likely(size_t index) {
    return within(guesses.ofValue(activation.index, current->operands[index]), operand(index).type);
}

bool Run::betsOnList(size_t index) const {
    return code.loopExits && isLikelyList(index);
}

bool Run::isLikelyList(size_t index) const {
    return guesses.of(activation.index, current->operands[index]).isList();
}

bool Run::isLikelyFilled(size_t index) const {
    return guesses.of(activation.index, current->operands[index]).levels[0].mayBe(shape::listed);
}

ir::Type Run::likelyResult() const {
    const ir::Type possible = activation.resultType(*current);
    return current->result ? within(guesses.ofValue(activation.index, current->result), possible)
                           : possible;
}

ir::Type Run::likelyHeld(ir::VariableId variable) const {
    return within(guesses.ofVariable(activation.index, variable), ir::types::mixed);
}

llvm::BasicBlock* Run::exit() {
    if (activation.frame.isAbsent()) {
        return code.failure();
    }
    if (currentExit != nullptr) {
        return currentExit;
    }
    hasExit = !code.loopExits;
    llvm::BasicBlock*& entry =
        code.loopExits ? (*code.loopExits)[current] : steps.back().compactEntry;
    entry = entry != nullptr ? entry : builder.newBlock("slow");
    currentExit = entry;
    if (!postponed.empty()) {
        const llvm::IRBuilderBase::InsertPointGuard keepPosition(builder);
        currentExit = builder.newBlock("settle");
        builder.enter(currentExit);
        for (const Postponed& owed : postponed) {
            activation.frame.forget();
            callRetain(activation, *owed.cause, refined(owed.value));
        }
        activation.frame.forget();
        builder.CreateBr(entry);
    }
    return currentExit;
}

void Run::giveUp() {
    builder.CreateBr(exit());
}

void Run::require(llvm::Value* condition) {
    if (condition != builder.getTrue()) {
        llvm::BasicBlock* next = builder.newBlock("fast");
        builder.branch(condition, next, exit(), Odds::Likely);
        builder.enter(next);
    }
}

Operand Run::require(const Operand& value, ir::Type type) {
    require(builder.hasType(value, type));
    return builder.narrow(value, type);
}

Operand Run::expect(const Operand& value, ir::Type type) {
    const Operand result = require(refined(value), type);
    if (!llvm::isa<llvm::Constant>(value.tag)) {
        typesOfTags[value.tag] = result.type;
    }
    return result;
}

Operand Run::read(ir::VariableId variable) {
    if (!activation.function[variable].isPrivate && !activation.variables.isInCell(variable)) {
        return activation.variables.read(variable);
    }
    const auto [entry, isNew] = privateVariables.try_emplace(variable.index);
    if (isNew) {
        entry->second = activation.variables.read(variable);
    }
    return refined(entry->second);
}

void Run::write(ir::VariableId variable, const Operand& value) {
    activation.variables.write(variable, value);
    privateVariables[variable.index] = value;
}

llvm::Value* Run::callPure(llvm::StringRef name, llvm::Type* result,
                           llvm::ArrayRef<llvm::Value*> arguments) {
    llvm::CallInst* call = builder.callRuntime(name, result, arguments);
    call->setOnlyReadsMemory();
    call->addFnAttr(llvm::Attribute::WillReturn);
    return call;
}

} // namespace howdah::backend
