// Sets typed properties, and the references to them, to zero.
#include "runtime/core/objects/failed_updates.h"

#include "runtime/abi/entry/variables.h"
#include "runtime/core/objects/types.h"

#include <algorithm>

namespace howdah::runtime {
namespace {

/// Undefined if the property keeps its value.
Value zeroFor(const Property* property) {
    const uint32_t mask = property != nullptr && !runsStrictCode() ? property->type().mask : 0;
    if ((mask & bit(Tag::Int)) != 0) {
        return intValue(0);
    }
    return (mask & bit(Tag::Float)) != 0 ? floatValue(0) : undefinedValue();
}

} // namespace

void resetReference(Reference* cell) noexcept {
    if (cell == nullptr || cell->typeSources == nullptr) {
        return;
    }
    const std::vector<Property*>& properties = cell->typeSources->properties;
    const Value zero = zeroFor(properties.front());
    const auto agrees = [zero](const Property* property) {
        return zeroFor(property).tag == zero.tag;
    };
    if (zero.tag != Tag::Undefined && std::ranges::all_of(properties, agrees)) {
        replace(cell->value, zero);
    }
}

void resetProperty(Value& slot, const Property* property) noexcept {
    if (slot.tag == Tag::Reference) {
        resetReference(slot.reference);
    } else if (const Value zero = zeroFor(property); zero.tag != Tag::Undefined) {
        replace(slot, zero);
    }
}

extern "C" void hw_reference_reset(Value held) {
    resetReference(held.tag == Tag::Reference ? held.reference : nullptr);
}

} // namespace howdah::runtime
