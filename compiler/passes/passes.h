// The passes themselves. pipeline.cpp says what each does, and in what order they run.
#pragma once

#include "compiler/passes/context.h"

#include <span>
#include <string_view>

namespace howdah::passes {

void placeOwnership(Context& context, ir::Function& function);
void promoteVariables(Context& context);
void inferTypes(Context& context);
void peelLoops(Context& context);
void specialize(Context& context, ir::Function& function);
void promoteScalars(Context& context, ir::Function& function);
void inlineCalls(Context& context);
void simplify(Context& context, ir::Function& function);
void hoistInvariants(Context& context, ir::Function& function);
void optimizeOwnership(Context& context, ir::Function& function);
void lowerGenerators(Context& context, ir::Function& function);

/// The name must be one of `allFaults`.
void injectFault(Context& context, std::string_view name);
/// Drops those of the retains and releases that exist. False if none does.
bool switchOff(Context& context, std::span<const ir::InstructionId> ids);

} // namespace howdah::passes
