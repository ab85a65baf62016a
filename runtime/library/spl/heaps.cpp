// SplHeap and SplPriorityQueue: one binary heap, which breaks ties as PHP's does.
#include "runtime/core/calls/call.h"
#include "runtime/core/operators/compare.h"
#include "runtime/core/operators/convert.h"
#include "runtime/library/builtin.h"
#include "runtime/library/spl/support.h"

#include <vector>

namespace howdah::runtime {
namespace {

constexpr int64_t extractsData = 1;
constexpr int64_t extractsPriority = 2;
constexpr int64_t extractsBoth = 3;

struct HeapEntry {
    ValueHandle priority; ///< In an SplHeap, the value itself.
    ValueHandle data;     ///< Undefined in an SplHeap.
};

/// A priority is often a tuple such as `[$distance, $node]`, whose first int decides.
[[gnu::always_inline]] inline int comparePriorities(Value left, Value right) {
    if (left.tag == Tag::Array && right.tag == Tag::Array && left.array->listSize != 0 &&
        left.array->listSize == right.array->listSize && !heapIsWatched) {
        const Value first = left.array->values[0];
        const Value second = right.array->values[0];
        if (first.tag == Tag::Int && second.tag == Tag::Int && first.integer != second.integer) {
            return first.integer < second.integer ? -1 : 1;
        }
    }
    return compareInline(left, right);
}

struct BinaryHeap {
    std::vector<HeapEntry, LimitedAllocator<HeapEntry>> entries;
    abi::Function* userCompare = nullptr;
    int64_t flags = 0; ///< Zero in an SplHeap.
    bool prefersSmallest = false;
    bool isCorrupted = false;
    bool isBeingModified = false;

    void visitChildren(const ChildVisitor& visit) const {
        for (const HeapEntry& entry : entries) {
            visitValue(visit, entry.priority.get());
            visitValue(visit, entry.data.get());
        }
    }

    void requireUsable(bool forWriting) const {
        if (isCorrupted) {
            throwNew("RuntimeException",
                     "Heap is corrupted, heap properties are no longer ensured.");
        }
        if (forWriting && isBeingModified) {
            throwNew("RuntimeException",
                     "Heap cannot be changed when it is already being modified.");
        }
    }

    /// Positive if the first entry belongs nearer the top.
    [[gnu::always_inline]] int compare(size_t first, size_t second) {
        const Value left = entries[first].priority.get();
        const Value right = entries[second].priority.get();
        if (userCompare != nullptr) {
            return askUser(left, right);
        }
        return prefersSmallest ? comparePriorities(right, left) : comparePriorities(left, right);
    }

    [[gnu::noinline]] int askUser(Value left, Value right) {
        const ValueHandle order =
            adopt(callMethod(objectOfState(this), userCompare, {left, right}));
        return threeWay<int64_t>(toInt(order.get()), 0);
    }

    void swapEntries(size_t first, size_t second) {
        std::swap(entries[first].priority.slot(), entries[second].priority.slot());
        std::swap(entries[first].data.slot(), entries[second].data.slot());
    }

    /// A comparison that throws leaves the heap corrupted.
    template <typename Sift>
    void reorder(Sift sift) {
        isBeingModified = true;
        const Deferred unlock([this] {
            isBeingModified = false;
            isCorrupted = isCorrupted || hw_exception != nullptr;
        });
        sift();
    }

    void insert(HeapEntry entry) {
        requireUsable(true);
        entries.push_back(std::move(entry));
        reorder([this] {
            for (size_t index = entries.size() - 1;
                 index > 0 && compare((index - 1) / 2, index) < 0; index = (index - 1) / 2) {
                swapEntries((index - 1) / 2, index);
            }
        });
    }

    void siftDown() {
        const size_t size = entries.size();
        for (size_t index = 0; index < size / 2;) {
            size_t child = 2 * index + 1;
            // PHP sees the sinking entry in place of a missing right child.
            const size_t sibling = child + 1 < size ? child + 1 : index;
            child = compare(sibling, child) > 0 ? sibling : child;
            if (compare(index, child) >= 0 || child == index) {
                return;
            }
            swapEntries(index, child);
            index = child;
        }
    }

    HeapEntry removeTop() {
        swapEntries(0, entries.size() - 1);
        HeapEntry top = std::move(entries.back());
        entries.pop_back();
        reorder([this] { siftDown(); });
        return top;
    }

    Value listEntries() const {
        Array* list = newList(entries.size());
        for (const HeapEntry& entry : entries) {
            arrayAppend(list, present(entry, flags != 0 ? extractsBoth : 0));
        }
        return arrayValue(list);
    }

    static Value present(const HeapEntry& entry, int64_t parts) {
        if (parts == extractsBoth) {
            return arrayValue(newRecord(
                {{"data", retain(entry.data.get())}, {"priority", retain(entry.priority.get())}}));
        }
        return retain(parts == extractsData ? entry.data.get() : entry.priority.get());
    }
};

BinaryHeap& heapOf(Arguments arguments) {
    return nativeState<BinaryHeap>(arguments.self());
}

void useBinaryHeap(Class& type) {
    useNativeState<BinaryHeap>(type.native);
    type.native.created = [](Object* object) {
        auto& heap = nativeState<BinaryHeap>(object);
        heap.userCompare = overrideOf(object, "compare");
        heap.prefersSmallest = instanceOf(object, "SplMinHeap");
        heap.flags = instanceOf(object, "SplPriorityQueue") ? extractsData : 0;
    };
    type.native.count = [](Object* object) {
        return static_cast<int64_t>(nativeState<BinaryHeap>(object).entries.size());
    };
}

[[noreturn]] void throwBadHeapData(const Object* object) {
    throwNew("Exception", "Invalid serialization data for ", object->type->displayName(),
             " object");
}

Value requireHeapPart(const Object* object, Value container, Value key, Tag tag) {
    const Value* part =
        container.tag == Tag::Array ? arrayFind(container.array, plainKey(key)) : nullptr;
    if (part == nullptr || (tag != Tag::Undefined && part->tag != tag)) {
        throwBadHeapData(object);
    }
    return dereference(*part);
}

} // namespace

HOWDAH_NATIVE_CLASS(SplHeap, "abstract class SplHeap implements Countable, Iterator {}") {
    useBinaryHeap(type);
}

HOWDAH_METHOD(SplHeap, extract, "tentative (): mixed") {
    BinaryHeap& heap = heapOf(arguments);
    heap.requireUsable(true);
    if (heap.entries.empty()) {
        throwNew("RuntimeException", "Can't extract from an empty heap");
    }
    return BinaryHeap::present(heap.removeTop(), heap.flags);
}

HOWDAH_METHOD(SplHeap, insert, "tentative (mixed $value): true") {
    heapOf(arguments).insert({share(arguments[0]), {}});
    return true;
}

HOWDAH_METHOD(SplHeap, top, "tentative (): mixed") {
    const BinaryHeap& heap = heapOf(arguments);
    heap.requireUsable(false);
    if (heap.entries.empty()) {
        throwNew("RuntimeException", "Can't peek at an empty heap");
    }
    return BinaryHeap::present(heap.entries.front(), heap.flags);
}

HOWDAH_METHOD(SplHeap, count, "tentative (): int") {
    return heapOf(arguments).entries.size();
}

HOWDAH_METHOD(SplHeap, isEmpty, "tentative (): bool") {
    return heapOf(arguments).entries.empty();
}

HOWDAH_METHOD(SplHeap, rewind, "tentative (): void") {
    return {};
}

HOWDAH_METHOD(SplHeap, current, "tentative (): mixed") {
    const BinaryHeap& heap = heapOf(arguments);
    return heap.entries.empty() ? nullValue()
                                : BinaryHeap::present(heap.entries.front(), heap.flags);
}

HOWDAH_METHOD(SplHeap, key, "tentative (): int") {
    return static_cast<int64_t>(heapOf(arguments).entries.size()) - 1;
}

HOWDAH_METHOD(SplHeap, next, "tentative (): void") {
    BinaryHeap& heap = heapOf(arguments);
    heap.requireUsable(true);
    if (!heap.entries.empty()) {
        heap.removeTop();
    }
    return {};
}

HOWDAH_METHOD(SplHeap, valid, "tentative (): bool") {
    return !heapOf(arguments).entries.empty();
}

HOWDAH_METHOD(SplHeap, recoverFromCorruption, "tentative (): true") {
    heapOf(arguments).isCorrupted = false;
    return true;
}

HOWDAH_ABSTRACT_METHOD(SplHeap, compare, "protected tentative (mixed $value1, mixed $value2): int")

HOWDAH_METHOD(SplHeap, isCorrupted, "tentative (): bool") {
    return heapOf(arguments).isCorrupted;
}

HOWDAH_METHOD(SplHeap, __debugInfo, "tentative (): array") {
    const BinaryHeap& heap = heapOf(arguments);
    return debugInfoWith(arguments.self(), heap.flags != 0 ? "SplPriorityQueue" : "SplHeap",
                         {{"flags", intValue(heap.flags)},
                          {"isCorrupted", boolValue(heap.isCorrupted)},
                          {"heap", heap.listEntries()}});
}

HOWDAH_METHOD(SplHeap, __serialize, "tentative (): array") {
    const BinaryHeap& heap = heapOf(arguments);
    heap.requireUsable(false);
    if (heap.isBeingModified) {
        throwNew("RuntimeException", "Cannot serialize heap while it is being modified.");
    }
    Array* state =
        newRecord({{"flags", intValue(heap.flags)}, {"heap_elements", heap.listEntries()}});
    return newTuple({membersOf(arguments.self()), arrayValue(state)});
}

HOWDAH_METHOD(SplHeap, __unserialize, "tentative (array $data): void") {
    Object* self = arguments.self();
    BinaryHeap& heap = heapOf(arguments);
    heap.requireUsable(true);
    const auto field = [self](Value container, std::string_view name, Tag tag) {
        return requireHeapPart(self, container, stringValue(internString(name)), tag);
    };
    restoreMembers(self, requireHeapPart(self, arguments[0], intValue(0), Tag::Array).array);
    const Value state = requireHeapPart(self, arguments[0], intValue(1), Tag::Array);
    const bool isQueue = heap.flags != 0;
    const int64_t flags = field(state, "flags", Tag::Int).integer & (isQueue ? extractsBoth : -1);
    if (arraySize(arguments.array(0)) != 2 || (flags != 0) != isQueue) {
        throwBadHeapData(self);
    }
    heap.flags = flags;
    for (const auto [key, entry] : entriesOf(field(state, "heap_elements", Tag::Array).array)) {
        if (isQueue) {
            heap.insert({share(field(entry, "priority", Tag::Undefined)),
                         share(field(entry, "data", Tag::Undefined))});
        } else {
            heap.insert({share(dereference(entry)), {}});
        }
    }
    return {};
}

HOWDAH_CLASS(SplMinHeap, "class SplMinHeap extends SplHeap {}")

HOWDAH_METHOD(SplMinHeap, compare, "protected tentative (mixed $value1, mixed $value2): int") {
    return compareValues(arguments[1], arguments[0]);
}

HOWDAH_CLASS(SplMaxHeap, "class SplMaxHeap extends SplHeap {}")

HOWDAH_METHOD(SplMaxHeap, compare, "protected tentative (mixed $value1, mixed $value2): int") {
    return compareValues(arguments[0], arguments[1]);
}

HOWDAH_NATIVE_CLASS(SplPriorityQueue, R"(class SplPriorityQueue implements Countable, Iterator {
    const int EXTR_BOTH = 3; const int EXTR_PRIORITY = 2; const int EXTR_DATA = 1; })") {
    useBinaryHeap(type);
}

HOWDAH_METHOD(SplPriorityQueue, compare, "tentative (mixed $priority1, mixed $priority2): int") {
    return compareValues(arguments[0], arguments[1]);
}

HOWDAH_METHOD(SplPriorityQueue, insert, "tentative (mixed $value, mixed $priority): true") {
    heapOf(arguments).insert({share(arguments[1]), share(arguments[0])});
    return true;
}

HOWDAH_METHOD(SplPriorityQueue, setExtractFlags, "tentative (int $flags): int") {
    const int64_t flags = arguments.integer(0) & (extractsData | extractsPriority);
    if (flags == 0) {
        throwNew("RuntimeException", "Must specify at least one extract flag");
    }
    heapOf(arguments).flags = flags;
    return flags;
}

HOWDAH_METHOD(SplPriorityQueue, getExtractFlags, "tentative (): int") {
    return heapOf(arguments).flags;
}

HOWDAH_METHOD_ALIAS(SplPriorityQueue, top, SplHeap, top)
HOWDAH_METHOD_ALIAS(SplPriorityQueue, extract, SplHeap, extract)
HOWDAH_METHOD_ALIAS(SplPriorityQueue, count, SplHeap, count)
HOWDAH_METHOD_ALIAS(SplPriorityQueue, isEmpty, SplHeap, isEmpty)
HOWDAH_METHOD_ALIAS(SplPriorityQueue, rewind, SplHeap, rewind)
HOWDAH_METHOD_ALIAS(SplPriorityQueue, current, SplHeap, current)
HOWDAH_METHOD_ALIAS(SplPriorityQueue, key, SplHeap, key)
HOWDAH_METHOD_ALIAS(SplPriorityQueue, next, SplHeap, next)
HOWDAH_METHOD_ALIAS(SplPriorityQueue, valid, SplHeap, valid)
HOWDAH_METHOD_ALIAS(SplPriorityQueue, recoverFromCorruption, SplHeap, recoverFromCorruption)
HOWDAH_METHOD_ALIAS(SplPriorityQueue, isCorrupted, SplHeap, isCorrupted)
HOWDAH_METHOD_ALIAS(SplPriorityQueue, __debugInfo, SplHeap, __debugInfo)
HOWDAH_METHOD_ALIAS(SplPriorityQueue, __serialize, SplHeap, __serialize)
HOWDAH_METHOD_ALIAS(SplPriorityQueue, __unserialize, SplHeap, __unserialize)

} // namespace howdah::runtime
