// IteratorIterator, and the iterators that only change how it moves.
#include "runtime/library/spl/outer_iterator.h"

#include "runtime/core/calls/call.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/values/reference.h"
#include "runtime/library/spl/array_wrapper.h"

namespace howdah::runtime {
namespace {

bool isWithinLimit(const OuterState& state, int64_t position) {
    return state.limit == -1 || position - state.offset < state.limit;
}

void seekLimited(OuterState& state, int64_t target) {
    state.forgetEntry();
    if (target < state.offset) {
        throwNew("OutOfBoundsException", "Cannot seek to ", target, " which is below the offset ",
                 state.offset);
    }
    if (!isWithinLimit(state, target)) {
        throwNew("OutOfBoundsException", "Cannot seek to ", target, " which is behind offset ",
                 state.offset, " plus count ", state.limit);
    }
    if (target != state.position && instanceOf(state.inner.get(), "SeekableIterator")) {
        release(callMethod(state.inner.get(), "seek", {intValue(target)}));
        state.position = target;
        state.fetchIfValid();
        return;
    }
    if (target < state.position) {
        state.rewindInner();
    }
    while (target > state.position && state.isInnerValid()) {
        state.advance();
    }
    if (state.isInnerValid()) {
        state.fetchIfValid();
    }
}

/// The ArrayIterator that lists an AppendIterator's iterators.
ArrayWrapper& appended(const OuterState& state) {
    return wrapperOf(state.setting->object);
}

/// Starts on the iterator that the list is at, if there is one.
bool enterAppended(OuterState& state) {
    state.forgetEntry();
    state.setInner(nullptr);
    const auto entry = appended(state).currentEntry();
    if (!entry) {
        return false;
    }
    const Value iterator = dereference(entry->value);
    if (iterator.tag != Tag::Object || !iterator.object->type->isTraversable) {
        throwTypeError("AppendIterator can only walk iterators");
    }
    state.setInner(iterator.object);
    state.rewindInner();
    return true;
}

void fetchAppended(OuterState& state) {
    while (!state.isInnerValid()) {
        appended(state).advance();
        if (!enterAppended(state)) {
            return;
        }
    }
    state.fetch();
}

} // namespace

void OuterState::setInner(Object* iterator) {
    inner = share(iterator);
    walk = iterator != nullptr ? iteratorOf(iterator) : nullptr;
}

void OuterState::forgetEntry() {
    if (const auto kept = walk) {
        kept->forgetCurrent();
    }
    for (ValueHandle* part : {&current, &key, &text, &children}) {
        part->reset();
    }
}

void OuterState::rewindInner() {
    forgetEntry();
    position = 0;
    if (const auto kept = walk) {
        kept->rewind();
    }
}

bool OuterState::isInnerValid() const {
    checkStack();
    const auto kept = walk;
    return kept && kept->valid();
}

void OuterState::fetch() {
    forgetEntry();
    if (const auto kept = walk) {
        current = adopt(unwrapReference(kept->current()));
        key = adopt(unwrapReference(kept->key()));
    }
}

bool OuterState::fetchIfValid() {
    forgetEntry();
    const bool isValid = isInnerValid();
    if (isValid) {
        fetch();
    }
    return isValid;
}

void OuterState::stepInner() {
    if (const auto kept = walk) {
        kept->next();
    }
    ++position;
}

void OuterState::advance() {
    forgetEntry();
    stepInner();
}

void OuterState::visitChildren(const ChildVisitor& visit) const {
    for (const ValueHandle* part : {&current, &key, &setting, &text, &children}) {
        visitValue(visit, part->get());
    }
    for (Object* object : {inner.get(), callback ? callback.holder() : nullptr}) {
        if (object != nullptr) {
            visit(&object->header);
        }
    }
    if (walk) {
        walk->visitChildren(visit);
    }
}

OuterState& outerState(Arguments arguments) {
    auto& state = nativeState<OuterState>(arguments.self());
    if (!state.isConstructed) {
        throwNotConstructed();
    }
    return state;
}

OuterState& constructOuter(Arguments arguments, Object* inner) {
    auto& state = nativeState<OuterState>(arguments.self());
    if (state.isConstructed) {
        throwNew("BadMethodCallException", arguments.frame()->function->scope->displayName(),
                 "::getIterator() must be called exactly once per instance");
    }
    state.setInner(inner);
    state.isConstructed = true;
    return state;
}

HOWDAH_NATIVE_CLASS(IteratorIterator, "class IteratorIterator implements OuterIterator {}") {
    useNativeState<OuterState>(type.native);
    type.native.methodDelegate = [](Object* object) {
        return nativeState<OuterState>(object).inner.get();
    };
}

HOWDAH_METHOD(IteratorIterator, __construct, "(Traversable $iterator, ?string $class = null)") {
    Object* inner = arguments.object(0);
    if (inner->type->magic.getIterator == nullptr) {
        constructOuter(arguments, inner);
        return {};
    }
    if (!arguments.isNull(1)) {
        const Class* base = findClass(arguments.text(1));
        if (base == nullptr || !instanceOf(inner, base) || !base->isTraversable) {
            throwNew("LogicException", "Class to downcast to not found or not base class or does "
                                       "not implement Traversable");
        }
    }
    constructOuter(arguments, iteratorOfAggregate(inner).get());
    return {};
}

HOWDAH_METHOD(IteratorIterator, getInnerIterator, "tentative (): ?Iterator") {
    return outerState(arguments).inner;
}

HOWDAH_METHOD(IteratorIterator, rewind, "tentative (): void") {
    outerState(arguments).rewindInner();
    outerState(arguments).fetchIfValid();
    return {};
}

HOWDAH_METHOD(IteratorIterator, valid, "tentative (): bool") {
    return outerState(arguments).hasEntry();
}

HOWDAH_METHOD(IteratorIterator, key, "tentative (): mixed") {
    return valueOrNull(outerState(arguments).key);
}

HOWDAH_METHOD(IteratorIterator, current, "tentative (): mixed") {
    return valueOrNull(outerState(arguments).current);
}

HOWDAH_METHOD(IteratorIterator, next, "tentative (): void") {
    outerState(arguments).advance();
    outerState(arguments).fetchIfValid();
    return {};
}

HOWDAH_CLASS(LimitIterator, "class LimitIterator extends IteratorIterator {}")

HOWDAH_METHOD(LimitIterator, __construct,
              "(Iterator $iterator, int $offset = 0, int $limit = -1)") {
    if (arguments.integer(1) < 0) {
        arguments.failValue(1, "must be greater than or equal to 0");
    }
    if (arguments.integer(2) < -1) {
        arguments.failValue(2, "must be greater than or equal to -1");
    }
    OuterState& state = constructOuter(arguments, arguments.object(0));
    state.offset = arguments.integer(1);
    state.limit = arguments.integer(2);
    return {};
}

HOWDAH_METHOD(LimitIterator, rewind, "tentative (): void") {
    OuterState& state = outerState(arguments);
    state.rewindInner();
    seekLimited(state, state.offset);
    return {};
}

HOWDAH_METHOD(LimitIterator, valid, "tentative (): bool") {
    const OuterState& state = outerState(arguments);
    return isWithinLimit(state, state.position) && state.hasEntry();
}

HOWDAH_METHOD(LimitIterator, next, "tentative (): void") {
    OuterState& state = outerState(arguments);
    state.advance();
    if (isWithinLimit(state, state.position)) {
        state.fetchIfValid();
    }
    return {};
}

HOWDAH_METHOD(LimitIterator, seek, "tentative (int $offset): int") {
    seekLimited(outerState(arguments), arguments.integer(0));
    return outerState(arguments).position;
}

HOWDAH_METHOD(LimitIterator, getPosition, "tentative (): int") {
    return outerState(arguments).position;
}

HOWDAH_CLASS(InfiniteIterator, "class InfiniteIterator extends IteratorIterator {}")

HOWDAH_METHOD(InfiniteIterator, __construct, "(Iterator $iterator)") {
    constructOuter(arguments, arguments.object(0));
    return {};
}

HOWDAH_METHOD(InfiniteIterator, next, "tentative (): void") {
    OuterState& state = outerState(arguments);
    state.advance();
    if (!state.fetchIfValid()) {
        state.rewindInner();
        state.fetchIfValid();
    }
    return {};
}

HOWDAH_CLASS(NoRewindIterator, "class NoRewindIterator extends IteratorIterator {}")
HOWDAH_METHOD_ALIAS(NoRewindIterator, __construct, InfiniteIterator, __construct)

HOWDAH_METHOD(NoRewindIterator, rewind, "tentative (): void") {
    return {};
}

HOWDAH_METHOD(NoRewindIterator, valid, "tentative (): bool") {
    return outerState(arguments).isInnerValid();
}

HOWDAH_METHOD(NoRewindIterator, key, "tentative (): mixed") {
    return unwrapReference(outerState(arguments).walk->key());
}

HOWDAH_METHOD(NoRewindIterator, current, "tentative (): mixed") {
    return unwrapReference(outerState(arguments).walk->current());
}

HOWDAH_METHOD(NoRewindIterator, next, "tentative (): void") {
    outerState(arguments).stepInner();
    return {};
}

HOWDAH_CLASS(AppendIterator, "class AppendIterator extends IteratorIterator {}")

HOWDAH_METHOD(AppendIterator, __construct, "()") {
    OuterState& state = constructOuter(arguments, nullptr);
    state.setting = adopt(newObject(builtinClass("ArrayIterator")));
    return {};
}

HOWDAH_METHOD(AppendIterator, append, "tentative (Iterator $iterator): void") {
    OuterState& state = outerState(arguments);
    ArrayWrapper& iterators = appended(state);
    const bool hasRunOut = iterators.currentEntry() && !state.isInnerValid();
    iterators.write(undefinedValue(), arguments[0]);
    if (hasRunOut) {
        iterators.advance();
    }
    if (!state.isInnerValid()) {
        if (!iterators.currentEntry()) {
            iterators.rewind();
        }
        enterAppended(state);
        fetchAppended(state);
    }
    return {};
}

HOWDAH_METHOD(AppendIterator, rewind, "tentative (): void") {
    OuterState& state = outerState(arguments);
    appended(state).rewind();
    if (enterAppended(state)) {
        fetchAppended(state);
    }
    return {};
}

HOWDAH_METHOD_ALIAS(AppendIterator, valid, IteratorIterator, valid)

HOWDAH_METHOD(AppendIterator, current, "tentative (): mixed") {
    outerState(arguments).fetchIfValid();
    return valueOrNull(outerState(arguments).current);
}

HOWDAH_METHOD(AppendIterator, next, "tentative (): void") {
    OuterState& state = outerState(arguments);
    if (state.isInnerValid()) {
        state.advance();
    }
    fetchAppended(state);
    return {};
}

HOWDAH_METHOD(AppendIterator, getIteratorIndex, "tentative (): ?int") {
    const auto entry = appended(outerState(arguments)).currentEntry();
    return entry ? retain(entry->key.value()) : nullValue();
}

HOWDAH_METHOD(AppendIterator, getArrayIterator, "tentative (): ArrayIterator") {
    return outerState(arguments).setting;
}

HOWDAH_CLASS(EmptyIterator, "class EmptyIterator implements Iterator {}")

HOWDAH_METHOD(EmptyIterator, current, "tentative (): never") {
    throwNew("BadMethodCallException", "Accessing the value of an EmptyIterator");
}

HOWDAH_METHOD(EmptyIterator, next, "tentative (): void") {
    return {};
}

HOWDAH_METHOD(EmptyIterator, key, "tentative (): never") {
    throwNew("BadMethodCallException", "Accessing the key of an EmptyIterator");
}

HOWDAH_METHOD(EmptyIterator, valid, "tentative (): false") {
    return false;
}

HOWDAH_METHOD_ALIAS(EmptyIterator, rewind, EmptyIterator, next)

} // namespace howdah::runtime
