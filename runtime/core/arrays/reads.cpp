// The entry points that read elements.
#include "runtime/abi/entry/arrays.h"
#include "runtime/core/arrays/elements.h"
#include "runtime/core/arrays/fixed_elements.h"
#include "runtime/core/arrays/lookup.h"
#include "runtime/core/arrays/offsets.h"
#include "runtime/core/arrays/pin.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/reference.h"

namespace howdah::runtime {
namespace {

Value readArrayElement(Array* array, Value offset, bool quiet) {
    const Pin pin(&array->header);
    const Key key = toKey(offset);
    if (const Value* element = arrayFind(array, key)) {
        return retain(dereference(*element));
    }
    if (!quiet) {
        warnUndefinedKey(key);
    }
    return nullValue();
}

Value readAnyElement(Value container, Value key, bool quiet) {
    switch (container.tag) {
    case Tag::Array:
        return readArrayElement(container.array, key, quiet);
    case Tag::String:
        return readStringOffset(container.string, key, quiet);
    case Tag::Object:
        return unwrapReference(
            readObjectElement(container.object, key, quiet ? ElementUse::Quiet : ElementUse::Read));
    default:
        if (!quiet) {
            warn("Trying to access array offset on ", describeValue(container));
        }
        return nullValue();
    }
}

[[gnu::noinline]] Value readThroughAnything(Value container, Value key, bool quiet) {
    return guard([&] { return readAnyElement(container, key, quiet); });
}

[[gnu::noinline]] Value readGuarded(Value container, Value key, bool quiet) {
    if (container.tag == Tag::String && key.tag == Tag::Int &&
        static_cast<uint64_t>(key.integer) < container.string->length) {
        const char byte = bytesOf(container.string)[key.integer];
        return stringValue(byteString(static_cast<unsigned char>(byte)));
    }
    if (const Value* slot = findFixedSlot(container, key);
        slot != nullptr && !runsConstantExpression()) {
        return isNull(*slot) ? nullValue() : retain(*slot);
    }
    return readThroughAnything(container, key, quiet);
}

bool isElementSet(const Value* element, bool mustBeTrue) {
    if (element == nullptr) {
        return false;
    }
    return mustBeTrue ? toBool(dereference(*element)) : !isNull(dereference(*element));
}

bool hasAnyElement(Value container, Value key, bool mustBeTrue) {
    switch (container.tag) {
    case Tag::Array: {
        const Pin pin(container.block);
        return isElementSet(arrayFind(container.array, toKey(key, KeyUse::Isset)), mustBeTrue);
    }
    case Tag::String:
        return hasStringOffset(container.string, key, mustBeTrue);
    case Tag::Object:
        return hasObjectElement(container.object, key, mustBeTrue);
    default:
        return false;
    }
}

} // namespace

Value readElement(Value container, Value key) {
    return readAnyElement(container, key, false);
}

extern "C" {

Value hw_element_get(Value container, Value key, abi::SiteCache* site) {
    if (container.tag == Tag::Array) [[likely]] {
        if (const Value* element = findQuickly(container.array, key, site)) [[likely]] {
            return retain(dereference(*element));
        }
    }
    return readGuarded(container, key, false);
}

Value hw_element_get_quiet(Value container, Value key, abi::SiteCache* site) {
    if (container.tag == Tag::Array && isPlainKey(key)) [[likely]] {
        const Value* element = findQuickly(container.array, key, site);
        return element != nullptr ? retain(dereference(*element)) : nullValue();
    }
    return readGuarded(container, key, true);
}

Value hw_element_destructure(Value container, Value key) {
    if (container.tag == Tag::Array || container.tag == Tag::Object) [[likely]] {
        return hw_element_get(container, key, nullptr);
    }
    return guard([&] {
        if (!isNull(container)) {
            warn("Cannot use ", typeName(container), " as array");
        }
        return nullValue();
    });
}

bool hw_element_isset(Value container, Value key, int64_t testsTruth) {
    return guard([&] {
        if (container.tag == Tag::Array && isPlainKey(key)) [[likely]] {
            return isElementSet(findQuickly(container.array, key, nullptr), testsTruth != 0);
        }
        return hasAnyElement(container, key, testsTruth != 0);
    });
}
}

} // namespace howdah::runtime
