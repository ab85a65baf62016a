// Trial deletion with explicit stacks: take away the counts that the suspects hold on each other,
// give them back from whatever is still counted from outside, and the rest is garbage.
#include "runtime/core/memory/garbage.h"

#include "runtime/core/arrays/array.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/memory/roots.h"
#include "runtime/core/memory/weak_table.h"
#include "runtime/core/objects/object.h"

#include <algorithm>

namespace howdah::runtime {
namespace {

/// Between collections neither bit is set.
constexpr uint32_t suspected = 1U << 13;
constexpr uint32_t condemned = 1U << 14;

bool hasBit(const Header* block, uint32_t bit) {
    return (block->info & bit) != 0;
}

bool canBeInCycle(Value value) {
    return value.tag >= Tag::Array && value.tag != Tag::Resource && !isImmortal(value.block);
}

template <typename Visit>
void visitIfContainer(Value value, Visit& visit) {
    if (canBeInCycle(value)) {
        visit(value.block);
    }
}

template <typename Visit>
void visitContainersInObject(Object* object, Visit& visit) {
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
void visitContainers(Header* block, Visit visit) {
    const Value value = valueOf(block);
    if (value.tag == Tag::Object) {
        visitContainersInObject(value.object, visit);
    } else if (value.tag == Tag::Reference) {
        visitIfContainer(value.reference->value, visit);
    } else {
        const uint32_t end = arrayEnd(value.array);
        for (uint32_t position = 0; position < end; ++position) {
            visitIfContainer(arrayValueAt(value.array, position), visit);
        }
    }
}

/// The entries of which the block is the map or the key.
template <typename Visit>
void visitWeakEntries(Header* block, Visit visit) {
    if (weakMapClass == nullptr || kindOf(block) != Tag::Object) {
        return;
    }
    auto* object = reinterpret_cast<Object*>(block);
    for (const auto entry : weakEntriesOf(object)) {
        visit(*entry);
    }
    if (object->type == weakMapClass && !hasBit(block, objectIsCleared)) {
        std::ranges::for_each(nativeState<WeakMapState>(object).entries, visit);
    }
}

class TrialDeletion {
public:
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
        for (Header* root : roots) {
            suspect(root);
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
        for (Header* suspect : suspects) {
            if (!hasBit(suspect, suspected) || suspect->count <= 0) {
                continue;
            }
            moveToPending(suspect, suspected);
            drain([&](Header* block) {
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
    std::vector<Header*> condemnTheRest(std::vector<Header*> roots) {
        std::ranges::replace_if(
            roots, [](const Header* root) { return !hasBit(root, suspected); }, nullptr);
        compactRoots(roots);
        for (Header* root : roots) {
            root->info |= condemned;
        }
        std::vector<Header*> garbage = roots;
        for (Header* root : roots) {
            condemnFrom(root, garbage);
        }
        // A value may be left that only the entry of a living key in a dead map led to.
        for (Header* suspect : suspects) {
            condemnFrom(suspect, garbage);
        }
        return garbage;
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

private:
    static bool isHeldByTheLiving(const WeakEntry& entry) {
        return !hasBit(&entry.key->header, suspected) &&
               !hasBit(&objectOfState(entry.map)->header, suspected);
    }

    void moveToPending(Header* block, uint32_t bit) {
        if (hasBit(block, bit)) {
            block->info &= ~bit;
            pending.push_back(block);
        }
    }

    template <typename Step>
    void drain(Step step) {
        while (!pending.empty()) {
            Header* block = pending.back();
            pending.pop_back();
            step(block);
        }
    }

    void condemnFrom(Header* start, std::vector<Header*>& garbage) {
        const auto giveCount = [this](Header* child) {
            ++child->count;
            moveToPending(child, suspected);
        };
        moveToPending(start, suspected);
        drain([&](Header* block) {
            if (!hasBit(block, condemned)) {
                block->info |= condemned;
                garbage.push_back(block);
            }
            const auto firstChild = static_cast<ptrdiff_t>(pending.size());
            visitContainers(block, giveCount);
            visitWeakEntries(block, [&](WeakEntry& entry) {
                if (std::exchange(entry.isDiscounted, false)) {
                    giveCount(entry.value.block);
                }
            });
            // PHP goes on with the first child, and then takes the others from last to first.
            if (firstChild < std::ssize(pending)) {
                const auto first = pending.begin() + firstChild;
                std::rotate(first, first + 1, pending.end());
            }
        });
    }

    std::vector<Header*> suspects;
    std::vector<Header*> pending;
};

} // namespace

Garbage findGarbage(std::vector<Header*> roots) {
    TrialDeletion trial;
    trial.discount(roots);
    trial.acquitTheLiving();
    Garbage garbage{.blocks = trial.condemnTheRest(std::move(roots))};
    for (Header* block : garbage.blocks) {
        const Value value = valueOf(block);
        if (value.tag == Tag::Object && hasPendingDestructor(value.object)) {
            garbage.awaitingDestructor.push_back(value.object);
            trial.reprieveFrom(block);
        }
    }
    std::erase_if(garbage.blocks, [](const Header* block) { return !hasBit(block, condemned); });
    for (Header* block : garbage.blocks) {
        block->info &= ~condemned;
    }
    return garbage;
}

} // namespace howdah::runtime
