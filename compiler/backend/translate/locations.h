// Debug locations: PHP's lines for a debugger, or numbers for instructions in a listing.
#pragma once

#include "compiler/backend/translate/globals.h"

#include <llvm/IR/DIBuilder.h>

namespace howdah::backend {

class Locations {
public:
    Locations(Globals& globals, Purpose purpose);

    /// Each gives an empty location if none are wanted.
    llvm::DebugLoc beginFunction(uint32_t function, llvm::Function* code);
    llvm::DebugLoc of(const ir::Instruction& instruction);

    void finish();

    /// By debug line. The lines count within the unit, so that edits elsewhere do not change them.
    std::vector<ir::InstructionId> lineIds{0};

private:
    llvm::DIFile* fileOf(uint32_t file);

    Globals& globals;
    bool holdsIds;
    llvm::DenseMap<ir::InstructionId, uint32_t> idLines{{0, 0}};
    llvm::DIBuilder builder;
    llvm::DICompileUnit* unit = nullptr;
    llvm::DISubprogram* scope = nullptr;
};

} // namespace howdah::backend
