// Every runtime function that generated code calls.
//
// An op that the back end does not expand calls `hw_` + its spelling. The parameters follow from
// its row in compiler/ir/ops.def, in this order:
//   1. the two-word operands (Value, Place, Callee), in the table's order;
//   2. the one-word operands (Class*, int64_t, bool), in the table's order;
//   3. the repeated operands, as a pointer and a count;
//   4. the attributes: V (the slot, and its name if the op can warn), N, M, F, S.
// The result is bare when its type is exactly int, float, bool, string, array, object, reference or
// class. A consumed operand is consumed whether or not the op throws. With `hw_exception` set, the
// result is ignored and must own nothing. `hw_frame` is the frame of the calling code.
#pragma once

#include "runtime/abi/entry/arrays.h"
#include "runtime/abi/entry/calls.h"
#include "runtime/abi/entry/generators.h"
#include "runtime/abi/entry/objects.h"
#include "runtime/abi/entry/operators.h"
#include "runtime/abi/entry/process.h"
#include "runtime/abi/entry/tracing.h"
#include "runtime/abi/entry/variables.h"
