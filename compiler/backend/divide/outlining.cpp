// Moves a region's blocks into a function that is told where to start and says where to go on.
#include "compiler/backend/divide/outlining.h"

#include "compiler/backend/divide/crossings.h"
#include "compiler/backend/symbols.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace howdah::backend {
namespace {

using Blocks = std::vector<llvm::BasicBlock*>;

llvm::Function* declarePart(llvm::Function& parent, const llvm::Twine& suffix) {
    llvm::Type* integer = llvm::Type::getInt32Ty(parent.getContext());
    llvm::Type* pointer = llvm::PointerType::get(parent.getContext(), 0);
    std::vector<llvm::Type*> parameters{integer, pointer, pointer};
    llvm::append_range(parameters, parent.getFunctionType()->params());
    auto* part = llvm::Function::Create(
        llvm::FunctionType::get(integer, parameters, false), llvm::Function::ExternalLinkage,
        parent.getName() + Symbols::variantMark + suffix, parent.getParent());
    part->addFnAttrs(llvm::AttrBuilder(parent.getContext(), parent.getAttributes().getFnAttrs()));
    part->setDSOLocal(true);
    part->addParamAttr(Crossings::Cells, llvm::Attribute::NoAlias);
    part->getArg(Crossings::EntryNumber)->setName("start");
    part->getArg(Crossings::Cells)->setName("cells");
    part->getArg(Crossings::Slots)->setName("slots");
    for (const llvm::Argument& argument : parent.args()) {
        part->getArg(Crossings::ParameterCount + argument.getArgNo())->setName(argument.getName());
    }
    return part;
}

void branchByNumber(llvm::IRBuilder<>& builder, llvm::Value* number, const Blocks& targets) {
    if (targets.empty()) {
        builder.CreateUnreachable();
    } else if (targets.size() == 1) {
        builder.CreateBr(targets[0]);
    } else {
        llvm::SwitchInst* choice = builder.CreateSwitch(number, targets[0]);
        for (size_t index = 1; index < targets.size(); ++index) {
            choice->addCase(builder.getInt32(index), targets[index]);
        }
    }
}

/// Makes each edge out of the part return a number, and gives the targets by number.
Blocks redirectExits(llvm::Function& part, const CodeRegion& region) {
    Blocks targets;
    llvm::DenseMap<llvm::BasicBlock*, llvm::BasicBlock*> returns;
    for (llvm::BasicBlock* block : region) {
        for (llvm::Use& use : block->getTerminator()->operands()) {
            auto* target = llvm::dyn_cast<llvm::BasicBlock>(use.get());
            if (target == nullptr || target->getParent() == &part) {
                continue;
            }
            llvm::BasicBlock*& exit = returns[target];
            if (exit == nullptr) {
                exit = llvm::BasicBlock::Create(part.getContext(), "leave", &part);
                llvm::IRBuilder<> builder(exit);
                builder.CreateRet(builder.getInt32(targets.size()));
                targets.push_back(target);
            }
            use.set(exit);
        }
    }
    return targets;
}

/// Makes each edge into the part pass a number to `start`, and gives the targets by number.
Blocks redirectEntries(const CodeRegion& region, llvm::PHINode* start) {
    llvm::BasicBlock* call = start->getParent();
    const auto isOutside = [call](const llvm::Use& use) {
        return llvm::cast<llvm::Instruction>(use.getUser())->getFunction() == call->getParent();
    };
    Blocks targets;
    for (llvm::BasicBlock* block : region) {
        if (llvm::any_of(block->uses(), isOutside)) {
            llvm::IRBuilder<> builder(
                llvm::BasicBlock::Create(call->getContext(), "enter", call->getParent(), call));
            block->replaceUsesWithIf(builder.GetInsertBlock(), isOutside);
            builder.CreateBr(call);
            start->addIncoming(builder.getInt32(targets.size()), builder.GetInsertBlock());
            targets.push_back(block);
        }
    }
    return targets;
}

void moveDebugLines(const llvm::Function& parent, llvm::Function& part) {
    if (parent.getSubprogram() == nullptr) {
        return;
    }
    llvm::DISubprogram* scope = llvm::MDNode::replaceWithDistinct(parent.getSubprogram()->clone());
    part.setSubprogram(scope);
    for (llvm::Instruction& instruction : llvm::instructions(part)) {
        if (const llvm::DebugLoc& location = instruction.getDebugLoc()) {
            instruction.setDebugLoc(
                llvm::DILocation::get(part.getContext(), location.getLine(), 0, scope));
        }
    }
}

llvm::Function* outline(llvm::Function& parent, const CodeRegion& region,
                        const Crossings& crossings, const llvm::Twine& suffix) {
    llvm::LLVMContext& context = parent.getContext();
    llvm::Function* part = declarePart(parent, suffix);
    llvm::IRBuilder<> inside(llvm::BasicBlock::Create(context, "entry", part));
    llvm::IRBuilder<> outside(llvm::BasicBlock::Create(context, "part", &parent, region[0]));
    if (llvm::DISubprogram* scope = parent.getSubprogram()) {
        outside.SetCurrentDebugLocation(llvm::DILocation::get(context, 0, 0, scope));
    }
    for (llvm::BasicBlock* block : region) {
        part->splice(part->end(), &parent, block->getIterator());
    }

    const Blocks exits = redirectExits(*part, region);
    llvm::PHINode* start = outside.CreatePHI(outside.getInt32Ty(), 1);
    branchByNumber(inside, part->getArg(Crossings::EntryNumber), redirectEntries(region, start));
    std::vector<llvm::Value*> arguments{start, crossings.cellArea, crossings.slotArea};
    llvm::append_range(arguments, llvm::make_pointer_range(parent.args()));
    branchByNumber(outside, outside.CreateCall(part, arguments), exits);
    crossings.adopt(*part);
    moveDebugLines(parent, *part);
    return part;
}

} // namespace

std::vector<llvm::Function*> outlineLoops(llvm::Function& function) {
    llvm::EliminateUnreachableBlocks(function);
    const std::vector<CodeRegion> regions = findLoopRegions(function);
    Crossings crossings(function, regions);
    std::vector<llvm::Function*> loops;
    loops.reserve(regions.size());
    for (const CodeRegion& region : regions) {
        loops.push_back(
            outline(function, region, crossings, "loop" + llvm::Twine(loops.size() + 1)));
        crossings.copyCells(*loops.back());
    }
    crossings.finish();
    return loops;
}

void cutIfHuge(llvm::Function& function) {
    if (!isWorthCutting(function)) {
        return;
    }
    llvm::EliminateUnreachableBlocks(function);
    const std::vector<CodeRegion> regions = findPieces(function);
    Crossings crossings(function, regions);
    for (const auto [index, region] : llvm::enumerate(regions)) {
        outline(function, region, crossings, "part" + llvm::Twine(index + 1));
    }
    crossings.finish();
}

} // namespace howdah::backend
