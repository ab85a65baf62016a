// Elements of containers that are not arrays: the bytes of strings, and ArrayAccess objects.
//
// Operands are borrowed and results are owned. The key of an append is Undefined.
#pragma once

#include "runtime/core/arrays/key.h"
#include "runtime/core/objects/native.h"
#include "runtime/core/values/handles.h"

#include <cstdint>
#include <string_view>

namespace howdah::runtime {

[[noreturn]] void throwIllegalOffset(Value offset, std::string_view container, KeyUse use);

/// With `quiet`, as for `??`, a missing byte is null.
Value readStringOffset(String* string, Value offset, bool quiet);
bool hasStringOffset(String* string, Value offset, bool mustBeTrue);

/// Stores a byte in the string that `slot` holds. It gives that byte as a string, or null if
/// nothing was stored.
Value writeStringOffset(Value& slot, Value offset, Value value);

/// Throws for any other write through a string offset, once the offset has been checked.
[[noreturn]] void refuseStringOffset(Value offset, std::string_view message, bool isUnset = false);

/// The result can be a Reference when the use is a write.
Value readObjectElement(Object* object, Value key, ElementUse use);
bool hasObjectElement(Object* object, Value key, bool mustBeTrue);
void writeObjectElement(Object* object, Value key, Value value);
void unsetObjectElement(Object* object, Value key);

} // namespace howdah::runtime
