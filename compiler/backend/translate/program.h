// Translates one unit of a program into LLVM IR.
#pragma once

#include "compiler/backend/plan/plan.h"

#include <string>

namespace howdah::backend {

struct Translation {
    Demands demands;
    /// For a listing: the instruction that each debug line stands for.
    std::vector<ir::InstructionId> lineIds;
    std::string error; ///< What could not be translated.
};

Translation translateUnit(const Plan& plan, const Unit& unit, llvm::Module& output);

} // namespace howdah::backend
