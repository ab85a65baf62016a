// The state of IteratorIterator and of all its subclasses: an inner iterator, and a copy of the
// entry that it was at.
#pragma once

#include "runtime/core/arrays/iteration.h"
#include "runtime/library/builtin.h"
#include "runtime/library/spl/support.h"

#include <cstdint>
#include <memory>

namespace howdah::runtime {

struct OuterState {
    OuterState() = default;
    OuterState(const OuterState&) = delete;
    OuterState& operator=(const OuterState&) = delete;
    ~OuterState() = default;

    /// Replaces the inner iterator; null leaves none.
    void setInner(Object* iterator);

    void forgetEntry();
    void rewindInner();
    bool isInnerValid() const;
    /// Copies the inner iterator's entry.
    void fetch();
    bool fetchIfValid();
    /// Moves the inner iterator and keeps the copy.
    void stepInner();
    void advance();
    bool hasEntry() const { return current.tag() != Tag::Undefined; }

    void visitChildren(const ChildVisitor& visit) const;

    bool isConstructed = false;
    ObjectHandle inner;
    /// Shared, since user code that a step runs can make an AppendIterator replace it.
    std::shared_ptr<ObjectIterator> walk;
    ValueHandle current;
    ValueHandle key;
    int64_t position = 0;

    // Each subclass uses what it needs of these.
    int64_t flags = 0;
    int64_t mode = 0;
    int64_t offset = 0;
    int64_t limit = 0;
    int64_t patternFlags = 0;
    ValueHandle setting; ///< A callback, a pattern, a cache, or the iterators to append.
    Callable callback;
    ValueHandle text;     ///< The entry as a string.
    ValueHandle children; ///< The entry's children.
};

/// The state of `$this`. It throws if no constructor has run.
OuterState& outerState(Arguments arguments);

/// The state of `$this` for a constructor, which may run only once. `inner` may be null.
OuterState& constructOuter(Arguments arguments, Object* inner);

} // namespace howdah::runtime
