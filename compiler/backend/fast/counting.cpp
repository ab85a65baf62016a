// Retains and releases on the fast path, and the postponing of retains.
#include "compiler/backend/fast/run.h"
#include "compiler/backend/plan/plan.h"
#include "compiler/backend/translate/compact.h"

namespace howdah::backend {
namespace {

constexpr ir::Type blockTypes = ir::types::counted.without(ir::types::place);

Odds oddsOf(ir::Type wanted, ir::Type likely) {
    if (!likely.mayBe(wanted)) {
        return Odds::Unlikely;
    }
    return likely.isWithin(wanted) ? Odds::Likely : Odds::Even;
}

llvm::Value* loadCollections(Builder& builder) {
    return builder.loadWord(builder.globals.runtimeData("hw_collections"), field::metadataPointer);
}

} // namespace

void Run::retain(const Postponed& owed) {
    const Operand value = refined(owed.value);
    if (activation.globals.options.heapDebug) {
        callRetain(activation, *owed.cause, value);
        return;
    }
    builder.when(builder.hasType(value, blockTypes), Odds::Even, [&] {
        llvm::Value* block = builder.pointer(value);
        builder.store(block, field::count,
                      builder.CreateAdd(builder.load(block, field::count), builder.getInt64(1)));
    });
}

std::optional<Run::Postponed> Run::withdraw(ir::ValueId holder) {
    const auto found = std::ranges::find(postponed, holder, &Postponed::holder);
    if (found == postponed.end()) {
        return std::nullopt;
    }
    const Postponed owed = *found;
    postponed.erase(found);
    currentExit = nullptr;
    return owed;
}

Operand Run::share(const Operand& value) {
    if (value.mayBe(blockTypes) && activation.resultType(*current).mayBe(blockTypes) &&
        !activation.frame.isAbsent()) {
        postponed.push_back(
            {current->result, builder.narrow(value, activation.resultType(*current)), current});
    }
    return value;
}

Operand Run::shareMember(const Operand& value) {
    if (value.mayBe(ir::types::destructible) && current->result && !activation.frame.isAbsent()) {
        llvm::AllocaInst*& collections = code.collectionsAtRead[current->result.index];
        if (collections == nullptr) {
            collections = builder.allocate(builder.getInt64Ty(), "collections");
            llvm::IRBuilder<>(collections->getNextNode())
                .CreateStore(builder.getInt64(-1), collections);
        }
        builder.CreateStore(loadCollections(builder), collections);
    }
    return share(value);
}

Operand Run::shareImmortal(const Operand& value) {
    if (current->result) {
        immortals.insert(current->result.index);
    }
    return value;
}

void Run::passOn(size_t index) {
    if (std::optional<Postponed> owed = withdraw(current->operands[index])) {
        owed->holder = current->result;
        postponed.push_back(*owed);
    }
}

Operand Run::take(size_t index) {
    if (const std::optional<Postponed> owed = withdraw(current->operands[index])) {
        retain(*owed);
    }
    return operand(index);
}

Operand Run::takeLater(size_t index) {
    if (activation.globals.plan.analyses->countsRoots) {
        return take(index);
    }
    for (Postponed& owed : postponed) {
        if (owed.holder == current->operands[index]) {
            owed.holder = {};
        }
    }
    return operand(index);
}

void Run::settle(ir::Type type) {
    std::vector<Postponed> later;
    for (const Postponed& owed : postponed) {
        if (refined(owed.value).mayBe(type)) {
            retain(owed);
            currentExit = nullptr;
        } else {
            later.push_back(owed);
        }
    }
    postponed = std::move(later);
}

bool Run::isHeldElsewhere(size_t index) const {
    const ir::ValueId id = current->operands[index];
    return activation.frame.isAbsent() || immortals.contains(id.index) ||
           activation.function.isTrivial(id) ||
           std::ranges::find(postponed, id, &Postponed::holder) != postponed.end();
}

void Run::release(size_t index) {
    const ir::ValueId id = current->operands[index];
    if (isHeldElsewhere(index)) {
        withdraw(id);
        return;
    }
    const Operand value = operand(index);
    for (Postponed& owed : postponed) {
        if (!owed.holder && owed.value.payload == value.payload && !value.mayBe(ir::types::place)) {
            owed.holder = id;
            withdraw(id);
            return;
        }
    }
    if (!value.mayBe(ir::types::place)) {
        const bool isAlone = current->op == ir::Op::Release;
        if (isAlone && !value.mayBe(ir::types::reference) && !likely(index).mayBe(blockTypes)) {
            expect(value, value.type.without(blockTypes));
        } else {
            release(value, likely(index));
        }
    } else if (value.tag != builder.getInt64(0)) {
        settle();
        builder.when(builder.CreateIsNotNull(value.tag), Odds::Even, [&] {
            if (activation.globals.options.heapDebug) {
                callRelease(activation, *current, value);
            } else {
                releaseBlock(builder.operand(ir::types::object, value.tag), ir::types::object);
            }
        });
        activation.frame.forget();
    }
}

void Run::release(const Operand& value, ir::Type likely) {
    if (!value.mayBe(blockTypes)) {
        return;
    }
    settle();
    if (activation.globals.options.heapDebug) {
        callRelease(activation, *current, value);
        return;
    }
    const Odds odds = value.mayBe(ir::types::reference) ? Odds::Even : oddsOf(blockTypes, likely);
    builder.when(builder.hasType(value, blockTypes), odds, [&] { releaseBlock(value, likely); });
}

// Giving back a count that was taken from a container makes no garbage by itself. If the container
// let go meanwhile, that release made the root, which is still there unless the collector has run.
llvm::Value* Run::mayHaveBecomeRoot(llvm::Value* block) {
    if (current->op == ir::Op::Release) {
        if (llvm::AllocaInst* collections =
                code.collectionsAtRead.lookup(current->operands[0].index)) {
            return builder.CreateICmpNE(builder.CreateLoad(builder.getInt64Ty(), collections),
                                        loadCollections(builder));
        }
    }
    return builder.hasBits(builder.load(block, field::info), abi::Header::rootCandidate);
}

void Run::releaseBlock(const Operand& value, ir::Type likely) {
    llvm::Value* block = builder.pointer(value);
    llvm::Value* count = builder.CreateSub(builder.load(block, field::count), builder.getInt64(1));
    builder.store(block, field::count, count);

    llvm::Value* needsRuntime = builder.CreateIsNull(count);
    const bool mayBeRoot = value.mayBe(ir::types::destructible);
    if (mayBeRoot) {
        needsRuntime = builder.CreateLogicalOr(needsRuntime, mayHaveBecomeRoot(block));
    }
    builder.when(needsRuntime, likely == ir::types::string ? Odds::Even : Odds::Unlikely, [&] {
        if (mayBeRoot && activation.globals.source.hasDestructors) {
            activation.publish(*current);
            activation.frame.forget();
        }
        builder.callRuntime("hw_finish_release", builder.getVoidTy(), {block});
    });
}

} // namespace howdah::backend
