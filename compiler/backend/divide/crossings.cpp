// Demotes what crosses a region's edge to the stack, and promotes it again inside each loop.
#include "compiler/backend/divide/crossings.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>
#include <set>

namespace howdah::backend {
namespace {

/// Null for a block outside the regions.
using RegionMap = llvm::DenseMap<const llvm::BasicBlock*, const CodeRegion*>;

template <typename Test>
std::vector<llvm::Instruction*> instructionsThat(llvm::Function& function, Test test) {
    std::vector<llvm::Instruction*> found;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
        if (test(instruction)) {
            found.push_back(&instruction);
        }
    }
    return found;
}

bool joinsRegions(const llvm::Instruction& instruction, const RegionMap& regions) {
    const auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction);
    return phi != nullptr && llvm::any_of(phi->blocks(), [&](const llvm::BasicBlock* source) {
               return regions.lookup(source) != regions.lookup(phi->getParent());
           });
}

bool leavesRegion(const llvm::Instruction& instruction, const RegionMap& regions) {
    return !llvm::isa<llvm::AllocaInst>(instruction) &&
           llvm::any_of(instruction.users(), [&](const llvm::User* user) {
               return regions.lookup(llvm::cast<llvm::Instruction>(user)->getParent()) !=
                      regions.lookup(instruction.getParent());
           });
}

/// The point before which a value must be ready for this use.
llvm::Instruction* pointOf(const llvm::Use& use) {
    auto* user = llvm::cast<llvm::Instruction>(use.getUser());
    auto* phi = llvm::dyn_cast<llvm::PHINode>(user);
    return phi != nullptr ? phi->getIncomingBlock(use)->getTerminator() : user;
}

bool leavesBlock(const llvm::Instruction& instruction) {
    return llvm::any_of(instruction.uses(), [&](const llvm::Use& use) {
        return pointOf(use)->getParent() != instruction.getParent();
    });
}

/// The blocks after which control can leave their region and come back in at another block. A value
/// of theirs must outlast the part's return, even if only that part uses it.
llvm::DenseSet<const llvm::BasicBlock*> blocksBeforeReentry(llvm::Function& function,
                                                            llvm::ArrayRef<CodeRegion> regions,
                                                            const RegionMap& map) {
    const llvm::DominatorTree dominators(function);
    dominators.updateDFSNumbers();
    llvm::DenseSet<const llvm::BasicBlock*> found;
    for (const CodeRegion& region : regions) {
        const auto isOutside = [&](const llvm::BasicBlock* block) {
            return map.lookup(block) != &region;
        };
        std::set<unsigned> entries;
        for (const llvm::BasicBlock* block : region) {
            if (llvm::any_of(llvm::predecessors(block), isOutside)) {
                entries.insert(dominators[block]->getDFSNumIn());
            }
        }
        for (const llvm::BasicBlock* block : region) {
            const auto next = entries.upper_bound(dominators[block]->getDFSNumIn());
            if (next != entries.end() && *next < dominators[block]->getDFSNumOut()) {
                found.insert(block);
            }
        }
    }
    return found;
}

/// An argument's slot is worked out again at each use, so that LLVM still knows where it lies.
bool repeatAddress(llvm::Instruction* instruction) {
    auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(instruction);
    if (address == nullptr || !address->hasAllConstantIndices() ||
        !llvm::isa<llvm::Argument, llvm::AllocaInst>(address->getPointerOperand()) ||
        llvm::any_of(address->users(), llvm::IsaPred<llvm::PHINode>)) {
        return false;
    }
    for (llvm::Use& use : llvm::make_early_inc_range(address->uses())) {
        llvm::Instruction* copy = address->clone();
        copy->insertBefore(pointOf(use));
        use.set(copy);
    }
    address->eraseFromParent();
    return true;
}

void demoteCrossings(llvm::Function& function, llvm::ArrayRef<CodeRegion> regions) {
    RegionMap map;
    for (const CodeRegion& region : regions) {
        for (const llvm::BasicBlock* block : region) {
            map[block] = &region;
        }
    }
    for (llvm::Instruction* phi :
         instructionsThat(function, [&](auto& found) { return joinsRegions(found, map); })) {
        llvm::DemotePHIToStack(llvm::cast<llvm::PHINode>(phi));
    }
    const auto beforeReentry = blocksBeforeReentry(function, regions, map);
    const auto crosses = [&](const llvm::Instruction& value) {
        return leavesRegion(value, map) ||
               (beforeReentry.contains(value.getParent()) && leavesBlock(value));
    };
    for (llvm::Instruction* value : instructionsThat(function, crosses)) {
        if (!repeatAddress(value)) {
            llvm::DemoteRegToStack(*value);
        }
    }
}

/// Stricter than LLVM's test, which lets a cell be cast or marked.
bool isCell(const llvm::AllocaInst* memory) {
    return llvm::isAllocaPromotable(memory) &&
           llvm::all_of(memory->users(), llvm::IsaPred<llvm::LoadInst, llvm::StoreInst>);
}

void resize(llvm::AllocaInst* area, uint64_t bytes) {
    area->setAllocatedType(llvm::ArrayType::get(llvm::Type::getInt8Ty(area->getContext()), bytes));
    area->setAlignment(llvm::Align(sizeof(uint64_t)));
}

} // namespace

Crossings::Crossings(llvm::Function& function, llvm::ArrayRef<CodeRegion> regions)
    : function(function) {
    demoteCrossings(function, regions);
    llvm::BasicBlock& entry = function.getEntryBlock();
    for (llvm::Instruction& instruction : entry) {
        if (auto* memory = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
            allocas.push_back(memory);
            if (isCell(memory)) {
                cells.insert(memory);
            }
        }
    }
    llvm::IRBuilder<> builder(&entry, entry.begin());
    cellArea = builder.CreateAlloca(builder.getInt8Ty(), nullptr, "cells");
    slotArea = builder.CreateAlloca(builder.getInt8Ty(), nullptr, "slots");
}

void Crossings::adopt(llvm::Function& part) const {
    for (llvm::Instruction& instruction : llvm::instructions(part)) {
        for (llvm::Use& use : instruction.operands()) {
            const auto* argument = llvm::dyn_cast<llvm::Argument>(use.get());
            if (argument != nullptr && argument->getParent() == &function) {
                use.set(part.getArg(ParameterCount + argument->getArgNo()));
            }
        }
    }
}

void Crossings::copyCells(llvm::Function& loop) const {
    const auto isCellAccess = [this](const llvm::Instruction& instruction) {
        return cells.contains(llvm::getLoadStorePointerOperand(&instruction));
    };
    llvm::IRBuilder<> start(loop.getEntryBlock().getTerminator());
    llvm::DenseMap<llvm::AllocaInst*, llvm::AllocaInst*> copyOf;
    std::vector<llvm::AllocaInst*> copies;
    std::vector<llvm::Instruction*> firstReads;
    for (llvm::Instruction* access : instructionsThat(loop, isCellAccess)) {
        auto* cell = llvm::cast<llvm::AllocaInst>(llvm::getLoadStorePointerOperand(access));
        llvm::AllocaInst*& copy = copyOf[cell];
        if (copy == nullptr) {
            copy = copies.emplace_back(
                start.CreateAlloca(cell->getAllocatedType(), nullptr, cell->getName()));
            start.CreateStore(
                firstReads.emplace_back(start.CreateLoad(cell->getAllocatedType(), cell)), copy);
        }
        if (llvm::isa<llvm::StoreInst>(access)) {
            access->clone()->insertBefore(access);
        }
        access->replaceUsesOfWith(cell, copy);
    }
    llvm::DominatorTree dominators(loop);
    llvm::PromoteMemToReg(copies, dominators);
    for (llvm::Instruction* read : firstReads) {
        if (read->use_empty()) {
            read->eraseFromParent();
        }
    }
}

void Crossings::moveToArea(llvm::AllocaInst* memory, Parameter area, uint64_t offset) const {
    // A phi that names a block twice needs the same value for both.
    llvm::DenseMap<llvm::Instruction*, llvm::Value*> addresses;
    for (llvm::Use& use : llvm::make_early_inc_range(memory->uses())) {
        llvm::IRBuilder<> builder(pointOf(use));
        llvm::Function* user = pointOf(use)->getFunction();
        llvm::Value* base = area == Cells ? cellArea : slotArea;
        llvm::Value*& address = addresses[pointOf(use)];
        if (address == nullptr) {
            address = builder.CreateInBoundsPtrAdd(user == &function ? base : user->getArg(area),
                                                   builder.getInt64(offset), memory->getName());
        }
        use.set(address);
    }
    memory->eraseFromParent();
}

void Crossings::finish() {
    const llvm::DataLayout& layout = function.getParent()->getDataLayout();
    const auto isInPart = [this](const llvm::User* user) {
        return llvm::cast<llvm::Instruction>(user)->getFunction() != &function;
    };
    std::array<uint64_t, ParameterCount> sizes{};
    for (llvm::AllocaInst* memory : allocas) {
        const Parameter area = cells.contains(memory) ? Cells : Slots;
        if (area == Cells && llvm::all_of(memory->users(), llvm::IsaPred<llvm::StoreInst>)) {
            // Most cells live and die within one loop.
            while (!memory->use_empty()) {
                memory->user_back()->eraseFromParent();
            }
            memory->eraseFromParent();
        } else if (llvm::any_of(memory->users(), isInPart)) {
            const uint64_t bytes =
                llvm::alignTo(*memory->getAllocationSize(layout), sizeof(uint64_t));
            moveToArea(memory, area, std::exchange(sizes[area], sizes[area] + bytes));
        }
    }
    resize(cellArea, sizes[Cells]);
    resize(slotArea, sizes[Slots]);
}

} // namespace howdah::backend
