// The state of SplDoublyLinkedList: a deque, with cursors that follow their element as links would.
#pragma once

#include "runtime/library/spl/support.h"

#include <cstdint>
#include <deque>
#include <vector>

namespace howdah::runtime {

struct ListCursor {
    enum class State : uint8_t {
        Ended,
        OnElement,
        Unlinked, ///< Its element was removed from the middle; the walk goes on from the gap.
        CutOff,   ///< Its element was popped or shifted; the walk ends at the next step.
    };

    State state = State::Ended;
    int64_t index = 0;
    int64_t key = 0;
    bool hasOutlivedList = false; ///< The collector clears the members of a cycle in any order.
};

struct LinkedList {
    static constexpr int64_t deletes = 1;
    static constexpr int64_t lastInFirstOut = 2;
    static constexpr int64_t hasFixedDirection = 4;

    LinkedList() = default;
    LinkedList(const LinkedList&) = delete;
    /// For `clone`.
    LinkedList& operator=(const LinkedList& other);
    ~LinkedList();

    int64_t size() const { return static_cast<int64_t>(values.size()); }
    void insert(int64_t index, Value borrowed);
    ValueHandle remove(int64_t index, ListCursor::State cursorsBecome);

    void rewind(ListCursor& moved, int64_t mode) const;
    void advance(ListCursor& moved, int64_t mode);
    Value valueAt(const ListCursor& at) const;

    void visitChildren(const ChildVisitor& visit) const;

    std::deque<ValueHandle, LimitedAllocator<ValueHandle>> values;
    int64_t flags = 0;
    ListCursor cursor;              ///< That of the Iterator methods.
    std::vector<ListCursor*> loops; ///< Those of the running foreach loops.
};

} // namespace howdah::runtime
