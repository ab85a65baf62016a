// Keeps machine code and listings between builds, so that only what changed is compiled again.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

namespace howdah::driver {

/// A key is a digest of everything that decides its entry, so one cache serves any mix of programs
/// and options, and never needs clearing. Several threads may use it at once.
class CodeCache {
public:
    using Entry = std::shared_ptr<const std::string>;

    virtual ~CodeCache() = default;

    /// Null if there is none.
    virtual Entry find(const std::string& key) = 0;
    virtual void store(const std::string& key, Entry entry) = 0;
};

/// Drops the entries that have been unused the longest, to stay within its size.
class MemoryCache : public CodeCache {
public:
    static constexpr size_t usualBytes = size_t{256} << 20;

    explicit MemoryCache(size_t maximumBytes = usualBytes) : maximumBytes(maximumBytes) {}

    Entry find(const std::string& key) override;
    void store(const std::string& key, Entry entry) override;

private:
    using Entries = std::list<std::pair<std::string, Entry>>;

    std::mutex mutex;
    Entries entries; ///< The latest used is first.
    std::unordered_map<std::string, Entries::iterator> positions;
    size_t bytes = 0;
    size_t maximumBytes;
};

} // namespace howdah::driver
