// Keeps a reference cell within the types of all the properties that hold it.
#include "runtime/core/objects/property_access.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/process/errors.h"

#include <algorithm>

namespace howdah::runtime {
namespace {

/// The value as one property would store it, or Undefined if it refuses.
ValueHandle asStoredBy(const Property& property, Value value, bool strict) {
    auto stored = share(value);
    const bool isAccepted = hasType(property.type(), value, {property.owner}) ||
                            coerceScalar(property.type().mask, stored.slot(), strict);
    return isAccepted ? stored : ValueHandle();
}

} // namespace

void checkIncrementOverflow(const Property& property, Value before, Value after, abi::Update update,
                            bool throughReference) {
    if (update < abi::Update::PreIncrement || before.tag != Tag::Int || after.tag != Tag::Float ||
        (property.accepted & bit(Tag::Float)) != 0) {
        return;
    }
    const bool isUp = update == abi::Update::PreIncrement || update == abi::Update::PostIncrement;
    throwTypeError("Cannot ", isUp ? "increment " : "decrement ",
                   throughReference ? "a reference held by " : "", describeTypedProperty(property),
                   " past its ", isUp ? "maximal" : "minimal", " value");
}

void coerceForReference(Reference* cell, Value& value, bool strict, abi::Update update) {
    const uint32_t tagBit = bit(value.tag);
    if (std::ranges::all_of(cell->typeSources->properties, [tagBit](const Property* property) {
            return (property->accepted & tagBit) != 0;
        })) {
        return;
    }
    // A conversion can run code that changes the list.
    const std::vector<Property*> properties = cell->typeSources->properties;
    ValueHandle agreed;
    for (const Property* property : properties) {
        checkIncrementOverflow(*property, cell->value, value, update, true);
        ValueHandle stored = asStoredBy(*property, value, strict);
        if (stored.tag() == Tag::Undefined) {
            throwTypeError("Cannot assign ", describeValue(value), " to reference held by ",
                           describeTypedProperty(*property));
        }
        if (agreed.tag() == Tag::Undefined) {
            agreed = std::move(stored);
        } else if (agreed.tag() != stored.tag()) {
            throwTypeError("Cannot assign ", describeValue(value), " to reference held by ",
                           describeTypedProperty(*properties.front()), " and ",
                           describeTypedProperty(*property),
                           ", as this would result in an inconsistent type conversion");
        }
    }
    replace(value, agreed.take());
}

void checkReferenceAcceptsArray(Reference* cell) {
    for (const Property* property : cell->typeSources->properties) {
        if ((property->accepted & bit(Tag::Array)) == 0) {
            throwTypeError("Cannot auto-initialize an array inside a reference held by ",
                           describeTypedProperty(*property));
        }
    }
}

void coerceCellForProperty(Property& property, Reference* cell, bool strict) {
    if (cell->typeSources != nullptr && !hasType(property.type(), cell->value, {property.owner})) {
        const Property* holder = cell->typeSources->properties.front();
        if (asStoredBy(property, cell->value, strict).tag() != Tag::Undefined) {
            throwTypeError("Reference with value of type ", describeValueType(cell->value),
                           " held by ", describeTypedProperty(*holder), " is not compatible with ",
                           describeTypedProperty(property));
        }
    }
    coerceForProperty(property, cell->value, strict);
}

void addTypeSource(Reference* cell, Property* property) {
    if (!property->isTyped()) {
        return;
    }
    if (cell->typeSources == nullptr) {
        cell->typeSources = new abi::TypeSources;
    }
    cell->typeSources->properties.push_back(property);
}

void removeTypeSource(Reference* cell, Property* property) {
    if (cell->typeSources == nullptr) {
        return;
    }
    auto& properties = cell->typeSources->properties;
    const auto found = std::ranges::find(properties, property);
    if (found != properties.end()) {
        *found = properties.back();
        properties.pop_back();
    }
    if (properties.empty()) {
        delete std::exchange(cell->typeSources, nullptr);
    }
}

} // namespace howdah::runtime
