// Who refers weakly to which object: its WeakReference, and the WeakMaps that have it as a key.
#pragma once

#include "runtime/core/values/handles.h"

#include <list>
#include <span>
#include <vector>

namespace howdah::runtime {

struct WeakMapState;

/// The value is counted once, and lives only while both the map and the key do.
struct WeakEntry {
    WeakMapState* map;
    Object* key;
    Value value;
    /// The collector has taken this entry's count from the value, and has yet to give it back.
    bool isDiscounted = false;
    /// The value is a cell only because a nested write went through it.
    bool hasPassingCell = false;
};

using WeakEntries = std::list<WeakEntry>;

/// Where a running loop stands. Removing its entry moves it to the next.
struct WeakCursor {
    WeakMapState* map; ///< Null once the map is gone.
    WeakEntries::iterator position;
};

/// The native state of a WeakMap.
struct WeakMapState {
    WeakEntries entries;
    std::vector<WeakCursor*> cursors;
};

/// The native state of a WeakReference.
struct WeakReferenceState {
    Object* target = nullptr;
};

/// Null until the class is first used. It cannot be extended.
[[gnu::visibility("hidden")]] extern Class* weakMapClass;

WeakReferenceState* findWeakReference(Object* target);
void attachWeakReference(WeakReferenceState& reference, Object* target);
void detachWeakReference(WeakReferenceState& reference);

/// The entries of all maps under this key.
std::span<const WeakEntries::iterator> weakEntriesOf(Object* key);
WeakEntry* findWeakEntry(WeakMapState& map, Object* key);
/// Consumes the value. The key must be absent.
void addWeakEntry(WeakMapState& map, Object* key, Value value);
/// Gives the value, owned, or Undefined if the key is absent.
[[nodiscard]] Value takeWeakEntry(WeakMapState& map, Object* key);

} // namespace howdah::runtime
