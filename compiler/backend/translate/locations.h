// Debug locations: PHP's lines for a debugger, or instruction ids for a listing.
#pragma once

#include "compiler/backend/native_module.h"
#include "compiler/backend/translate/globals.h"

#include <llvm/IR/DIBuilder.h>

namespace howdah::backend {

class Locations {
public:
    Locations(Globals& globals, Purpose purpose);

    /// Each gives an empty location if none are wanted.
    llvm::DebugLoc beginFunction(uint32_t function);
    llvm::DebugLoc of(const ir::Instruction& instruction) const;

    void finish();

private:
    llvm::DIFile* fileOf(uint32_t file);

    Globals& globals;
    bool holdsIds;
    llvm::DIBuilder builder;
    llvm::DICompileUnit* unit = nullptr;
    llvm::DISubprogram* scope = nullptr;
};

} // namespace howdah::backend
