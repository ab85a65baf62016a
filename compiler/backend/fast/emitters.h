// The fast paths, by family of ops. Each gives nothing for an op of another family.
#pragma once

#include "compiler/backend/fast/run.h"

namespace howdah::backend {

Fast emitVariableOp(Run& run);
Fast emitExtendingOp(Run& run);
Fast emitArithmeticOp(Run& run);
Fast emitComparisonOp(Run& run);
Fast emitElementOp(Run& run);
Fast emitLoopOp(Run& run);
/// Whether the instruction just emitted leaves the fast path in each pass of a foreach that turns
/// out to walk an object. The run ends there, so that the loop's body is still fast.
bool mayEndInObjectWalk(Run& run);
Fast emitPropertyOp(Run& run);
Fast emitLookupOp(Run& run);
Fast emitTypeCheckOp(Run& run);
Fast emitMathOp(Run& run);
Fast emitBuiltinOp(Run& run);
Fast emitConstructionOp(Run& run);
Fast emitFramelessCall(Run& run);
Fast emitMakingOp(Run& run);
Fast emitArrayBuiltin(Run& run);
/// For any builtin, so it comes after the paths for particular ones.
Fast emitBuiltinCall(Run& run);

// What the families share

/// An operand with a guess at its type.
struct Likely {
    Operand value;
    ir::Type type;
};

/// Applies an arithmetic or bitwise op. An increment ignores `right`.
Fast applyArithmetic(Run& run, ir::Op op, Likely left, Likely right);
/// Converts an int or float, and leaves the fast path for anything else.
llvm::Value* toReal(Run& run, const Operand& value);

/// Gives an int, also for a float without a fraction if floats are likely.
Operand wholeNumber(Run& run, Likely value);
llvm::Value* truthOf(Run& run, const Operand& value);

/// Makes a list with room one longer, and gives the new slot.
Slot extendList(Builder& builder, llvm::Value* array, llvm::Value* size);

/// Asks the runtime for the element under an int or string key, or null.
llvm::Value* searchElement(Run& run, llvm::Value* array, const Operand& key);

/// Reads a slot's plain value, guarded to be of the likely type where that saves later tests.
Operand readPlain(Run& run, Slot slot, ir::Type likely);
/// What a variable holds, guarded to be a Reference if it usually is one.
Operand readVariable(Run& run, ir::VariableId variable);
/// The value in a Reference, or any other value as it is.
Operand lookThrough(Run& run, const Operand& value);

/// Stores a value in the slot that held `old`, with no tag if that stays the same.
void overwrite(Builder& builder, Slot slot, const Operand& old, const Operand& value);
/// Applies the instruction's compound assignment to a slot that holds no Reference. `admit` gives
/// the new value as it is to be stored, after any guards.
Fast updateSlot(Run& run, Slot slot, size_t operand,
                llvm::function_ref<Operand(const Operand&)> admit);

/// ord() of operand 0, guarded to be a string of one byte.
Operand firstByte(Run& run);
/// The runtime's immortal string of one byte.
Operand byteString(Run& run, llvm::Value* byte);
/// Appends in place if it can, and gives the longer string. It consumes `string`.
Operand appendString(Run& run, const Operand& string, const Operand& tail);

/// Guards that a value has a declared type, and gives it converted if it is an int for a float.
Operand admit(Run& run, Likely value, const abi::TypeDeclaration& type, ClassIndex scope);

/// Guards that the instruction's site holds an answer for this class and the current scope, and
/// gives the site. A polymorphic instruction remembers an answer for each class.
llvm::Value* cachedSite(Run& run, llvm::Value* type, bool isPolymorphic);
/// The entry for a class in a table that has one for each.
llvm::Value* entryForClass(Run& run, llvm::Value* table, llvm::Value* type, size_t entryBytes);
size_t classTableSize(const Classes& classes);
/// The linked class of a declaration, or null.
llvm::Value* loadClass(Run& run, uint32_t index);

} // namespace howdah::backend
