// A quicksort that finishes with insertion and asks about the same pairs, in the same order, as
// PHP's. Programs can see that order: through a comparator's side effects, and through the result
// when the comparison is not transitive. An inconsistent comparator never leads outside the range.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>

namespace howdah::runtime {

/// `follows(a, b)` tells whether `a` belongs after `b`. If it throws, no item is lost.
template <typename Item, typename Follows>
class HybridSort {
public:
    explicit HybridSort(Follows& follows) : follows(follows) {}

    void sort(std::span<Item> items) {
        while (items.size() > longestInsertionRun) {
            const size_t pivot = partition(items);
            std::span<Item> smaller = items.first(pivot);
            items = items.subspan(pivot + 1);
            if (smaller.size() >= items.size()) {
                std::swap(smaller, items);
            }
            sort(smaller);
        }
        sortByInsertion(items);
    }

private:
    static constexpr size_t longestInsertionRun = 16;
    static constexpr size_t shortestRunForFiveSamples = 1024;
    static constexpr size_t firstIndexForDoubleSteps = 6;

    bool orderPair(Item& first, Item& second) {
        if (!follows(first, second)) {
            return false;
        }
        std::swap(first, second);
        return true;
    }

    void orderThree(Item& first, Item& second, Item& third) {
        if (!follows(first, second)) {
            if (orderPair(second, third)) {
                orderPair(first, second);
            }
        } else if (!follows(third, second)) {
            std::swap(first, third);
        } else {
            std::swap(first, second);
            orderPair(second, third);
        }
    }

    /// Orders three to five items, wherever they lie.
    void orderFew(std::span<Item* const> few) {
        orderThree(*few[0], *few[1], *few[2]);
        for (size_t added = 3; added < few.size(); ++added) {
            size_t index = added;
            while (index > 0 && orderPair(*few[index - 1], *few[index])) {
                --index;
            }
        }
    }

    /// Each finds where `item` goes among sorted items, given that the one at `index` follows it.
    size_t searchBySingleSteps(const Item* sorted, size_t index, const Item& item) {
        while (index > 0 && follows(sorted[index - 1], item)) {
            --index;
        }
        return index;
    }

    size_t searchByDoubleSteps(const Item* sorted, size_t index, const Item& item) {
        for (; index >= 2; index -= 2) {
            if (!follows(sorted[index - 2], item)) {
                return follows(sorted[index - 1], item) ? index - 1 : index;
            }
        }
        return index == 1 && follows(item, sorted[0]) ? 1 : 0;
    }

    void sortByInsertion(std::span<Item> items) {
        Item* first = items.data();
        if (items.size() >= 3 && items.size() <= 5) {
            std::array<Item*, 5> few{};
            std::ranges::transform(items, few.begin(), [](Item& item) { return &item; });
            orderFew(std::span(few).first(items.size()));
            return;
        }
        for (size_t index = 1; index < items.size(); ++index) {
            const Item item = items[index];
            if (!follows(items[index - 1], item)) {
                continue;
            }
            const size_t target = index < firstIndexForDoubleSteps
                                      ? searchBySingleSteps(first, index - 1, item)
                                      : searchByDoubleSteps(first, index - 1, item);
            for (size_t hole = index; hole > target; --hole) {
                items[hole] = items[hole - 1];
            }
            items[target] = item;
        }
    }

    /// Orders some samples, among them both ends, and moves their median to index 1.
    void choosePivot(std::span<Item> items) {
        const size_t middle = items.size() / 2;
        if (items.size() < shortestRunForFiveSamples) {
            orderThree(items.front(), items[middle], items.back());
        } else {
            const size_t quarter = middle / 2;
            orderFew(std::array{&items.front(), &items[quarter], &items[middle],
                                &items[middle + quarter], &items.back()});
        }
        std::swap(items[1], items[middle]);
    }

    /// Gives the index at which the pivot ends up.
    size_t partition(std::span<Item> items) {
        choosePivot(items);
        const Item pivot = items[1];
        size_t low = 2;
        size_t high = items.size() - 1;
        while (low < high) {
            if (!follows(pivot, items[low])) {
                do {
                    --high;
                } while (low < high && follows(items[high], pivot));
                if (low == high) {
                    break;
                }
                std::swap(items[low], items[high]);
            }
            ++low;
        }
        std::swap(items[1], items[low - 1]);
        return low - 1;
    }

    Follows& follows;
};

template <typename Item, typename Follows>
void hybridSort(std::span<Item> items, Follows follows) {
    HybridSort<Item, Follows>(follows).sort(items);
}

} // namespace howdah::runtime
