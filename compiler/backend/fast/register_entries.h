// A second way into small functions, for callers that know them: with the arguments in registers.
#pragma once

#include "compiler/backend/analysis/function_facts.h"
#include "compiler/backend/translate/builder.h"

#include <deque>

namespace howdah::backend {

/// Whether a caller has nothing to do but pass the arguments.
bool isEnteredDirectly(const ir::Module& module, uint32_t target, size_t argumentCount);

/// Chooses the functions. Each entry is without its `body`, which belongs to a unit.
std::unordered_map<uint32_t, RegisterEntry>
planRegisterEntries(const std::deque<FunctionFacts>& facts);
/// Sets the entry's `body`.
void declareRegisterEntry(Globals& globals, uint32_t index, RegisterEntry& entry);
/// Defines the function's ordinary entry as a call of its other one.
void defineOrdinaryEntry(Globals& globals, uint32_t index);

llvm::FunctionType* signatureOf(const Globals& globals, const RegisterEntry& entry);

/// `arguments` has one for each parameter. The frame's function and argument count must be set.
llvm::CallInst* callRegisterEntry(Builder& builder, const RegisterEntry& entry, llvm::Value* frame,
                                  llvm::Value* self, llvm::ArrayRef<Operand> arguments);

} // namespace howdah::backend
