// Functions that pick or order elements at random, drawing the same numbers as PHP's.
#include "runtime/library/arrays/ordering.h"
#include "runtime/library/arrays/support.h"
#include "runtime/library/builtin.h"
#include "runtime/library/random/random.h"

#include <vector>

namespace howdah::runtime {
namespace {

size_t randomIndexBelow(size_t limit, const RangeDraw& draw) {
    return static_cast<size_t>(draw(0, static_cast<int64_t>(limit) - 1));
}

/// The position after the last element of an array that has one. PHP keeps no gaps beyond it.
size_t endOfElements(const Array* array) {
    int64_t end = arrayEnd(array);
    while (arrayValueAt(array, end - 1).tag == Tag::Undefined) {
        --end;
    }
    return static_cast<size_t>(end);
}

int64_t randomPosition(const Array* array, const RangeDraw& draw) {
    const size_t end = endOfElements(array);
    if (2 * size_t{arraySize(array)} < end) {
        const size_t index = randomIndexBelow(arraySize(array), draw);
        return sortItemsOf(array, SortBy::Key)[index].position;
    }
    // At least half of the positions are in use, so drawing again soon succeeds.
    for (int rejected = 0;; countRejectedDraw(rejected)) {
        const auto position = static_cast<int64_t>(randomIndexBelow(end, draw));
        if (arrayValueAt(array, position).tag != Tag::Undefined) {
            return position;
        }
    }
}

} // namespace

Value shuffledList(Array* array, const RangeDraw& draw) {
    std::vector<SortItem> items = sortItemsOf(array, SortBy::Element);
    for (size_t left = items.size(); left > 1; --left) {
        std::swap(items[left - 1], items[randomIndexBelow(left, draw)]);
    }
    return inOrderOf(array, items, SortedKeys::Renumber).takeValue();
}

Array* pickKeys(Arguments arguments, const RangeDraw& draw) {
    const Array* array = arguments.array(0);
    const int64_t size = arraySize(array);
    const int64_t wanted = arguments.integer(1);
    if (size == 0) {
        arguments.failValue(0, "must not be empty");
    }
    if (wanted == 1) {
        const Value key = retain(arrayKeyAt(array, randomPosition(array, draw)).value());
        return newListOf({&key, 1});
    }
    if (wanted <= 0 || wanted > size) {
        arguments.failValue(1, "must be between 1 and the number of elements in argument #1 "
                               "($array)");
    }
    // For more than half of the keys, the ones to leave out are drawn.
    const bool drawsOmissions = wanted > size / 2;
    std::vector<bool> drawn(arraySize(array));
    int rejected = 0;
    for (int64_t left = drawsOmissions ? size - wanted : wanted; left > 0;) {
        const size_t index = randomIndexBelow(drawn.size(), draw);
        if (drawn[index]) {
            countRejectedDraw(rejected);
        } else {
            drawn[index] = true;
            rejected = 0;
            --left;
        }
    }
    Array* keys = newList(static_cast<size_t>(wanted));
    size_t index = 0;
    for (const auto [key, element] : entriesOf(array)) {
        if (drawn[index++] != drawsOmissions) {
            arrayAppend(keys, retain(key.value()));
        }
    }
    return keys;
}

HOWDAH_FUNCTION(shuffle, "(array &$array): true") {
    replace(arguments.reference(0)->value,
            shuffledList(writableArray(arguments[0]), randomInRange));
    return boolValue(true);
}

HOWDAH_FUNCTION(array_rand, "(array $array, int $num = 1): array|string|int") {
    const ArrayHandle keys = adopt(pickKeys(arguments, randomInRange));
    return retain(arguments.integer(1) == 1 ? arrayValueAt(keys.get(), 0) : keys.value());
}

} // namespace howdah::runtime
