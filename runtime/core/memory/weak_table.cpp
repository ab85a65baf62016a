// The table of weakly referenced objects.
#include "runtime/core/memory/weak_table.h"

#include "runtime/core/memory/collector.h"
#include "runtime/core/memory/heap.h"

#include <algorithm>
#include <unordered_map>

namespace howdah::runtime {

Class* weakMapClass = nullptr;

namespace {

struct WeakHolders {
    WeakReferenceState* reference = nullptr;
    std::vector<WeakEntries::iterator> entries;
};

std::unordered_map<Object*, WeakHolders>& weakTable() {
    static auto* table = new std::unordered_map<Object*, WeakHolders>;
    return *table;
}

WeakHolders* findHolders(Object* object) {
    const bool hasHolders = (object->header.info & block_flag::weaklyReferenced) != 0;
    return hasHolders ? &weakTable()[object] : nullptr;
}

WeakHolders& makeHolders(Object* object) {
    object->header.info |= block_flag::weaklyReferenced;
    return weakTable()[object];
}

void dropHoldersIfEmpty(Object* object, const WeakHolders& holders) {
    if (holders.reference == nullptr && holders.entries.empty()) {
        object->header.info &= ~block_flag::weaklyReferenced;
        weakTable().erase(object);
    }
}

} // namespace

WeakReferenceState* findWeakReference(Object* target) {
    const WeakHolders* holders = findHolders(target);
    return holders != nullptr ? holders->reference : nullptr;
}

void attachWeakReference(WeakReferenceState& reference, Object* target) {
    reference.target = target;
    makeHolders(target).reference = &reference;
}

void detachWeakReference(WeakReferenceState& reference) {
    if (Object* target = std::exchange(reference.target, nullptr)) {
        WeakHolders& holders = makeHolders(target);
        holders.reference = nullptr;
        dropHoldersIfEmpty(target, holders);
    }
}

std::span<const WeakEntries::iterator> weakEntriesOf(Object* key) {
    const WeakHolders* holders = findHolders(key);
    return holders != nullptr ? holders->entries : std::span<const WeakEntries::iterator>();
}

WeakEntry* findWeakEntry(WeakMapState& map, Object* key) {
    for (const auto entry : weakEntriesOf(key)) {
        if (entry->map == &map) {
            return &*entry;
        }
    }
    return nullptr;
}

void addWeakEntry(WeakMapState& map, Object* key, Value value) {
    makeHolders(key).entries.push_back(map.entries.insert(map.entries.end(), {&map, key, value}));
}

Value takeWeakEntry(WeakMapState& map, Object* key) {
    if (findWeakEntry(map, key) == nullptr) {
        return undefinedValue();
    }
    WeakHolders& holders = makeHolders(key);
    const auto held = std::ranges::find(holders.entries, &map, &WeakEntry::map);
    const auto entry = *held;
    const Value value = entry->value;
    for (WeakCursor* cursor : map.cursors) {
        if (cursor->position == entry) {
            ++cursor->position;
        }
    }
    map.entries.erase(entry);
    holders.entries.erase(held);
    dropHoldersIfEmpty(key, holders);
    return value;
}

void forgetWeakReferences(Object* object) noexcept {
    if (WeakReferenceState* reference = findWeakReference(object)) {
        detachWeakReference(*reference);
    }
    // No value is released while a map still lists the key: its destructor could look.
    std::vector<Value> values;
    while (!weakEntriesOf(object).empty()) {
        values.push_back(takeWeakEntry(*weakEntriesOf(object).front()->map, object));
    }
    for (const Value value : values) {
        release(value);
    }
}

} // namespace howdah::runtime
