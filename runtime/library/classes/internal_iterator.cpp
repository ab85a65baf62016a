// Shows a native walk to PHP code as an Iterator.
#include "runtime/library/classes/internal_iterator.h"

#include "runtime/core/objects/object.h"
#include "runtime/core/values/reference.h"
#include "runtime/library/builtin.h"

#include <utility>

namespace howdah::runtime {
namespace {

struct InternalIteratorState {
    std::unique_ptr<ObjectIterator> walk;
    bool wasRewound = false;

    void visitChildren(const ChildVisitor& visit) const {
        if (walk) {
            walk->visitChildren(visit);
        }
    }
};

ObjectIterator& startedWalk(Arguments arguments) {
    auto& state = nativeState<InternalIteratorState>(arguments.self());
    if (!std::exchange(state.wasRewound, true)) {
        state.walk->rewind();
    }
    return *state.walk;
}

} // namespace

Object* newInternalIterator(std::unique_ptr<ObjectIterator> walk) {
    Object* iterator = newObject(builtinClass("InternalIterator"));
    nativeState<InternalIteratorState>(iterator).walk = std::move(walk);
    return iterator;
}

HOWDAH_NATIVE_CLASS(InternalIterator, "final class InternalIterator implements Iterator {}") {
    useNativeState<InternalIteratorState>(type.native);
    type.native.isSerializable = false;
    type.native.refusesDynamicProperties = true;
}

HOWDAH_METHOD(InternalIterator, __construct, "private ()") {
    throwError("Cannot manually construct InternalIterator");
}

HOWDAH_METHOD(InternalIterator, current, "(): mixed") {
    return unwrapReference(startedWalk(arguments).current());
}

HOWDAH_METHOD(InternalIterator, key, "(): mixed") {
    return startedWalk(arguments).key();
}

HOWDAH_METHOD(InternalIterator, next, "(): void") {
    startedWalk(arguments).next();
    return {};
}

HOWDAH_METHOD(InternalIterator, valid, "(): bool") {
    return startedWalk(arguments).valid();
}

HOWDAH_METHOD(InternalIterator, rewind, "(): void") {
    nativeState<InternalIteratorState>(arguments.self()).wasRewound = false;
    startedWalk(arguments);
    return {};
}

} // namespace howdah::runtime
