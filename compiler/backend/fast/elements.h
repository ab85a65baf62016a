// What the fast paths for the elements of arrays and the bytes of strings share. The container is
// operand 0, and the key is operand 1.
#pragma once

#include "compiler/backend/fast/emitters.h"

namespace howdah::backend {

enum class IfMissing : uint8_t { GiveUp, GiveNull, Insert };

ir::VariableId variableOfPlace(Run& run);
bool hasPlainKey(Run& run);
/// Whether anything but an element of a list leaves the fast path.
bool insistsOnList(Run& run);

llvm::Value* findElement(Run& run, llvm::Value* array, IfMissing ifMissing);
/// The address of the byte that the key names, less the size of a string's header.
llvm::Value* findByte(Run& run, const Operand& string);
/// The byte of an operand, guarded to be a string of one byte.
llvm::Value* onlyByte(Run& run, size_t operand);

Fast readElement(Run& run);
Fast testElement(Run& run);
Fast writeIntoPlace(Run& run);

} // namespace howdah::backend
