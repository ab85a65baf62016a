// Entry points for variables and scopes; entry.h gives the rules.
#pragma once

#include "runtime/abi/frame.h"

namespace howdah::abi {

extern "C" {

Value hw_load(Value* slot, String* name);
Value hw_load_quiet(Value* slot);
Value hw_load_late(Value* slot, String* name);
Value hw_store(Value value, Value* slot, int64_t update);
Reference* hw_reference(Value* slot);
void hw_reference_check(Value held, Value value);
void hw_reference_reset(Value held);
void hw_append(Value string, Value* slot, String* name);
Value hw_dereference(Value value);
/// An empty notice stands for none.
Reference* hw_to_reference(Value value, String* notice);

/// The table lasts only for this call; its slots last until `scope.detach`. The main script's are
/// static, start Undefined, and are the runtime's to release at exit. An included script does not
/// call this.
void hw_scope_attach(const NamedSlot* slots, uint64_t count);
void hw_scope_detach();
/// An included script calls this on entry for each of its named variables. It gives that variable
/// of the including scope, made Undefined if it is new. The slot lasts as long as the scope.
Value* hw_scope_slot(String* name);

Value hw_named_get(Value name, int64_t access);
Value hw_named_unset(Value name, int64_t access);
Array* hw_globals_copy();

bool hw_static_is_bound(int64_t index);
void hw_static_initialize(Value value, int64_t index);
Reference* hw_static_cell(int64_t index);
Value hw_capture(int64_t index);
}

} // namespace howdah::abi
