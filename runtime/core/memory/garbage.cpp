// Trial deletion with explicit stacks: take away the counts that the suspects hold on each other,
// give them back from whatever is still counted from outside, and the rest is garbage.
#include "runtime/core/memory/garbage.h"

#include "runtime/core/arrays/array.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/memory/roots.h"
#include "runtime/core/memory/weak_table.h"
#include "runtime/core/objects/object.h"

#include <algorithm>
#include <span>

namespace howdah::runtime {
namespace {

/// Between collections no block has this bit.
constexpr uint32_t suspected = 1U << 13;

bool hasBit(const Header* block, uint32_t bit) {
    return (block->info & bit) != 0;
}

bool canBeInCycle(Value value) {
    return value.tag >= Tag::Array && value.tag != Tag::Resource && !isImmortal(value.block);
}

template <typename Visit>
[[gnu::always_inline]] inline void visitIfContainer(Value value, Visit& visit) {
    if (canBeInCycle(value)) {
        visit(value.block);
    }
}

template <typename Visit>
[[gnu::always_inline]] inline void visitContainersInObject(Object* object, Visit& visit) {
    if (hasBit(&object->header, objectIsCleared)) {
        return;
    }
    for (const Value& slot : slotsOf(object)) {
        visitIfContainer(slot, visit);
    }
    if (object->dynamicProperties != nullptr) {
        visitIfContainer(arrayValue(object->dynamicProperties), visit);
    }
    const auto visitNative = object->type->native.visitChildren;
    if (visitNative != nullptr && object->type != weakMapClass) {
        visitNative(object, [&](Header* child) { visitIfContainer(valueOf(child), visit); });
    }
}

/// The arrays, objects and cells that a block holds, apart from a WeakMap's values.
template <typename Visit>
[[gnu::always_inline]] inline void visitContainers(Header* block, Visit visit) {
    const Value value = valueOf(block);
    if (value.tag == Tag::Object) {
        visitContainersInObject(value.object, visit);
    } else if (value.tag == Tag::Reference) {
        visitIfContainer(value.reference->value, visit);
    } else if (isHashed(value.array)) {
        for (const Bucket& bucket : std::span(value.array->buckets, value.array->bucketsUsed)) {
            visitIfContainer(bucket.value, visit);
        }
    } else {
        for (const Value& element : std::span(value.array->values, arrayEnd(value.array))) {
            visitIfContainer(element, visit);
        }
    }
}

/// The entries of which the block is the map or the key.
template <typename Visit>
[[gnu::noinline]] void visitWeakEntriesOf(Object* object, Visit visit) {
    for (const auto entry : weakEntriesOf(object)) {
        visit(*entry);
    }
    if (object->type == weakMapClass && !hasBit(&object->header, objectIsCleared)) {
        std::ranges::for_each(nativeState<WeakMapState>(object).entries, visit);
    }
}

template <typename Visit>
[[gnu::always_inline]] inline void visitWeakEntries(Header* block, Visit visit) {
    if (weakMapClass != nullptr && kindOf(block) == Tag::Object) [[unlikely]] {
        visitWeakEntriesOf(reinterpret_cast<Object*>(block), visit);
    }
}

/// Such an object and its table of properties count as one.
bool ownsCondemnedTable(Value value) {
    const Array* table = value.tag == Tag::Object ? value.object->dynamicProperties : nullptr;
    return table != nullptr && hasBit(&table->header, condemned);
}

/// The walk mostly waits for memory, so it asks for a block that it will come to a little later. A
/// small array's elements lie just behind it.
[[gnu::always_inline]] inline void prefetchAhead(const std::vector<Header*>& blocks, size_t index) {
    constexpr size_t distance = 8;
    constexpr size_t cacheLine = 64;
    if (index + distance < blocks.size()) {
        for (size_t line = 0; line < 4; ++line) {
            __builtin_prefetch(reinterpret_cast<char*>(blocks[index + distance]) +
                               line * cacheLine);
        }
    }
}

/// It keeps its lists between runs, as growing them again would cost as much as the walk.
class TrialDeletion {
public:
    const Garbage& run() {
        takeRoots(garbage.blocks);
        garbage.awaitingDestructor.clear();
        suspects.clear();
        discount(garbage.blocks);
        acquitTheLiving();
        condemnTheRest();
        for (Object* object : garbage.awaitingDestructor) {
            reprieveFrom(&object->header);
        }
        listTheCondemned();
        return garbage;
    }

private:
    /// Takes away each count that is held by a block that the roots reach.
    void discount(const std::vector<Header*>& roots) {
        const auto suspect = [this](Header* block) {
            if (!hasBit(block, suspected)) {
                block->info |= suspected;
                pending.push_back(block);
            }
        };
        const auto takeCount = [&](Header* child) {
            --child->count;
            suspect(child);
        };
        for (size_t index = 0; index < roots.size(); ++index) {
            prefetchAhead(roots, index);
            suspect(roots[index]);
            drain([&](Header* block) {
                suspects.push_back(block);
                visitContainers(block, takeCount);
                visitWeakEntries(block, [&](WeakEntry& entry) {
                    if (canBeInCycle(entry.value) && !std::exchange(entry.isDiscounted, true)) {
                        takeCount(entry.value.block);
                    }
                });
            });
        }
    }

    /// Clears each suspect that is counted from outside, and all that it reaches.
    void acquitTheLiving() {
        const auto giveCount = [this](Header* child) {
            ++child->count;
            moveToPending(child, suspected);
        };
        size_t visited = 0; // This walk takes much the same way as the first.
        for (Header* suspect : suspects) {
            if (!hasBit(suspect, suspected) || suspect->count <= 0) {
                continue;
            }
            moveToPending(suspect, suspected);
            drain([&](Header* block) {
                prefetchAhead(suspects, visited++);
                visitContainers(block, giveCount);
                visitWeakEntries(block, [&](WeakEntry& entry) {
                    if (isHeldByTheLiving(entry) && std::exchange(entry.isDiscounted, false)) {
                        giveCount(entry.value.block);
                    }
                });
            });
        }
    }

    /// Gives the remaining suspects their counts back and lists them: the roots, then the others.
    void condemnTheRest() {
        std::vector<Header*>& blocks = garbage.blocks;
        for (Header*& root : blocks) {
            root = hasBit(root, suspected) ? root : nullptr;
        }
        compactRoots(blocks);
        const size_t rootCount = blocks.size();
        std::ranges::for_each(blocks, [this](Header* root) { condemn(root); });
        for (size_t index = 0; index < rootCount; ++index) {
            condemnFrom(blocks[index]);
        }
        // A value may be left to which only a WeakMap's entry under a living key led.
        for (size_t index = 0; weakMapClass != nullptr && index < suspects.size(); ++index) {
            condemnFrom(suspects[index]);
        }
    }

    /// A cell is left out: it goes with the array or object that holds it.
    void listTheCondemned() {
        garbage.count = 0;
        std::erase_if(garbage.blocks, [this](Header* block) {
            if (kindOf(block) == Tag::Reference) {
                block->info &= ~condemned;
            }
            const bool isListed = hasBit(block, condemned);
            garbage.count += isListed && !ownsCondemnedTable(valueOf(block)) ? 1 : 0;
            return !isListed;
        });
    }

    /// Takes what a destructor could see out of the garbage.
    void reprieveFrom(Header* object) {
        const auto reprieve = [this](Header* child) {
            moveToPending(child, condemned);
        };
        reprieve(object);
        drain([&](Header* block) {
            visitContainers(block, reprieve);
            visitWeakEntries(block,
                             [&](WeakEntry& entry) { visitIfContainer(entry.value, reprieve); });
        });
    }

    static bool isHeldByTheLiving(const WeakEntry& entry) {
        return !hasBit(&entry.key->header, suspected) &&
               !hasBit(&objectOfState(entry.map)->header, suspected);
    }

    [[gnu::always_inline]] void moveToPending(Header* block, uint32_t bit) {
        if (hasBit(block, bit)) {
            block->info &= ~bit;
            pending.push_back(block);
        }
    }

    template <typename Step>
    [[gnu::always_inline]] void drain(Step step) {
        while (!pending.empty()) {
            Header* block = pending.back();
            pending.pop_back();
            step(block);
        }
    }

    [[gnu::always_inline]] void condemn(Header* block) {
        block->info |= condemned;
        const Value value = valueOf(block);
        if (value.tag == Tag::Object && hasPendingDestructor(value.object)) {
            garbage.awaitingDestructor.push_back(value.object);
        }
    }

    [[gnu::always_inline]] void condemnFrom(Header* start) {
        const auto giveCount = [this](Header* child) {
            ++child->count;
            moveToPending(child, suspected);
        };
        moveToPending(start, suspected);
        drain([&](Header* block) {
            if (!hasBit(block, condemned)) {
                condemn(block);
                garbage.blocks.push_back(block);
            }
            const auto firstChild = static_cast<ptrdiff_t>(pending.size());
            visitContainers(block, giveCount);
            visitWeakEntries(block, [&](WeakEntry& entry) {
                if (std::exchange(entry.isDiscounted, false)) {
                    giveCount(entry.value.block);
                }
            });
            // PHP goes on with the first child, and then takes the others from last to first.
            if (firstChild + 1 < std::ssize(pending)) {
                const auto first = pending.begin() + firstChild;
                std::rotate(first, first + 1, pending.end());
            }
        });
    }

    Garbage garbage;
    std::vector<Header*> suspects;
    std::vector<Header*> pending;
};

} // namespace

const Garbage& findGarbage() {
    static auto* trial = new TrialDeletion;
    return trial->run();
}

} // namespace howdah::runtime
