// The window's cache of machine code, which forgets the code of text that was edited away.
#pragma once

#include "compiler/driver/code_cache.h"

namespace howdah::views {

/// It has two generations. What is not used during a whole one goes, so a long session on a small
/// program holds little.
class RecentCode : public driver::CodeCache {
public:
    Entry find(const std::string& key) override;
    void store(const std::string& key, Entry entry) override;

    /// Runs are the clock, since some code is used by nothing else.
    void noteRun();

private:
    using Generation = std::unique_ptr<driver::MemoryCache>;

    static Generation makeGeneration();

    std::mutex mutex;
    Generation young = makeGeneration();
    Generation old = makeGeneration();
    int runs = 0;
};

} // namespace howdah::views
