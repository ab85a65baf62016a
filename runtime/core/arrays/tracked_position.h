// A position in an array that stays on its element while the array is changed or copied.
#pragma once

#include "runtime/abi/layout.h"

#include <cstdint>
#include <functional>
#include <vector>

namespace howdah::runtime {

/// By-reference loops and ArrayIterator keep one. It holds no count on the array.
class TrackedPosition {
public:
    TrackedPosition() = default;
    TrackedPosition(const TrackedPosition&) = delete;
    TrackedPosition& operator=(const TrackedPosition&) = delete;
    ~TrackedPosition() { clear(); }

    /// The position in `array`. If that is neither the array of the last call nor a copy of it, the
    /// walk starts again at the array's internal pointer, as in PHP.
    uint32_t& in(abi::Array* array) {
        return array == current.array ? current.position : switchTo(array);
    }

    /// Whether `array` is that of the last call or a copy of it.
    bool follows(const abi::Array* array) const;

    void clear();

    // For arrays whose `iterators` is not zero

    using Mapping = std::function<uint32_t(uint32_t)>;
    static void moveAll(abi::Array* from, abi::Array* to, const Mapping& mapping);
    static void copyAll(const abi::Array* original, abi::Array* copy);
    static void forgetAll(const abi::Array* array);

private:
    struct Mark {
        abi::Array* array = nullptr;
        uint32_t position = 0;
    };

    uint32_t& switchTo(abi::Array* array);

    template <typename Visit>
    static void visitMarks(const abi::Array* array, Visit visit);

    Mark current;
    /// The same position in each copy at the time it was made, since either may be walked on.
    std::vector<Mark> copies;
    TrackedPosition* next = nullptr;
    TrackedPosition** link = nullptr; ///< What points at this in the list of all, or null.
};

} // namespace howdah::runtime
