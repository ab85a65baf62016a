// The cache in memory.
#include "compiler/driver/code_cache.h"

namespace howdah::driver {

CodeCache::Entry MemoryCache::find(const std::string& key) {
    const std::lock_guard lock(mutex);
    const auto found = positions.find(key);
    if (found == positions.end()) {
        return nullptr;
    }
    entries.splice(entries.begin(), entries, found->second);
    return found->second->second;
}

void MemoryCache::store(const std::string& key, Entry entry) {
    const std::lock_guard lock(mutex);
    if (positions.contains(key)) {
        return;
    }
    bytes += entry->size();
    entries.emplace_front(key, std::move(entry));
    positions.emplace(key, entries.begin());
    while (bytes > maximumBytes) {
        bytes -= entries.back().second->size();
        positions.erase(entries.back().first);
        entries.pop_back();
    }
}

} // namespace howdah::driver
