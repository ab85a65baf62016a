// The code cache that lasts between runs of `howdahc`: a file for each entry.
#pragma once

#include "compiler/driver/code_cache.h"

#include <filesystem>
#include <set>

namespace howdah::driver {

/// Any number of processes may share a folder. An entry that is damaged, or that another build of
/// Howdah wrote, is not found; one that cannot be written is lost. Neither is an error.
class DiskCache : public CodeCache {
public:
    static constexpr size_t usualBytes = size_t{512} << 20;

    /// `howdah/code` in `$XDG_CACHE_HOME` or `~/.cache`; empty if the environment names neither.
    static std::filesystem::path usualFolder();

    /// It is not used if others may write to the folder, since its entries become executables.
    explicit DiskCache(const std::filesystem::path& folder, size_t maximumBytes = usualBytes);
    /// Removes the entries that have been unused the longest, to stay within the size.
    ~DiskCache() override;
    DiskCache(const DiskCache&) = delete;
    DiskCache& operator=(const DiskCache&) = delete;

    Entry find(const std::string& key) override;
    void store(const std::string& key, Entry entry) override;

private:
    std::filesystem::path pathOf(const std::string& key) const;

    std::filesystem::path folder; ///< Empty if it cannot be used.
    size_t maximumBytes;
    std::string compilerBuild;
    std::mutex mutex;
    std::set<std::filesystem::path> grownShelves;
};

/// An entry's file is its format's name and version, a digest of the key and the bytes, and then
/// the bytes. Unwrapping gives null unless all three agree.
std::string wrapCacheEntry(const std::string& key, std::string_view bytes);
CodeCache::Entry unwrapCacheEntry(const std::string& key, std::string_view file);

} // namespace howdah::driver
