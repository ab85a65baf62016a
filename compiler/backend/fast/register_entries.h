// A second way into small functions, for callers that know them: with the arguments in registers.
#pragma once

#include "compiler/backend/analysis/function_facts.h"
#include "compiler/backend/translate/builder.h"

#include <deque>

namespace howdah::backend {

/// Whether a caller has nothing to do but pass the arguments.
bool isEnteredDirectly(const Globals& globals, uint32_t target, size_t argumentCount);

/// Chooses the functions, and defines the ordinary entry of each as a call of its other one.
void declareRegisterEntries(Globals& globals, const std::deque<FunctionFacts>& facts);

/// `arguments` has one for each parameter. The frame's function and argument count must be set.
llvm::CallInst* callRegisterEntry(Builder& builder, const RegisterEntry& entry, llvm::Value* frame,
                                  llvm::Value* self, llvm::ArrayRef<Operand> arguments);

} // namespace howdah::backend
