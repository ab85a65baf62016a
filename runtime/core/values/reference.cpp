// Makes and frees reference cells, and assigns through them.
#include "runtime/core/values/reference.h"

#include "runtime/abi/entry/library.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/objects/types.h"

namespace howdah::runtime {
namespace {

Value exchangeInCell(Reference* cell, Value value) {
    if (cell->typeSources == nullptr) {
        return std::exchange(cell->value, value);
    }
    // The conversion can run code that drops the last other count of the cell.
    const ReferenceHandle kept = share(cell);
    ValueHandle converted = adopt(value);
    coerceForReference(cell, converted.slot(), runsStrictCode());
    return std::exchange(cell->value, converted.take());
}

} // namespace

Reference* newReference(Value value) noexcept {
    auto* cell = allocateBlock<Reference>();
    cell->value = value.tag == Tag::Undefined ? nullValue() : value;
    cell->typeSources = nullptr;
    return cell;
}

extern "C" Reference* hw_new_reference(Value value) {
    return newReference(value);
}

Value exchangeVariable(Value& slot, Value value) {
    if (slot.tag == Tag::Reference) {
        return exchangeInCell(slot.reference, value);
    }
    return std::exchange(slot, value);
}

void assignVariable(Value& slot, Value value) {
    release(exchangeVariable(slot, value));
}

void assignReference(Reference* reference, Value value) {
    noteStore(&reference->header, value);
    release(exchangeInCell(reference, value));
}

void destroyReference(Reference* reference) noexcept {
    const Value value = reference->value;
    freeBlock(&reference->header, sizeof(Reference));
    release(value);
}

} // namespace howdah::runtime
