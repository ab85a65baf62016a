// The entry points for a function's own variables, its statics and its captures.
#include "runtime/abi/entry/variables.h"

#include "runtime/core/objects/types.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/reference.h"

namespace howdah::runtime {
namespace {

[[gnu::noinline]] Value storeInTypedCell(Reference* cell, Value value, abi::Update update) {
    return guard([=] {
        const ReferenceHandle kept = share(cell);
        ValueHandle converted = adopt(value);
        coerceForReference(cell, converted.slot(), runsStrictCode(), update);
        return std::exchange(cell->value, converted.take());
    });
}

Value& staticSlot(int64_t index) {
    return hw_frame->function->statics[index];
}

} // namespace

extern "C" {

Value hw_load(Value* slot, String* name) {
    if (slot->tag != Tag::Undefined) [[likely]] {
        return dereference(*slot);
    }
    guard([name] { warn("Undefined variable $", name); });
    return nullValue();
}

Value hw_load_quiet(Value* slot) {
    return slot->tag != Tag::Undefined ? dereference(*slot) : nullValue();
}

Value hw_store(Value value, Value* slot, int64_t update) {
    if (slot->tag == Tag::Reference && slot->reference->typeSources != nullptr) [[unlikely]] {
        return storeInTypedCell(slot->reference, value, static_cast<abi::Update>(update));
    }
    return std::exchange(*dereference(slot), value);
}

Reference* hw_reference(Value* slot) {
    return retain(makeReference(*slot));
}

void hw_reference_check(Value held, Value value) {
    if (held.tag == Tag::Reference && held.reference->typeSources != nullptr) {
        guard([=] { coerceForReference(held.reference, share(value).slot(), true); });
    }
}

Value hw_dereference(Value value) {
    return retain(dereference(value));
}

Reference* hw_to_reference(Value value, String* notice) {
    if (value.tag == Tag::Reference) {
        return value.reference;
    }
    if (notice->length == 0) {
        return newReference(value);
    }
    return guard([=] {
        ValueHandle kept = adopt(value);
        report(ErrorLevel::Notice, {notice});
        return newReference(kept.take());
    });
}

bool hw_static_is_bound(int64_t index) {
    return staticSlot(index).tag != Tag::Undefined;
}

void hw_static_initialize(Value value, int64_t index) {
    if (staticSlot(index).tag == Tag::Undefined) {
        staticSlot(index) = value;
    } else {
        release(value);
    }
}

Reference* hw_static_cell(int64_t index) {
    return retain(makeReference(staticSlot(index)));
}

Value hw_capture(int64_t index) {
    return retain(staticSlot(index));
}
}

} // namespace howdah::runtime
