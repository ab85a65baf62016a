// Keeps the one copy of each text.
#include "compiler/ir/text.h"

#include <mutex>
#include <unordered_set>

namespace howdah::ir {

namespace {

struct TextHash : std::hash<std::string_view> {
    using is_transparent = void; // NOLINT(readability-identifier-naming): the standard's name.
};

struct TextPool {
    std::mutex mutex;
    std::unordered_set<std::string, TextHash, std::equal_to<>> texts;
};

} // namespace

const std::string Text::none;

Text::Text(std::string_view text) {
    if (text.empty()) {
        return;
    }
    static auto& pool = *new TextPool; // Other threads may still read it when the process exits.
    const std::scoped_lock lock(pool.mutex);
    const auto found = pool.texts.find(text);
    stored = found != pool.texts.end() ? &*found : &*pool.texts.emplace(text).first;
}

} // namespace howdah::ir
