// The state of SplObjectStorage and MultipleIterator: objects in order, each with one more value.
#pragma once

#include "runtime/library/spl/support.h"

#include <cstdint>

namespace howdah::runtime {

class ObjectTable {
public:
    ObjectTable() = default;
    ObjectTable(const ObjectTable&) = delete;
    /// For `clone`.
    ObjectTable& operator=(const ObjectTable& other);
    ~ObjectTable() = default;

    /// The object's data, or null if it is not in the table.
    Value* find(Object* object);
    void attach(Object* object, Value borrowedInfo);
    void detach(Object* object);

    uint32_t size() const { return arraySize(objects.get()); }
    /// Pairs of an object and its data, in a list that later changes leave alone.
    ArrayHandle flattened() const;

    void rewind();
    void advance();
    /// Each is null at the end.
    Object* currentObject() const;
    Value* currentInfo();

    Array* debugInfo();
    int compareWith(const ObjectTable& other) const;
    void visitChildren(const ChildVisitor& visit) const;

    abi::Function* userHash = nullptr;
    int64_t index = 0;
    int64_t flags = 0;

private:
    ValueHandle keyOf(Object* object);
    uint32_t position() const { return arraySeek(objects.get(), objects->cursor); }

    // Both get the same keys in the same order, so their positions agree. They are never shared.
    ArrayHandle objects = adopt(newHash(1));
    ArrayHandle infos = adopt(newHash(1));
};

} // namespace howdah::runtime
