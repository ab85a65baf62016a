// A run of instructions emitted as one straight, guarded path.
//
// Each instruction's fast path checks what it assumes before it changes anything. A failed check
// leaves for a second, compact copy of the run, at the same instruction; the two meet again at the
// end. So the fast path has no call that could change memory and no merge that could lose a type,
// and what one instruction checked holds for the next.
//
// A retain is postponed for as long as nothing could tell: until a count is tested or lowered, the
// value is handed on, or the fast path is left. If its release comes first, both vanish.
#pragma once

#include "compiler/backend/fast/hot_code.h"

#include <llvm/ADT/DenseSet.h>
#include <optional>

namespace howdah::backend {

/// An op's result on the fast path (Undefined if it has none), or nothing if it has no fast path
/// for these operands. An emitter that gives nothing has changed no memory.
using Fast = std::optional<Operand>;

class Run {
public:
    explicit Run(HotCode& code);

    /// Appends the instruction if it has a fast path.
    bool append(const ir::Instruction& instruction, llvm::function_ref<Fast(Run&)> emit);
    /// Emits the compact copy and joins it. A terminator, if one is given, ends each copy instead.
    void finish(const ir::Instruction* terminator = nullptr);

    // For the emitters: the instruction being emitted

    const ir::Instruction& instruction() const { return *current; }
    Operand operand(size_t index);
    /// What an operand or the result probably is, within what it can be.
    ir::Type likely(size_t index);
    ir::Type likelyResult() const;
    ir::Type likelyHeld(ir::VariableId variable) const;
    /// Whether to bet that an array, or the one in a place, is a list. That pays in a tight loop.
    bool betsOnList(size_t index) const;
    bool isLikelyList(size_t index) const;
    bool isLikelyFilled(size_t index) const;
    /// Empty if there is no guess.
    ir::Type likelyInPlace(size_t index) const {
        return guesses.ofValue(activation.index, current->operands[index]);
    }
    /// Whether the slot that a value is read from, or that a place names, may well hold a
    /// Reference.
    bool comesFromReference(ir::ValueId value) const {
        return value && guesses.of(activation.index, value).levels[0].mayBe(shape::referenced);
    }
    bool isInLaterPass() const { return code.isInLaterPass; }
    const FramelessCopies& frameless() const { return code.frameless; }
    Operand nothing() { return builder.unit(ir::types::undefined); }

    // Guards

    void require(llvm::Value* condition);
    /// Ends the current LLVM block by leaving the fast path.
    void giveUp();
    Operand require(const Operand& value, ir::Type type);
    /// Like `require`, and the rest of the run knows it too. So it must not be used conditionally.
    Operand expect(const Operand& value, ir::Type type);
    Operand expect(size_t index, ir::Type type) { return expect(operand(index), type); }

    // Variables

    Operand read(ir::VariableId variable);
    void write(ir::VariableId variable, const Operand& value);
    /// Call after a write that only some paths make.
    void forget(ir::VariableId variable) { privateVariables.erase(variable.index); }

    // Counts. None of these may be used conditionally.

    /// The result is `value` with a retain, which is postponed.
    Operand share(const Operand& value);
    /// Likewise, for a value that stays in an array or an object.
    Operand shareMember(const Operand& value);
    /// The result is a literal of the runtime's, which needs no count.
    Operand shareImmortal(const Operand& value);
    /// The result takes over the count of a consumed operand, even a postponed one.
    void passOn(size_t index);
    /// Makes the postponed retain of an operand, before it is stored somewhere.
    Operand take(size_t index);
    /// The same for a store in a variable or in `$this`, where the retain can wait. No garbage
    /// comes of a move there, so a later release of the same value may cancel it.
    Operand takeLater(size_t index);
    /// Makes the postponed retains of the values that may have this type.
    void settle(ir::Type type = ir::types::raw);
    /// Whether releasing the operand is sure to free nothing.
    bool isHeldElsewhere(size_t index) const;
    /// Releases an operand, or the owner of a place.
    void release(size_t index);
    void release(const Operand& value, ir::Type likely);

    /// Calls a function of runtime/abi/entry/shortcuts.h, or another that changes nothing visible.
    llvm::Value* callPure(llvm::StringRef name, llvm::Type* result,
                          llvm::ArrayRef<llvm::Value*> arguments);

    Activation& activation;
    Builder& builder;
    const FunctionFacts& facts;
    /// For each one-byte string that the run has made, by its payload: the byte.
    llvm::DenseMap<llvm::Value*, llvm::Value*> bytes;

private:
    struct Postponed {
        ir::ValueId holder;
        Operand value;
        const ir::Instruction* cause;
    };

    struct Step {
        const ir::Instruction* instruction;
        llvm::BasicBlock* compactEntry = nullptr;
    };

    Operand refined(const Operand& value);
    llvm::BasicBlock* exit();
    void retain(const Postponed& postponed);
    std::optional<Postponed> withdraw(ir::ValueId holder);
    llvm::Value* mayHaveBecomeRoot(llvm::Value* block);
    void releaseBlock(const Operand& value, ir::Type likely);

    HotCode& code;
    const Guesses& guesses;
    const ir::Instruction* current = nullptr;
    std::vector<Step> steps;
    bool hasExit = false;
    /// Where the current instruction goes when the run ends before it.
    llvm::BasicBlock* join = nullptr;
    /// Null once the postponed retains have changed, since an exit makes them.
    llvm::BasicBlock* currentExit = nullptr;
    llvm::DenseMap<uint32_t, Operand> values;
    llvm::DenseMap<uint32_t, Operand> privateVariables;
    llvm::DenseMap<llvm::Value*, ir::Type> typesOfTags;
    llvm::DenseSet<uint32_t> immortals;
    std::vector<Postponed> postponed;
};

} // namespace howdah::backend
