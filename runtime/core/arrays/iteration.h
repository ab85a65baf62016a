// Walking any iterable from C++, and the protocol by which objects are walked.
#pragma once

#include "runtime/abi/layout.h"

#include <functional>
#include <memory>

namespace howdah::runtime {

/// One walk over an object. It holds a count on what it walks. Any step may throw.
class ObjectIterator {
public:
    using Visitor = std::function<void(abi::Header*)>;

    ObjectIterator() = default;
    ObjectIterator(const ObjectIterator&) = delete;
    ObjectIterator& operator=(const ObjectIterator&) = delete;
    virtual ~ObjectIterator() = default;

    // A short loop would otherwise spend most of its time in malloc.
    static void* operator new(size_t size); // NOLINT(misc-new-delete-overloads): it is sized.
    static void operator delete(void* memory, size_t size);

    virtual void rewind() = 0;
    virtual bool valid() = 0;
    /// Owned. It may be a Reference, and should be one in a walk by reference.
    virtual abi::Value current() = 0;
    /// Owned.
    virtual abi::Value key() = 0;
    virtual void next() = 0;

    /// Drops what `current` has cached, for a caller that has moved the object by other means.
    virtual void forgetCurrent() {}

    /// Shows the collector each count that the iterator holds.
    virtual void visitChildren(const Visitor& visit) const = 0;
};

/// The walk that `foreach` would make over a Traversable, not yet rewound: a built-in class's own,
/// or calls of Iterator's methods, after any number of `getIterator` calls.
std::unique_ptr<ObjectIterator> iteratorOf(abi::Object* traversable, bool byReference = false);

/// Gets a borrowed key and value, never a Reference, and returns false to stop.
using EntryVisitor = std::function<bool(abi::Value key, abi::Value value)>;
using ValueVisitor = std::function<bool(abi::Value value)>;

/// Walks an array or a Traversable.
void forEachEntry(abi::Value iterable, const EntryVisitor& visit);

/// Likewise, but never asks for a key.
void forEachValue(abi::Value iterable, const ValueVisitor& visit);

} // namespace howdah::runtime
