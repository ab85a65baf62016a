// Entry points for lookups, arguments, calls and closures; entry.h gives the rules.
#pragma once

#include "runtime/abi/frame.h"

namespace howdah::abi {

struct BuiltinFunction;

/// The slots that generated code leaves free after the arguments of a call.
constexpr uint64_t spareArgumentSlots = 4;

extern "C" {

/// Here and below, a Function is an element of `Program::functions`.
void hw_declare_function(Function* function);

/// The variable is passed as the index of its parameter.
void hw_parameter_check(int64_t index, SiteCache* site);
Array* hw_parameter_rest();
Value hw_result_check(Value result, SiteCache* site);

Callee hw_lookup_function(String* name, int64_t triesGlobal, SiteCache* site);
Callee hw_lookup_method(Value object, Value name, SiteCache* site);
Callee hw_lookup_static(Value name, Class* type, int64_t forwards, SiteCache* site);
Callee hw_lookup_constructor(Value object, SiteCache* site);
Callee hw_lookup_parent_hook(Value property, int64_t isSetter);
Callee hw_lookup_callable(Value callable);

bool hw_argument_by_reference(Callee callee, Value positionOrName);
Value hw_argument_temporary(Callee callee, Value positionOrName, Value value, int64_t isCallResult);
Array* hw_arguments_name(Callee callee, Value arguments, Value name, Value value);
Array* hw_arguments_spread(Callee callee, Value arguments, Value iterable);

/// The frame is uninitialized storage, followed by the `count` owned arguments and then by
/// `spareArgumentSlots` uninitialized slots, so most callees can run in it with no copy. The holder
/// is not passed. Unoptimized code makes direct calls this way too.
Value hw_call(Callee callee, Frame* frame, uint64_t count, int64_t flags);
Value hw_call_builtin(BuiltinFunction* builtin, Frame* frame, uint64_t count, int64_t flags);
Value hw_call_array(Callee callee, Value holder, Value arguments, int64_t flags);

Object* hw_closure_new(Value* captures, uint64_t count, Function* function);
Object* hw_closure_from_callee(Callee callee, Value holder);
}

} // namespace howdah::abi
