// What a view provides so that its pane's find bar can search it.
#pragma once

#include <QString>
#include <cstdint>

namespace howdah::views {

enum class FindStep : uint8_t {
    Here, ///< The current match may be the result, as when the search text has grown.
    Next,
    Previous,
};

class Searchable {
public:
    virtual ~Searchable() = default;

    /// Selects and reveals a match, ignoring case and wrapping round. False if there is none.
    virtual bool findText(const QString& text, FindStep step) = 0;
};

/// The first index from `current`, by `step` and wrapping round, that `matches`; -1 if none does.
/// `current` may be -1.
template <typename Predicate>
int findIndex(int count, int current, FindStep step, Predicate matches) {
    const int direction = step == FindStep::Previous ? -1 : 1;
    const int start = step == FindStep::Here && current >= 0 ? current : current + direction;
    for (int tried = 0; tried < count; ++tried) {
        const int index = (start + tried * direction + 2 * count) % count;
        if (matches(index)) {
            return index;
        }
    }
    return -1;
}

} // namespace howdah::views
