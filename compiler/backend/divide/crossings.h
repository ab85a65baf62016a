// Carries values between a huge function and the functions that are made of its parts.
//
// Every value that crosses a region's edge goes through the function's stack memory. A loop keeps a
// copy of each cell that it uses, which LLVM holds in a register, and writes through to the
// original.
#pragma once

#include "compiler/backend/divide/regions.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Instructions.h>

namespace howdah::backend {

class Crossings {
public:
    /// The parameters that a part has before those of the huge one.
    enum Parameter : uint8_t { EntryNumber, Cells, Slots, ParameterCount };

    /// Leaves allocas and arguments as the only values that regions share.
    Crossings(llvm::Function& function, llvm::ArrayRef<CodeRegion> regions);

    /// Call it once the region's blocks are the part's.
    void adopt(llvm::Function& part) const;
    /// Gives an adopted loop its copies of cells, which only the optimizer can make use of.
    void copyCells(llvm::Function& loop) const;
    /// Moves the allocas that parts use into the two areas. Call it last.
    void finish();

    /// The stack memory whose address nothing takes, and the rest.
    llvm::AllocaInst* cellArea;
    llvm::AllocaInst* slotArea;

private:
    void moveToArea(llvm::AllocaInst* memory, Parameter area, uint64_t offset) const;

    llvm::Function& function;
    std::vector<llvm::AllocaInst*> allocas;
    llvm::DenseSet<const llvm::Value*> cells;
};

} // namespace howdah::backend
