// Moves what is used into the young generation, and drops the old one every few runs.
#include "views/models/recent_code.h"

#include <utility>

namespace howdah::views {

RecentCode::Generation RecentCode::makeGeneration() {
    return std::make_unique<driver::MemoryCache>();
}

RecentCode::Entry RecentCode::find(const std::string& key) {
    const std::lock_guard lock(mutex);
    Entry entry = young->find(key);
    if (!entry) {
        entry = old->find(key);
    }
    if (entry) {
        young->store(key, entry);
    }
    return entry;
}

void RecentCode::store(const std::string& key, Entry entry) {
    const std::lock_guard lock(mutex);
    young->store(key, std::move(entry));
}

void RecentCode::noteRun() {
    constexpr int runsInGeneration = 20;
    if (++runs % runsInGeneration == 0) {
        const std::lock_guard lock(mutex);
        old = std::exchange(young, makeGeneration());
    }
}

} // namespace howdah::views
