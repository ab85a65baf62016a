// Keeps objects by their id, or by what an overridden `getHash` gives.
#include "runtime/library/spl/object_table.h"

#include "runtime/core/calls/call.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/operators/compare.h"

namespace howdah::runtime {

ObjectTable& ObjectTable::operator=(const ObjectTable& other) {
    if (this != &other) {
        objects = adopt(copyArray(other.objects.get()));
        infos = adopt(copyArray(other.infos.get()));
        userHash = other.userHash;
        rewind();
    }
    return *this;
}

ValueHandle ObjectTable::keyOf(Object* object) {
    if (userHash == nullptr) {
        return adopt(intValue(objectId(object)));
    }
    Object* self = objectOfState(this);
    ValueHandle hash = adopt(callMethod(self, userHash, {objectValue(object)}));
    if (hash.tag() != Tag::String) {
        throwTypeError(self->type->displayName(),
                       "::getHash(): Return value must be of type string, ",
                       describeValue(hash.get()), " returned");
    }
    return hash;
}

Value* ObjectTable::find(Object* object) {
    return arrayFind(infos.get(), plainKey(keyOf(object).get()));
}

void ObjectTable::attach(Object* object, Value borrowedInfo) {
    const ValueHandle hash = keyOf(object);
    const Key key = plainKey(hash.get());
    if (arrayFind(objects.get(), key) == nullptr) {
        arrayAddNew(objects.get(), key, retain(objectValue(object)));
        noteStore(&objects->header, objectValue(object));
    }
    noteStore(&infos->header, borrowedInfo);
    arraySet(infos.get(), key, retain(borrowedInfo));
}

void ObjectTable::detach(Object* object) {
    const ValueHandle hash = keyOf(object);
    const ValueHandle info = adopt(arrayTake(infos.get(), plainKey(hash.get())));
    arrayRemove(objects.get(), plainKey(hash.get()));
}

ArrayHandle ObjectTable::flattened() const {
    ArrayHandle pairs = adopt(newList(2 * size_t{size()}));
    for (const auto [key, object] : entriesOf(objects.get())) {
        arrayAppend(pairs.get(), retain(object));
        arrayAppend(pairs.get(), retain(*arrayFind(infos.get(), key)));
    }
    return pairs;
}

void ObjectTable::rewind() {
    objects->cursor = 0;
    index = 0;
}

void ObjectTable::advance() {
    if (currentObject() != nullptr) {
        objects->cursor = position() + 1;
    }
    ++index;
}

Object* ObjectTable::currentObject() const {
    return position() < arrayEnd(objects.get()) ? arrayValueAt(objects.get(), position()).object
                                                : nullptr;
}

Value* ObjectTable::currentInfo() {
    return currentObject() != nullptr
               ? arrayFind(infos.get(), arrayKeyAt(objects.get(), position()))
               : nullptr;
}

Array* ObjectTable::debugInfo() {
    Array* storage = newList(size());
    for (const auto [key, object] : entriesOf(objects.get())) {
        const Value info = *arrayFind(infos.get(), key);
        arrayAppend(storage,
                    arrayValue(newRecord({{"obj", retain(object)}, {"inf", retain(info)}})));
    }
    return debugInfoWith(objectOfState(this), "SplObjectStorage",
                         {{"storage", arrayValue(storage)}});
}

int ObjectTable::compareWith(const ObjectTable& other) const {
    const ArrayHandle left = adopt(copyArray(infos.get()));
    return compareArrays(left.get(), adopt(copyArray(other.infos.get())).get());
}

void ObjectTable::visitChildren(const ChildVisitor& visit) const {
    visit(&objects->header);
    visit(&infos->header);
}

} // namespace howdah::runtime
