// CachingIterator and RecursiveCachingIterator, which run one entry ahead.
#include "runtime/core/calls/call.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/operators/convert.h"
#include "runtime/library/spl/outer_iterator.h"

#include <array>
#include <bit>

namespace howdah::runtime {
namespace {

constexpr int64_t stringifiesEntry = 1;
constexpr int64_t stringIsKey = 2;
constexpr int64_t stringIsCurrent = 4;
constexpr int64_t stringIsInner = 8;
constexpr int64_t stringSources = 15;
constexpr int64_t catchesChildErrors = 16;
constexpr int64_t cachesAll = 256;
constexpr int64_t cachingFlags = 0xffff;

int64_t cachingFlagsArgument(Arguments arguments, size_t index) {
    const int64_t flags = arguments.integer(index);
    if (std::popcount(static_cast<uint64_t>(flags & stringSources)) > 1) {
        arguments.failValue(
            index, "must contain only one of CachingIterator::CALL_TOSTRING, "
                   "CachingIterator::TOSTRING_USE_KEY, CachingIterator::TOSTRING_USE_CURRENT, "
                   "or CachingIterator::TOSTRING_USE_INNER");
    }
    return flags & cachingFlags;
}

void emptyCache(OuterState& state) {
    state.setting = adopt(arrayValue(emptyArray()));
}

Result constructCaching(Arguments arguments) {
    const int64_t flags = cachingFlagsArgument(arguments, 1);
    OuterState& state = constructOuter(arguments, arguments.object(0));
    state.flags = flags;
    emptyCache(state);
    return {};
}

void cacheChildren(OuterState& state) {
    ValueHandle children;
    attempt((state.flags & catchesChildErrors) != 0, [&] {
        if (askObject(state.inner.get(), "hasChildren")) {
            children = adopt(callMethod(state.inner.get(), "getChildren"));
        }
    });
    if (children.tag() != Tag::Undefined) {
        state.children = adopt(constructObject(builtinClass("RecursiveCachingIterator"),
                                               std::array{children.get(), intValue(state.flags)}));
    }
}

Result cacheNextEntry(Arguments arguments) {
    OuterState& state = outerState(arguments);
    if (!state.fetchIfValid()) {
        return {};
    }
    if ((state.flags & cachesAll) != 0) {
        const Key key = toKey(state.key.get());
        arraySet(separateArray(state.setting.slot().array), key, valueOrNull(state.current));
    }
    if (instanceOf(arguments.self(), "RecursiveCachingIterator")) {
        cacheChildren(state);
    }
    if ((state.flags & (stringifiesEntry | stringIsInner)) != 0) {
        const bool usesInner = (state.flags & stringIsInner) != 0;
        state.text = adopt(toString(usesInner ? state.inner.value() : state.current.get()));
    }
    state.stepInner();
    return {};
}

Array*& fullCache(Arguments arguments) {
    OuterState& state = outerState(arguments);
    if ((state.flags & cachesAll) == 0) {
        throwNew("BadMethodCallException", arguments.self()->type->displayName(),
                 " does not use a full cache (see CachingIterator::__construct)");
    }
    return state.setting.slot().array;
}

/// ArrayAccess leaves the key untyped, but it is converted like a string parameter.
Key cacheKeyArgument(Arguments arguments) {
    if (arguments.isNull(0)) {
        arguments.deprecate("Passing null to parameter #1 ($key) of type string is deprecated");
        return Key::exact(emptyString());
    }
    if (!arguments.is(0, Tag::String) &&
        !coerceScalar(abi::bit(Tag::String), arguments.slot(0), false)) {
        arguments.failExpected(0, "string");
    }
    return Key::ofString(arguments.string(0));
}

} // namespace

HOWDAH_CLASS(CachingIterator, R"(class CachingIterator extends IteratorIterator
    implements ArrayAccess, Countable, Stringable {
    const int CALL_TOSTRING = 1; const int CATCH_GET_CHILD = 16; const int TOSTRING_USE_KEY = 2;
    const int TOSTRING_USE_CURRENT = 4; const int TOSTRING_USE_INNER = 8;
    const int FULL_CACHE = 256; })")

HOWDAH_METHOD(CachingIterator, __construct,
              "(Iterator $iterator, int $flags = CachingIterator::CALL_TOSTRING)") {
    return constructCaching(arguments);
}

HOWDAH_METHOD(CachingIterator, rewind, "tentative (): void") {
    outerState(arguments).rewindInner();
    emptyCache(outerState(arguments));
    return cacheNextEntry(arguments);
}

HOWDAH_METHOD_ALIAS(CachingIterator, valid, IteratorIterator, valid)

HOWDAH_METHOD(CachingIterator, next, "tentative (): void") {
    return cacheNextEntry(arguments);
}

HOWDAH_METHOD(CachingIterator, hasNext, "tentative (): bool") {
    return outerState(arguments).isInnerValid();
}

HOWDAH_METHOD(CachingIterator, __toString, "(): string") {
    const OuterState& state = outerState(arguments);
    if ((state.flags & stringSources) == 0) {
        throwNew("BadMethodCallException", arguments.self()->type->displayName(),
                 " does not fetch string value (see CachingIterator::__construct)");
    }
    if ((state.flags & stringIsKey) != 0) {
        return toString(state.key.get());
    }
    return toString(((state.flags & stringIsCurrent) != 0 ? state.current : state.text).get());
}

HOWDAH_METHOD(CachingIterator, getFlags, "tentative (): int") {
    return outerState(arguments).flags;
}

HOWDAH_METHOD(CachingIterator, setFlags, "tentative (int $flags): void") {
    OuterState& state = outerState(arguments);
    const int64_t flags = cachingFlagsArgument(arguments, 0);
    if (const int64_t lost = state.flags & ~flags & (stringifiesEntry | stringIsInner)) {
        throwNew("InvalidArgumentException", "Unsetting flag ",
                 lost == stringIsInner ? "TOSTRING_USE_INNER" : "CALL_TO_STRING",
                 " is not possible");
    }
    if ((flags & ~state.flags & cachesAll) != 0) {
        emptyCache(state);
    }
    state.flags = flags;
    return {};
}

HOWDAH_METHOD(CachingIterator, offsetGet, "tentative ($key): mixed") {
    const Key key = cacheKeyArgument(arguments);
    if (const Value* value = arrayFind(fullCache(arguments), key)) {
        return readOwned(*value);
    }
    warnUndefinedKey(Key::exact(arguments.isNull(0) ? emptyString() : arguments.string(0)));
    return {};
}

HOWDAH_METHOD(CachingIterator, offsetSet, "tentative ($key, mixed $value): void") {
    const Key key = cacheKeyArgument(arguments);
    Array* cache = separateArray(fullCache(arguments));
    arraySet(cache, key, retain(arguments[1]));
    return {};
}

HOWDAH_METHOD(CachingIterator, offsetUnset, "tentative ($key): void") {
    const Key key = cacheKeyArgument(arguments);
    arrayRemove(separateArray(fullCache(arguments)), key);
    return {};
}

HOWDAH_METHOD(CachingIterator, offsetExists, "tentative ($key): bool") {
    const Key key = cacheKeyArgument(arguments);
    const Value* value = arrayFind(fullCache(arguments), key);
    return value != nullptr && !isNull(*value);
}

HOWDAH_METHOD(CachingIterator, getCache, "tentative (): array") {
    return retain(fullCache(arguments));
}

HOWDAH_METHOD(CachingIterator, count, "tentative (): int") {
    return arraySize(fullCache(arguments));
}

HOWDAH_CLASS(RecursiveCachingIterator, R"(class RecursiveCachingIterator extends CachingIterator
    implements RecursiveIterator {})")

HOWDAH_METHOD(
    RecursiveCachingIterator, __construct,
    "(RecursiveIterator $iterator, int $flags = RecursiveCachingIterator::CALL_TOSTRING)") {
    return constructCaching(arguments);
}

HOWDAH_METHOD(RecursiveCachingIterator, hasChildren, "tentative (): bool") {
    return outerState(arguments).children.tag() != Tag::Undefined;
}

HOWDAH_METHOD(RecursiveCachingIterator, getChildren, "tentative (): ?RecursiveCachingIterator") {
    return valueOrNull(outerState(arguments).children);
}

} // namespace howdah::runtime
