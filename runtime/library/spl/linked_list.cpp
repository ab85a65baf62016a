// SplDoublyLinkedList, SplQueue and SplStack.
#include "runtime/library/spl/linked_list.h"

#include "runtime/core/arrays/iteration.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/operators/convert.h"
#include "runtime/library/builtin.h"

#include <algorithm>

namespace howdah::runtime {
namespace {

using CursorState = ListCursor::State;

class ListWalk final : public ObjectIterator {
public:
    explicit ListWalk(Object* subject) : object(share(subject)), mode(list().flags) {
        list().loops.push_back(&cursor);
    }
    ListWalk(const ListWalk&) = delete;
    ListWalk& operator=(const ListWalk&) = delete;
    ~ListWalk() override {
        if (!cursor.hasOutlivedList) {
            std::erase(list().loops, &cursor);
        }
    }

    void rewind() override { list().rewind(cursor, mode); }
    bool valid() override { return cursor.state != CursorState::Ended; }
    Value current() override { return list().valueAt(cursor); }
    Value key() override { return intValue(cursor.key); }
    void next() override { list().advance(cursor, mode); }
    void visitChildren(const Visitor& visit) const override { visit(&object->header); }

private:
    LinkedList& list() const { return nativeState<LinkedList>(object.get()); }

    ObjectHandle object;
    int64_t mode;
    ListCursor cursor;
};

LinkedList& listOf(Arguments arguments) {
    return nativeState<LinkedList>(arguments.self());
}

LinkedList& nonEmptyList(Arguments arguments, std::string_view action) {
    LinkedList& list = listOf(arguments);
    if (list.values.empty()) {
        throwNew("RuntimeException", "Can't ", action, " an empty datastructure");
    }
    return list;
}

/// ArrayAccess leaves the index untyped, but it is converted like an int parameter.
int64_t indexArgument(Arguments arguments) {
    if (arguments.isNull(0)) {
        arguments.deprecate("Passing null to parameter #1 ($index) of type int is deprecated");
        return 0;
    }
    if (!arguments.is(0, Tag::Int) && !coerceScalar(abi::bit(Tag::Int), arguments.slot(0), false)) {
        arguments.failExpected(0, "int");
    }
    return arguments.integer(0);
}

/// Where in the deque the element of the first argument lies. A stack counts from its top.
int64_t elementIndex(Arguments arguments) {
    const int64_t index = indexArgument(arguments);
    const LinkedList& list = listOf(arguments);
    if (index < 0 || index >= list.size()) {
        arguments.fail("OutOfRangeException", 0, {"is out of range"});
    }
    return (list.flags & LinkedList::lastInFirstOut) != 0 ? list.size() - 1 - index : index;
}

Array* listedValues(const LinkedList& list) {
    Array* values = newList(list.values.size());
    for (const ValueHandle& value : list.values) {
        arrayAppend(values, retain(value.get()));
    }
    return values;
}

/// The general `erase` takes several times as long as a removal from either end.
ValueHandle takeFromDeque(decltype(LinkedList::values)& values, int64_t index) {
    ValueHandle value;
    if (index == 0) {
        value = std::move(values.front());
        values.pop_front();
    } else if (index == std::ssize(values) - 1) {
        value = std::move(values.back());
        values.pop_back();
    } else {
        value = std::move(values.begin()[index]);
        values.erase(values.begin() + index);
    }
    return value;
}

} // namespace

LinkedList& LinkedList::operator=(const LinkedList& other) {
    if (this != &other) {
        values = other.values;
        flags = other.flags;
        rewind(cursor, 0);
    }
    return *this;
}

LinkedList::~LinkedList() {
    for (ListCursor* loop : loops) {
        loop->hasOutlivedList = true;
    }
}

void LinkedList::insert(int64_t index, Value borrowed) {
    if (index == size()) {
        values.push_back(share(borrowed));
    } else {
        values.insert(values.begin() + index, share(borrowed));
    }
    const auto follow = [index](ListCursor* moved) {
        moved->index += moved->index >= index ? 1 : 0;
    };
    follow(&cursor);
    std::ranges::for_each(loops, follow);
}

ValueHandle LinkedList::remove(int64_t index, CursorState cursorsBecome) {
    ValueHandle value = takeFromDeque(values, index);
    const auto follow = [=](ListCursor* moved) {
        if (moved->index == index && moved->state == CursorState::OnElement) {
            moved->state = cursorsBecome;
        }
        moved->index -= moved->index > index ? 1 : 0;
    };
    follow(&cursor);
    std::ranges::for_each(loops, follow);
    return value;
}

void LinkedList::rewind(ListCursor& moved, int64_t mode) const {
    const int64_t start = (mode & lastInFirstOut) != 0 ? size() - 1 : 0;
    moved = {values.empty() ? CursorState::Ended : CursorState::OnElement, start, start};
}

void LinkedList::advance(ListCursor& moved, int64_t mode) {
    if (moved.state == CursorState::Ended) {
        return;
    }
    const bool goesBack = (mode & lastInFirstOut) != 0;
    if (goesBack) {
        --moved.index;
        --moved.key;
    } else {
        moved.index += moved.state == CursorState::OnElement ? 1 : 0;
        moved.key += (mode & deletes) == 0 ? 1 : 0;
    }
    const bool goesOn =
        moved.state != CursorState::CutOff && moved.index >= 0 && moved.index < size();
    moved.state = goesOn ? CursorState::OnElement : CursorState::Ended;
    if ((mode & deletes) != 0 && !values.empty()) {
        remove(goesBack ? size() - 1 : 0, CursorState::CutOff);
    }
}

Value LinkedList::valueAt(const ListCursor& at) const {
    return at.state == CursorState::OnElement ? valueOrNull(values.begin()[at.index]) : nullValue();
}

void LinkedList::visitChildren(const ChildVisitor& visit) const {
    for (const ValueHandle& value : values) {
        visitValue(visit, value.get());
    }
}

HOWDAH_NATIVE_CLASS(SplDoublyLinkedList, R"(class SplDoublyLinkedList
    implements Iterator, Countable, ArrayAccess, Serializable {
    const int IT_MODE_LIFO = 2; const int IT_MODE_FIFO = 0;
    const int IT_MODE_DELETE = 1; const int IT_MODE_KEEP = 0; })") {
    useNativeState<LinkedList>(type.native);
    type.native.count = [](Object* object) {
        return nativeState<LinkedList>(object).size();
    };
    type.native.iterate = [](Object* object, bool byReference) -> std::unique_ptr<ObjectIterator> {
        refuseWalkByReference(byReference);
        return std::make_unique<ListWalk>(object);
    };
}

HOWDAH_METHOD(SplDoublyLinkedList, add, "tentative (int $index, mixed $value): void") {
    LinkedList& list = listOf(arguments);
    const bool appends = arguments.integer(0) == list.size();
    list.insert(appends ? list.size() : elementIndex(arguments), arguments[1]);
    return {};
}

HOWDAH_METHOD(SplDoublyLinkedList, pop, "tentative (): mixed") {
    LinkedList& list = nonEmptyList(arguments, "pop from");
    return list.remove(list.size() - 1, CursorState::CutOff);
}

HOWDAH_METHOD(SplDoublyLinkedList, shift, "tentative (): mixed") {
    return nonEmptyList(arguments, "shift from").remove(0, CursorState::CutOff);
}

HOWDAH_METHOD(SplDoublyLinkedList, push, "tentative (mixed $value): void") {
    noteStore(&arguments.self()->header, arguments[0]);
    listOf(arguments).values.push_back(share(arguments[0]));
    return {};
}

HOWDAH_METHOD(SplDoublyLinkedList, unshift, "tentative (mixed $value): void") {
    noteStore(&arguments.self()->header, arguments[0]);
    listOf(arguments).insert(0, arguments[0]);
    return {};
}

HOWDAH_METHOD(SplDoublyLinkedList, top, "tentative (): mixed") {
    return nonEmptyList(arguments, "peek at").values.back();
}

HOWDAH_METHOD(SplDoublyLinkedList, bottom, "tentative (): mixed") {
    return nonEmptyList(arguments, "peek at").values.front();
}

HOWDAH_METHOD(SplDoublyLinkedList, __debugInfo, "tentative (): array") {
    const LinkedList& list = listOf(arguments);
    return debugInfoWith(
        arguments.self(), "SplDoublyLinkedList",
        {{"flags", intValue(list.flags)}, {"dllist", arrayValue(listedValues(list))}});
}

HOWDAH_METHOD(SplDoublyLinkedList, count, "tentative (): int") {
    return listOf(arguments).size();
}

HOWDAH_METHOD(SplDoublyLinkedList, isEmpty, "tentative (): bool") {
    Object* self = arguments.self();
    if (self->type->native.count == nullptr) {
        return toInt(adopt(callMethod(self, self->type->magic.count)).get()) == 0;
    }
    return listOf(arguments).values.empty();
}

HOWDAH_METHOD(SplDoublyLinkedList, toArray, "tentative (): array") {
    return listedValues(listOf(arguments));
}

HOWDAH_METHOD(SplDoublyLinkedList, setIteratorMode, "tentative (int $mode): int") {
    LinkedList& list = listOf(arguments);
    const int64_t mode = arguments.integer(0) & (LinkedList::deletes | LinkedList::lastInFirstOut);
    const int64_t fixed = list.flags & LinkedList::hasFixedDirection;
    if (fixed != 0 && ((mode ^ list.flags) & LinkedList::lastInFirstOut) != 0) {
        throwNew("RuntimeException",
                 "Iterators' LIFO/FIFO modes for SplStack/SplQueue objects are frozen");
    }
    list.flags = mode | fixed;
    return list.flags;
}

HOWDAH_METHOD(SplDoublyLinkedList, getIteratorMode, "tentative (): int") {
    return listOf(arguments).flags;
}

HOWDAH_METHOD(SplDoublyLinkedList, offsetExists, "tentative ($index): bool") {
    const int64_t index = indexArgument(arguments);
    return index >= 0 && index < listOf(arguments).size();
}

HOWDAH_METHOD(SplDoublyLinkedList, offsetGet, "tentative ($index): mixed") {
    const int64_t index = elementIndex(arguments);
    return listOf(arguments).values.begin()[index];
}

HOWDAH_METHOD(SplDoublyLinkedList, offsetSet, "tentative ($index, mixed $value): void") {
    noteStore(&arguments.self()->header, arguments[1]);
    if (arguments.isNull(0)) {
        listOf(arguments).values.push_back(share(arguments[1]));
    } else {
        const int64_t index = elementIndex(arguments);
        listOf(arguments).values.begin()[index] = share(arguments[1]);
    }
    return {};
}

HOWDAH_METHOD(SplDoublyLinkedList, offsetUnset, "tentative ($index): void") {
    LinkedList& list = listOf(arguments);
    const ValueHandle removed = list.remove(elementIndex(arguments), CursorState::Unlinked);
    if (list.cursor.state == CursorState::Unlinked) {
        list.cursor.state = CursorState::Ended;
    }
    return {};
}

HOWDAH_METHOD(SplDoublyLinkedList, rewind, "tentative (): void") {
    LinkedList& list = listOf(arguments);
    list.rewind(list.cursor, list.flags);
    return {};
}

HOWDAH_METHOD(SplDoublyLinkedList, current, "tentative (): mixed") {
    return listOf(arguments).valueAt(listOf(arguments).cursor);
}

HOWDAH_METHOD(SplDoublyLinkedList, key, "tentative (): int") {
    return listOf(arguments).cursor.key;
}

HOWDAH_METHOD(SplDoublyLinkedList, prev, "tentative (): void") {
    LinkedList& list = listOf(arguments);
    list.advance(list.cursor, list.flags ^ LinkedList::lastInFirstOut);
    return {};
}

HOWDAH_METHOD(SplDoublyLinkedList, next, "tentative (): void") {
    LinkedList& list = listOf(arguments);
    list.advance(list.cursor, list.flags);
    return {};
}

HOWDAH_METHOD(SplDoublyLinkedList, valid, "tentative (): bool") {
    return listOf(arguments).cursor.state != CursorState::Ended;
}

HOWDAH_METHOD(SplDoublyLinkedList, __serialize, "tentative (): array") {
    const LinkedList& list = listOf(arguments);
    return newTuple(
        {intValue(list.flags), arrayValue(listedValues(list)), membersOf(arguments.self())});
}

HOWDAH_METHOD(SplDoublyLinkedList, __unserialize, "tentative (array $data): void") {
    const Value flags = serializedPart(arguments.array(0), 0, Tag::Int);
    const Value values = serializedPart(arguments.array(0), 1, Tag::Array);
    const Value members = serializedPart(arguments.array(0), 2, Tag::Array);
    LinkedList& list = listOf(arguments);
    list.flags = flags.integer;
    for (const auto [key, value] : entriesOf(values.array)) {
        list.values.push_back(share(dereference(value)));
    }
    restoreMembers(arguments.self(), members.array);
    return {};
}

HOWDAH_NATIVE_CLASS(SplQueue, "class SplQueue extends SplDoublyLinkedList {}") {
    type.native.created = [](Object* object) {
        nativeState<LinkedList>(object).flags = LinkedList::hasFixedDirection;
    };
}

HOWDAH_METHOD_ALIAS(SplQueue, enqueue, SplDoublyLinkedList, push)
HOWDAH_METHOD_ALIAS(SplQueue, dequeue, SplDoublyLinkedList, shift)

HOWDAH_NATIVE_CLASS(SplStack, "class SplStack extends SplDoublyLinkedList {}") {
    type.native.created = [](Object* object) {
        nativeState<LinkedList>(object).flags =
            LinkedList::hasFixedDirection | LinkedList::lastInFirstOut;
    };
}

} // namespace howdah::runtime
