// Entry points that generated code calls around each instruction in builds with `Program::trace`,
// which implies heap debugging. None of them throws or changes a count.
#pragma once

#include "runtime/abi/frame.h"

namespace howdah::abi {

extern "C" {

/// On entering or resuming a function: the first, and then the second for each of its variables.
void hw_trace_enter();
void hw_trace_variable(String* name, Value* slot);

/// Comes first, for every instruction. It counts the execution and sets `Frame::instruction`. An id
/// is passed as its cell in the function's table, which takes the caller no code to load.
void hw_trace_step(const uint32_t* cell);
/// The step and the call for the first operand in one, since calls are most of a traced function.
void hw_trace_step_borrow(Value operand, const uint32_t* instruction);
void hw_trace_step_consume(Value operand, const uint32_t* instruction);

/// Then, for the place that an `element.*` op or `place.element` writes into, or the object that a
/// `property.*` op or `place.property` writes into.
void hw_trace_write_place(Place container);
void hw_trace_write(Value container);

/// Then, for each operand that may be counted, with any tag. Edge arguments are no operands.
void hw_trace_borrow(Value operand);
void hw_trace_consume(Value operand, int64_t index);
void hw_trace_consume_place(Place operand, int64_t index);

/// After an instruction with an owned result that may be counted, unless it threw.
void hw_trace_produce(Value result, const uint32_t* instruction);
void hw_trace_produce_place(Place result, const uint32_t* instruction);
}

} // namespace howdah::abi
