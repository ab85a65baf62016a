// The state of ArrayObject and ArrayIterator, and the array or object that they finally stand for.
#pragma once

#include "runtime/core/arrays/tracked_position.h"
#include "runtime/library/builtin.h"
#include "runtime/library/spl/support.h"

#include <cstdint>
#include <optional>

namespace howdah::runtime {

class Backing;

struct ArrayWrapper {
    static constexpr int64_t listsOwnProperties = 1;
    static constexpr int64_t propertiesAreElements = 2;
    static constexpr int64_t childArraysOnly = 4;
    static constexpr int64_t publicFlags = 0xffff;
    /// Marks, in serialized flags, a wrapper of its own properties.
    static constexpr int64_t wrapsItself = 0x1000000;

    /// Takes an array or object to wrap. With `inheritsFlags`, another wrapper lends its flags.
    void wrap(Value subject, bool inheritsFlags);
    void wrapItself();
    bool isWrappingItself() const { return storage.tag() == Tag::Undefined; }
    int64_t serializedFlags() const { return flags | (isWrappingItself() ? wrapsItself : 0); }

    /// What is reached through any chain of wrappers. It lasts until user code runs.
    Backing backing();
    void requireNotSorting() const;

    /// `offset` is a borrowed key as the program gave it, or Undefined for an append.
    Value read(Value offset, ElementUse use);
    Value* find(Value offset, KeyUse use);
    void write(Value offset, Value borrowed);
    void remove(Value offset);

    void rewind();
    void advance();
    /// With `forWriting`, the element lies in an unshared array.
    std::optional<ArrayEntry> currentEntry(bool forWriting = false);

    void visitChildren(const ChildVisitor& visit) const { visitValue(visit, storage.get()); }

    ValueHandle storage = adopt(arrayValue(emptyArray()));
    int64_t flags = 0;
    Class* iteratorClass = nullptr; ///< Null for ArrayIterator itself.
    uint32_t sortDepth = 0;

private:
    /// A key that owns its string. In an object, ints become strings.
    ValueHandle keyFor(Value offset, KeyUse use);

    TrackedPosition tracked;
    bool hasStarted = false;
    uint32_t nextSlot = 0; ///< In an object, the declared properties come before the table.
};

inline ArrayWrapper& wrapperOf(Object* object) {
    return nativeState<ArrayWrapper>(object);
}

bool isArrayWrapper(const Object* object);

/// An array, or the properties of an object with no regard for visibility, hooks or types.
class Backing {
public:
    explicit Backing(Array*& array) : array(&array) {}
    explicit Backing(Object* object) : object(object) {}

    Object* owner() const { return object; }
    /// The array, or the object's dynamic properties.
    Array* table() const;
    Array* writableTable() const;
    /// Takes over an owned array in place of `table`.
    void replaceTable(Array* replacement) const;

    /// The slot of the declared property that the key names, which may be Undefined; or null.
    Value* declaredSlot(Key key) const;

    int64_t count() const;
    ArrayHandle snapshot() const;

private:
    Array** array = nullptr;
    Object* object = nullptr;
};

/// Installs the state and the hooks that both classes share.
void useArrayWrapper(Class& type);

/// What both constructors do with the arguments `$array` and `$flags`.
void constructWrapper(Arguments arguments);

} // namespace howdah::runtime
