// The Serializable methods of SPL's containers, which write and read the format of older PHPs.
#include "runtime/library/spl/array_wrapper.h"
#include "runtime/library/spl/linked_list.h"
#include "runtime/library/spl/object_table.h"
#include "runtime/library/variables/serialization.h"

#include <vector>

namespace howdah::runtime {
namespace {

class FieldWriter {
public:
    void write(std::string_view prefix, Value value, std::string_view suffix = "") {
        text.append(prefix);
        serializer.write(text, value);
        text.append(suffix);
    }

    String* finishWithMembers(Object* object) {
        write("m:", adopt(membersOf(object)).get());
        return finish();
    }

    String* finish() { return text.take(); }

private:
    StringBuilder text;
    Serializer serializer;
};

class FieldReader {
public:
    explicit FieldReader(std::string_view text) : text(text) {}

    bool isDone() const { return offset >= text.size(); }

    bool skip(char expected) {
        const bool isThere = !isDone() && text[offset] == expected;
        offset += isThere ? 1 : 0;
        return isThere;
    }

    void expect(std::string_view expected) {
        for (const char byte : expected) {
            if (!skip(byte)) {
                fail();
            }
        }
    }

    /// `tags` is the set that the value's tag must be in.
    ValueHandle read(uint32_t tags = UINT32_MAX) {
        const std::optional<ValueHandle> value = unserializer.read(text, offset);
        if (!value || (abi::bit(dereference(value->get()).tag) & tags) == 0) {
            fail();
        }
        return share(dereference(value->get()));
    }

    int64_t readInt() { return read(abi::bit(Tag::Int))->integer; }

    void finishWithMembers(Object* object) {
        expect("m:");
        restoreMembers(object, read(abi::bit(Tag::Array))->array);
        finish();
    }

    void finish() { unserializer.finish(); }

private:
    [[noreturn]] void fail() const {
        throwNew("UnexpectedValueException", "Error at offset ", offset, " of ", text.size(),
                 " bytes");
    }

    std::string_view text;
    size_t offset = 0;
    Unserializer unserializer;
};

} // namespace

HOWDAH_METHOD(ArrayObject, serialize, "tentative (): string") {
    const ArrayWrapper& wrapper = wrapperOf(arguments.self());
    FieldWriter writer;
    writer.write("x:", intValue(wrapper.serializedFlags()));
    if (!wrapper.isWrappingItself()) {
        writer.write("", share(wrapper.storage.get()).get(), ";");
    }
    return writer.finishWithMembers(arguments.self());
}

HOWDAH_METHOD(ArrayObject, unserialize, "tentative (string $data): void") {
    ArrayWrapper& wrapper = wrapperOf(arguments.self());
    FieldReader reader(arguments.text(0));
    if (reader.isDone()) {
        return {};
    }
    wrapper.requireNotSorting();
    reader.expect("x:");
    const int64_t flags = reader.readInt();
    wrapper.flags = flags & ArrayWrapper::publicFlags;
    if ((flags & ArrayWrapper::wrapsItself) != 0) {
        wrapper.wrapItself();
    } else {
        wrapper.wrap(reader.read(abi::bit(Tag::Array) | abi::bit(Tag::Object)).get(), true);
        reader.expect(";");
    }
    reader.finishWithMembers(arguments.self());
    return {};
}

HOWDAH_METHOD_ALIAS(ArrayIterator, serialize, ArrayObject, serialize)
HOWDAH_METHOD_ALIAS(ArrayIterator, unserialize, ArrayObject, unserialize)

HOWDAH_METHOD(SplDoublyLinkedList, serialize, "tentative (): string") {
    const auto& list = nativeState<LinkedList>(arguments.self());
    FieldWriter writer;
    writer.write("", intValue(list.flags));
    // A value's own serialization methods may change the list.
    for (const ValueHandle& value : std::vector(list.values.begin(), list.values.end())) {
        writer.write(":", value.get());
    }
    return writer.finish();
}

HOWDAH_METHOD(SplDoublyLinkedList, unserialize, "tentative (string $data): void") {
    auto& list = nativeState<LinkedList>(arguments.self());
    FieldReader reader(arguments.text(0));
    if (reader.isDone()) {
        return {};
    }
    while (list.size() > 0) {
        list.remove(list.size() - 1, ListCursor::State::CutOff);
    }
    list.flags = reader.readInt();
    while (!reader.isDone()) {
        reader.expect(":");
        list.values.push_back(reader.read());
    }
    reader.finish();
    return {};
}

HOWDAH_METHOD(SplObjectStorage, serialize, "tentative (): string") {
    const ArrayHandle pairs = nativeState<ObjectTable>(arguments.self()).flattened();
    FieldWriter writer;
    writer.write("x:", intValue(arraySize(pairs.get()) / 2));
    for (const auto [index, value] : entriesOf(pairs.get())) {
        writer.write("", value, index.integer % 2 == 0 ? "," : ";");
    }
    return writer.finishWithMembers(arguments.self());
}

HOWDAH_METHOD(SplObjectStorage, unserialize, "tentative (string $data): void") {
    FieldReader reader(arguments.text(0));
    if (reader.isDone()) {
        return {};
    }
    reader.expect("x:");
    for (int64_t left = reader.readInt(); left > 0; --left) {
        const ValueHandle object = reader.read(abi::bit(Tag::Object));
        const ValueHandle info = reader.skip(',') ? reader.read() : adopt(nullValue());
        nativeState<ObjectTable>(arguments.self()).attach(object->object, info.get());
        reader.expect(";");
    }
    reader.finishWithMembers(arguments.self());
    return {};
}

} // namespace howdah::runtime
