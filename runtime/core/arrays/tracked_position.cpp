// Keeps the list of tracked positions in step with their arrays.
#include "runtime/core/arrays/tracked_position.h"

#include <algorithm>
#include <utility>

namespace howdah::runtime {
namespace {

TrackedPosition* firstTracked = nullptr;

/// A count that reaches this value stays there, and the array is always searched for.
constexpr uint16_t manyMarks = UINT16_MAX;

void countMark(abi::Array* array, int change) {
    if (array != nullptr && array->iterators != manyMarks) {
        array->iterators = static_cast<uint16_t>(array->iterators + change);
    }
}

} // namespace

bool TrackedPosition::follows(const abi::Array* array) const {
    return array == current.array || std::ranges::count(copies, array, &Mark::array) != 0;
}

void TrackedPosition::clear() {
    countMark(std::exchange(current, {}).array, -1);
    for (const Mark& mark : copies) {
        countMark(mark.array, -1);
    }
    copies.clear();
    if (link != nullptr) {
        *link = next;
        if (next != nullptr) {
            next->link = link;
        }
        link = nullptr;
    }
}

uint32_t& TrackedPosition::switchTo(abi::Array* array) {
    const auto copy = std::ranges::find(copies, array, &Mark::array);
    const Mark chosen = copy != copies.end() ? *copy : Mark{array, array->cursor};
    clear();
    current = chosen;
    countMark(array, 1);
    next = std::exchange(firstTracked, this);
    link = &firstTracked;
    if (next != nullptr) {
        next->link = &next;
    }
    return current.position;
}

template <typename Visit>
void TrackedPosition::visitMarks(const abi::Array* array, Visit visit) {
    for (TrackedPosition* tracked = firstTracked; tracked != nullptr; tracked = tracked->next) {
        if (tracked->current.array == array) {
            visit(*tracked, tracked->current);
            continue;
        }
        const auto copy = std::ranges::find(tracked->copies, array, &Mark::array);
        if (copy != tracked->copies.end()) {
            visit(*tracked, *copy);
        }
    }
}

void TrackedPosition::moveAll(abi::Array* from, abi::Array* to, const Mapping& mapping) {
    visitMarks(from, [&](TrackedPosition& /*tracked*/, Mark& mark) {
        countMark(from, -1);
        countMark(to, 1);
        mark = {to, mapping(mark.position)};
    });
}

void TrackedPosition::copyAll(const abi::Array* original, abi::Array* copy) {
    visitMarks(original, [copy](TrackedPosition& tracked, Mark mark) {
        std::erase_if(tracked.copies, [](const Mark& old) { return old.array == nullptr; });
        tracked.copies.push_back({copy, mark.position});
        countMark(copy, 1);
    });
}

void TrackedPosition::forgetAll(const abi::Array* array) {
    visitMarks(array, [](TrackedPosition& /*tracked*/, Mark& mark) { mark.array = nullptr; });
}

} // namespace howdah::runtime
