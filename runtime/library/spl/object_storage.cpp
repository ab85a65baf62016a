// SplObjectStorage.
#include "runtime/core/calls/call.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/operators/compare.h"
#include "runtime/library/builtin.h"
#include "runtime/library/spl/object_table.h"

#include <array>
#include <cstdio>

namespace howdah::runtime {
namespace {

ObjectTable& tableOf(Object* object) {
    return nativeState<ObjectTable>(object);
}

Object* objectArgument(Arguments arguments) {
    if (!arguments.is(0, Tag::Object)) {
        arguments.failExpected(0, "object");
    }
    return arguments.object(0);
}

template <typename Visit>
void forEachPair(const Array* pairs, Visit visit) {
    for (uint32_t index = 0; index < arraySize(pairs); index += 2) {
        visit(pairs->values[index].object, pairs->values[index + 1]);
    }
}

/// Removes the objects that are in `other`, or those that are not.
uint32_t removeByMembership(ObjectTable& table, ObjectTable& other, bool removesMembers) {
    forEachPair((removesMembers ? other : table).flattened().get(),
                [&](Object* object, Value /*info*/) {
                    if (removesMembers || other.find(object) == nullptr) {
                        table.detach(object);
                    }
                });
    table.rewind();
    return table.size();
}

int compareStorages(Object* left, Object* right) {
    if (!instanceOf(right, "SplObjectStorage") || tableOf(left).compareWith(tableOf(right)) != 0) {
        return 1;
    }
    return compareProperties(left, right);
}

/// Unlike `offsetUnset`, `unset($storage[$object])` does not rewind.
void unsetStoredObject(Object* storage, Value key) {
    if (key.tag == Tag::Object) {
        tableOf(storage).detach(key.object);
    } else {
        release(callMethod(storage, storage->type->magic.offsetUnset, {key}));
    }
}

} // namespace

HOWDAH_NATIVE_CLASS(SplObjectStorage, R"(class SplObjectStorage
    implements Countable, SeekableIterator, Serializable, ArrayAccess {})") {
    useNativeState<ObjectTable>(type.native);
    type.native.created = [](Object* object) {
        tableOf(object).userHash = overrideOf(object, "getHash");
    };
    type.native.compare = compareStorages;
    type.native.unsetElement = unsetStoredObject;
}

HOWDAH_METHOD(SplObjectStorage, attach, R"(
    #[Deprecated(since: "8.5", message: "use method SplObjectStorage::offsetSet() instead")]
    tentative (object $object, mixed $info = null): void)") {
    tableOf(arguments.self()).attach(arguments.object(0), arguments[1]);
    return {};
}

HOWDAH_METHOD(SplObjectStorage, detach, R"(
    #[Deprecated(since: "8.5", message: "use method SplObjectStorage::offsetUnset() instead")]
    tentative (object $object): void)") {
    tableOf(arguments.self()).detach(arguments.object(0));
    tableOf(arguments.self()).rewind();
    return {};
}

HOWDAH_METHOD(SplObjectStorage, contains, R"(
    #[Deprecated(since: "8.5", message: "use method SplObjectStorage::offsetExists() instead")]
    tentative (object $object): bool)") {
    return tableOf(arguments.self()).find(arguments.object(0)) != nullptr;
}

HOWDAH_METHOD(SplObjectStorage, addAll, "tentative (SplObjectStorage $storage): int") {
    ObjectTable& table = tableOf(arguments.self());
    forEachPair(tableOf(arguments.object(0)).flattened().get(),
                [&](Object* object, Value info) { table.attach(object, info); });
    table.index = 0;
    return table.size();
}

HOWDAH_METHOD(SplObjectStorage, removeAll, "tentative (SplObjectStorage $storage): int") {
    return removeByMembership(tableOf(arguments.self()), tableOf(arguments.object(0)), true);
}

HOWDAH_METHOD(SplObjectStorage, removeAllExcept, "tentative (SplObjectStorage $storage): int") {
    return removeByMembership(tableOf(arguments.self()), tableOf(arguments.object(0)), false);
}

HOWDAH_METHOD(SplObjectStorage, getInfo, "tentative (): mixed") {
    const Value* info = tableOf(arguments.self()).currentInfo();
    return info != nullptr ? readOwned(*info) : nullValue();
}

HOWDAH_METHOD(SplObjectStorage, setInfo, "tentative (mixed $info): void") {
    if (Value* info = tableOf(arguments.self()).currentInfo()) {
        replace(*info, retain(arguments[0]));
    }
    return {};
}

HOWDAH_METHOD(SplObjectStorage, count, "tentative (int $mode = COUNT_NORMAL): int") {
    return tableOf(arguments.self()).size();
}

HOWDAH_METHOD(SplObjectStorage, rewind, "tentative (): void") {
    tableOf(arguments.self()).rewind();
    return {};
}

HOWDAH_METHOD(SplObjectStorage, valid, "tentative (): bool") {
    return tableOf(arguments.self()).currentObject() != nullptr;
}

HOWDAH_METHOD(SplObjectStorage, key, "tentative (): int") {
    return tableOf(arguments.self()).index;
}

HOWDAH_METHOD(SplObjectStorage, current, "tentative (): object") {
    Object* object = tableOf(arguments.self()).currentObject();
    if (object == nullptr) {
        throwNew("RuntimeException", "Called current() on invalid iterator");
    }
    return retain(object);
}

HOWDAH_METHOD(SplObjectStorage, next, "tentative (): void") {
    tableOf(arguments.self()).advance();
    return {};
}

HOWDAH_METHOD(SplObjectStorage, seek, "(int $offset): void") {
    ObjectTable& table = tableOf(arguments.self());
    const int64_t offset = arguments.integer(0);
    if (offset < 0 || offset >= table.size()) {
        throwNew("OutOfBoundsException", "Seek position ", offset, " is out of range");
    }
    if (offset == 0 || offset < table.index) {
        table.rewind();
    }
    while (table.index < offset) {
        table.advance();
    }
    return {};
}

HOWDAH_METHOD(SplObjectStorage, offsetExists, "tentative ($object): bool") {
    return tableOf(arguments.self()).find(objectArgument(arguments)) != nullptr;
}

HOWDAH_METHOD(SplObjectStorage, offsetGet, "tentative ($object): mixed") {
    const Value* info = tableOf(arguments.self()).find(objectArgument(arguments));
    if (info == nullptr) {
        throwNew("UnexpectedValueException", "Object not found");
    }
    return readOwned(*info);
}

HOWDAH_METHOD(SplObjectStorage, offsetSet, "tentative ($object, mixed $info = null): void") {
    tableOf(arguments.self()).attach(objectArgument(arguments), arguments[1]);
    return {};
}

HOWDAH_METHOD(SplObjectStorage, offsetUnset, "tentative ($object): void") {
    tableOf(arguments.self()).detach(objectArgument(arguments));
    tableOf(arguments.self()).rewind();
    return {};
}

HOWDAH_METHOD(SplObjectStorage, getHash, "tentative (object $object): string") {
    std::array<char, 33> hash{};
    std::snprintf(hash.data(), hash.size(), "%016x%016x", objectId(arguments.object(0)), 0U);
    return hash.data();
}

HOWDAH_METHOD(SplObjectStorage, __serialize, "tentative (): array") {
    return newTuple(
        {tableOf(arguments.self()).flattened().takeValue(), membersOf(arguments.self())});
}

HOWDAH_METHOD(SplObjectStorage, __unserialize, "tentative (array $data): void") {
    const Array* pairs = serializedPart(arguments.array(0), 0, Tag::Array).array;
    const Array* members = serializedPart(arguments.array(0), 1, Tag::Array).array;
    if (arraySize(pairs) % 2 != 0) {
        throwNew("UnexpectedValueException", "Odd number of elements");
    }
    const Value* object = nullptr;
    for (const auto [key, value] : entriesOf(pairs)) {
        if (object == nullptr) {
            object = &value;
        } else if (object->tag != Tag::Object) {
            throwNew("UnexpectedValueException", "Non-object key");
        } else {
            tableOf(arguments.self())
                .attach(std::exchange(object, nullptr)->object, dereference(value));
        }
    }
    restoreMembers(arguments.self(), members);
    return {};
}

HOWDAH_METHOD(SplObjectStorage, __debugInfo, "tentative (): array") {
    return tableOf(arguments.self()).debugInfo();
}

} // namespace howdah::runtime
