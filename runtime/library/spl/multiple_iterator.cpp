// MultipleIterator, which walks several iterators in step.
#include "runtime/core/calls/call.h"
#include "runtime/core/operators/compare.h"
#include "runtime/library/builtin.h"
#include "runtime/library/spl/object_table.h"

namespace howdah::runtime {
namespace {

constexpr int64_t needsAll = 1;
constexpr int64_t usesInfoAsKey = 2;

ObjectTable& iteratorsOf(Arguments arguments) {
    return nativeState<ObjectTable>(arguments.self());
}

/// `visit` gets an iterator and its info, and returns false to stop. So does this.
template <typename Visit>
bool forEachIterator(Arguments arguments, Visit visit) {
    const ArrayHandle pairs = iteratorsOf(arguments).flattened();
    for (uint32_t index = 0; index < arraySize(pairs.get()); index += 2) {
        if (!visit(pairs->values[index].object, pairs->values[index + 1])) {
            return false;
        }
    }
    return true;
}

bool isValidIterator(Object* iterator) {
    const ValueHandle valid = adopt(callMethod(iterator, iterator->type->magic.valid));
    return valid.tag() == Tag::Bool && valid->integer != 0;
}

Result callOnAll(Arguments arguments, std::string_view method) {
    forEachIterator(arguments, [method](Object* iterator, Value /*info*/) {
        release(callMethod(iterator, method));
        return true;
    });
    return {};
}

Result collectFromAll(Arguments arguments, std::string_view method) {
    const ObjectTable& table = iteratorsOf(arguments);
    if (table.size() == 0) {
        throwNew("RuntimeException", "Called ", method, "() on an invalid iterator");
    }
    ArrayHandle row = adopt(newList(table.size()));
    forEachIterator(arguments, [&](Object* iterator, Value info) {
        const bool isValid = isValidIterator(iterator);
        if (!isValid && (table.flags & needsAll) != 0) {
            throwNew("RuntimeException", "Called ", method, "() with non valid sub iterator");
        }
        ValueHandle value = adopt(isValid ? callMethod(iterator, method) : nullValue());
        if ((table.flags & usesInfoAsKey) == 0) {
            arrayAppend(row.get(), value.take());
        } else if (isPlainKey(info)) {
            arraySet(row.get(), plainKey(info), value.take());
        } else {
            throwNew("InvalidArgumentException", "Sub-Iterator is associated with NULL");
        }
        return true;
    });
    return row;
}

} // namespace

HOWDAH_NATIVE_CLASS(MultipleIterator, R"(class MultipleIterator implements Iterator {
    const int MIT_NEED_ANY = 0; const int MIT_NEED_ALL = 1;
    const int MIT_KEYS_NUMERIC = 0; const int MIT_KEYS_ASSOC = 2; })") {
    useNativeState<ObjectTable>(type.native);
}

HOWDAH_METHOD(MultipleIterator, __construct, "(int $flags = MultipleIterator::MIT_NEED_ALL)") {
    iteratorsOf(arguments).flags = arguments.integer(0);
    return {};
}

HOWDAH_METHOD(MultipleIterator, getFlags, "tentative (): int") {
    return iteratorsOf(arguments).flags;
}

HOWDAH_METHOD(MultipleIterator, setFlags, "tentative (int $flags): void") {
    iteratorsOf(arguments).flags = arguments.integer(0);
    return {};
}

HOWDAH_METHOD(MultipleIterator, attachIterator,
              "tentative (Iterator $iterator, string|int|null $info = null): void") {
    const auto differs = [&](Object* /*iterator*/, Value info) {
        return !identical(info, arguments[1]);
    };
    if (!arguments.isNull(1) && !forEachIterator(arguments, differs)) {
        throwNew("InvalidArgumentException", "Key duplication error");
    }
    iteratorsOf(arguments).attach(arguments.object(0), arguments[1]);
    return {};
}

HOWDAH_METHOD(MultipleIterator, detachIterator, "tentative (Iterator $iterator): void") {
    iteratorsOf(arguments).detach(arguments.object(0));
    return {};
}

HOWDAH_METHOD(MultipleIterator, containsIterator, "tentative (Iterator $iterator): bool") {
    return iteratorsOf(arguments).find(arguments.object(0)) != nullptr;
}

HOWDAH_METHOD(MultipleIterator, countIterators, "tentative (): int") {
    return iteratorsOf(arguments).size();
}

HOWDAH_METHOD(MultipleIterator, rewind, "tentative (): void") {
    return callOnAll(arguments, "rewind");
}

HOWDAH_METHOD(MultipleIterator, valid, "tentative (): bool") {
    const bool wantsAll = (iteratorsOf(arguments).flags & needsAll) != 0;
    const auto agrees = [wantsAll](Object* iterator, Value /*info*/) {
        return isValidIterator(iterator) == wantsAll;
    };
    return iteratorsOf(arguments).size() != 0 && forEachIterator(arguments, agrees) == wantsAll;
}

HOWDAH_METHOD(MultipleIterator, key, "tentative (): array") {
    return collectFromAll(arguments, "key");
}

HOWDAH_METHOD(MultipleIterator, current, "tentative (): array") {
    return collectFromAll(arguments, "current");
}

HOWDAH_METHOD(MultipleIterator, next, "tentative (): void") {
    return callOnAll(arguments, "next");
}

HOWDAH_METHOD_ALIAS(MultipleIterator, __debugInfo, SplObjectStorage, __debugInfo)

} // namespace howdah::runtime
