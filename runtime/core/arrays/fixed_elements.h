// Lets element reads and writes reach the slots of an SplFixedArray without its hooks.
#pragma once

#include "runtime/core/values/handles.h"

namespace howdah::runtime {

/// Filled in when the class is linked. A subclass may override its methods, and is not `type`.
struct FixedArrayAccess {
    const Class* type = nullptr;
    /// Null for an index that is out of range. A slot that was never set is Undefined.
    Value* (*slotAt)(Object* object, int64_t index) = nullptr;
};

inline constinit FixedArrayAccess fixedArrayAccess;

/// Null for any other container or key, and while a heap trace would miss the hooks' counting.
inline Value* findFixedSlot(Value container, Value key) {
    const bool isPlain = container.tag == Tag::Object && key.tag == Tag::Int &&
                         container.object->type == fixedArrayAccess.type && !heapIsWatched;
    return isPlain ? fixedArrayAccess.slotAt(container.object, key.integer) : nullptr;
}

} // namespace howdah::runtime
