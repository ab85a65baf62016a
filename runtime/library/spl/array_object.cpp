// ArrayObject, and the methods that ArrayIterator shares with it.
#include "runtime/core/arrays/offsets.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/operators/convert.h"
#include "runtime/library/arrays/ordering.h"
#include "runtime/library/builtin.h"
#include "runtime/library/spl/array_wrapper.h"

#include <algorithm>

namespace howdah::runtime {
namespace {

Class* iteratorClassArgument(Arguments arguments, size_t index) {
    const StringHandle name = adopt(toString(arguments[index]));
    Class* type = findClass(view(name));
    if (type == nullptr || !isSubclassOf(type, builtinClass("ArrayIterator"))) {
        arguments.failType(index, "must be a class name derived from ArrayIterator, ", name,
                           " given");
    }
    return type;
}

Class* restoredIteratorClass(const String* name) {
    Class* type = findClass(view(name));
    if (type == nullptr || !isSubclassOf(type, builtinClass("ArrayIterator"))) {
        throwNew("InvalidArgumentException", "Cannot deserialize ArrayObject with iterator class '",
                 name,
                 type == nullptr ? "'; no such class exists"
                                 : "'; this class does not implement the Iterator interface");
    }
    return type;
}

template <typename Sort>
bool sortWrapped(Object* object, SortBy by, Sort sort) {
    ArrayWrapper& wrapper = wrapperOf(object);
    if (Object* owner = wrapper.backing().owner();
        owner != nullptr && std::ranges::any_of(slotsOf(owner), [](Value slot) {
            return slot.tag != Tag::Undefined;
        })) {
        throwError("Sorting the declared properties of an object is not supported");
    }
    const ArrayHandle table = share(wrapper.backing().table());
    const Object* owner = wrapper.backing().owner();
    std::vector<SortItem> items = sortItemsOf(table.get(), by);
    ++wrapper.sortDepth;
    const Deferred finish([&] { --wrapper.sortDepth; });
    sort(std::span(items));
    if (wrapper.backing().owner() == owner) {
        wrapper.backing().replaceTable(inOrderOf(table.get(), items, SortedKeys::Keep).take());
    }
    return true;
}

bool sortWrappedByFlags(Object* object, SortBy by, int64_t flags) {
    return sortWrapped(object, by, [=](std::span<SortItem> items) { sortByFlags(items, flags); });
}

bool sortWrappedByCallback(Object* object, SortBy by, Value callback) {
    const Callable comparator(callback);
    return sortWrapped(object, by,
                       [&](std::span<SortItem> items) { sortByCallback(items, comparator); });
}

} // namespace

void constructWrapper(Arguments arguments) {
    if (arguments.count() == 0) {
        return;
    }
    if (!arguments.is(0, Tag::Array) && !arguments.is(0, Tag::Object)) {
        arguments.failExpected(0, "array");
    }
    ArrayWrapper& wrapper = wrapperOf(arguments.self());
    wrapper.flags |= arguments.integer(1) & ArrayWrapper::publicFlags;
    wrapper.wrap(arguments[0], arguments.count() == 1);
}

HOWDAH_NATIVE_CLASS(ArrayObject, R"(class ArrayObject
    implements IteratorAggregate, ArrayAccess, Serializable, Countable {
    const int STD_PROP_LIST = 1; const int ARRAY_AS_PROPS = 2; })") {
    useArrayWrapper(type);
}

HOWDAH_METHOD(ArrayObject, __construct,
              R"(($array = [], int $flags = 0, string $iteratorClass = "ArrayIterator"))") {
    if (arguments.count() > 2) {
        wrapperOf(arguments.self()).iteratorClass = iteratorClassArgument(arguments, 2);
    }
    constructWrapper(arguments);
    return {};
}

HOWDAH_METHOD(ArrayObject, offsetExists, "tentative (mixed $key): bool") {
    return wrapperOf(arguments.self()).find(arguments[0], KeyUse::Isset) != nullptr;
}

HOWDAH_METHOD(ArrayObject, offsetGet, "tentative (mixed $key): mixed") {
    return wrapperOf(arguments.self()).read(arguments[0], ElementUse::Read);
}

HOWDAH_METHOD(ArrayObject, offsetSet, "tentative (mixed $key, mixed $value): void") {
    wrapperOf(arguments.self()).write(arguments[0], arguments[1]);
    return {};
}

HOWDAH_METHOD(ArrayObject, offsetUnset, "tentative (mixed $key): void") {
    wrapperOf(arguments.self()).remove(arguments[0]);
    return {};
}

HOWDAH_METHOD(ArrayObject, append, "tentative (mixed $value): void") {
    if (wrapperOf(arguments.self()).backing().owner() != nullptr) {
        throwError("Cannot append properties to objects, use ArrayObject::offsetSet() instead");
    }
    writeObjectElement(arguments.self(), undefinedValue(), arguments[0]);
    return {};
}

HOWDAH_METHOD(ArrayObject, getArrayCopy, "tentative (): array") {
    return wrapperOf(arguments.self()).backing().snapshot();
}

HOWDAH_METHOD(ArrayObject, count, "tentative (): int") {
    return wrapperOf(arguments.self()).backing().count();
}

HOWDAH_METHOD(ArrayObject, getFlags, "tentative (): int") {
    return wrapperOf(arguments.self()).flags;
}

HOWDAH_METHOD(ArrayObject, setFlags, "tentative (int $flags): void") {
    wrapperOf(arguments.self()).flags = arguments.integer(0) & ArrayWrapper::publicFlags;
    return {};
}

HOWDAH_METHOD(ArrayObject, asort, "tentative (int $flags = SORT_REGULAR): true") {
    return sortWrappedByFlags(arguments.self(), SortBy::Element, arguments.integer(0));
}

HOWDAH_METHOD(ArrayObject, ksort, "tentative (int $flags = SORT_REGULAR): true") {
    return sortWrappedByFlags(arguments.self(), SortBy::Key, arguments.integer(0));
}

HOWDAH_METHOD(ArrayObject, uasort, "tentative (callable $callback): true") {
    return sortWrappedByCallback(arguments.self(), SortBy::Element, arguments[0]);
}

HOWDAH_METHOD(ArrayObject, uksort, "tentative (callable $callback): true") {
    return sortWrappedByCallback(arguments.self(), SortBy::Key, arguments[0]);
}

HOWDAH_METHOD(ArrayObject, natsort, "tentative (): true") {
    return sortWrappedByFlags(arguments.self(), SortBy::Element, sort_flag::natural);
}

HOWDAH_METHOD(ArrayObject, natcasesort, "tentative (): true") {
    return sortWrappedByFlags(arguments.self(), SortBy::Element,
                              sort_flag::natural | sort_flag::foldCase);
}

HOWDAH_METHOD(ArrayObject, __serialize, "tentative (): array") {
    const ArrayWrapper& wrapper = wrapperOf(arguments.self());
    const Class* iterator = wrapper.iteratorClass;
    const bool isUsual = iterator == nullptr || iterator == builtinClass("ArrayIterator");
    return newTuple({intValue(wrapper.serializedFlags()), valueOrNull(wrapper.storage),
                     membersOf(arguments.self()),
                     isUsual ? nullValue() : stringValue(iterator->name)});
}

HOWDAH_METHOD(ArrayObject, __unserialize, "tentative (array $data): void") {
    const Array* data = arguments.array(0);
    const int64_t flags = serializedPart(data, 0, Tag::Int).integer;
    const Value storage = serializedPart(data, 1, Tag::Undefined);
    const Value members = serializedPart(data, 2, Tag::Array);
    const Value* iterator = arrayFind(data, 3);
    if (iterator != nullptr && iterator->tag != Tag::Null && iterator->tag != Tag::String) {
        throwIllTypedData();
    }
    ArrayWrapper& wrapper = wrapperOf(arguments.self());
    wrapper.flags = flags & ArrayWrapper::publicFlags;
    if ((flags & ArrayWrapper::wrapsItself) != 0) {
        wrapper.wrapItself();
    } else if (storage.tag == Tag::Array || storage.tag == Tag::Object) {
        wrapper.wrap(storage, true);
    } else {
        throwNew("InvalidArgumentException", "Passed variable is not an array or object");
    }
    restoreMembers(arguments.self(), members.array);
    if (iterator != nullptr && iterator->tag == Tag::String) {
        wrapper.iteratorClass = restoredIteratorClass(iterator->string);
    }
    return {};
}

HOWDAH_METHOD(ArrayObject, getIterator, "tentative (): Iterator") {
    static Class* const usualClass = builtinClass("ArrayIterator");
    const ArrayWrapper& wrapper = wrapperOf(arguments.self());
    Object* iterator =
        newObject(wrapper.iteratorClass != nullptr ? wrapper.iteratorClass : usualClass);
    wrapperOf(iterator).storage = share(arguments.self());
    wrapperOf(iterator).flags = wrapper.flags;
    return iterator;
}

HOWDAH_METHOD(ArrayObject, exchangeArray, "tentative (object|array $array): array") {
    ArrayWrapper& wrapper = wrapperOf(arguments.self());
    wrapper.requireNotSorting();
    ArrayHandle old = wrapper.backing().snapshot();
    wrapper.wrap(arguments[0], true);
    return old;
}

HOWDAH_METHOD(ArrayObject, setIteratorClass, "tentative (string $iteratorClass): void") {
    wrapperOf(arguments.self()).iteratorClass = iteratorClassArgument(arguments, 0);
    return {};
}

HOWDAH_METHOD(ArrayObject, getIteratorClass, "tentative (): string") {
    const Class* type = wrapperOf(arguments.self()).iteratorClass;
    return type != nullptr ? view(type->name) : "ArrayIterator";
}

HOWDAH_METHOD(ArrayObject, __debugInfo, "tentative (): array") {
    Object* self = arguments.self();
    const ArrayWrapper& wrapper = wrapperOf(self);
    if (wrapper.isWrappingItself()) {
        return rawPropertiesOf(self);
    }
    return debugInfoWith(self, instanceOf(self, "ArrayObject") ? "ArrayObject" : "ArrayIterator",
                         {{"storage", retain(wrapper.storage.get())}});
}

} // namespace howdah::runtime
