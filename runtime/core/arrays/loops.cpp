// The entry points of foreach. A loop over an array by value needs no state; any other loop keeps
// an ObjectIterator in a hidden object.
#include "runtime/abi/entry/arrays.h"
#include "runtime/core/arrays/array.h"
#include "runtime/core/arrays/iteration.h"
#include "runtime/core/arrays/tracked_position.h"
#include "runtime/core/coroutines/generator.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/reference.h"

#include <memory>

namespace howdah::runtime {
namespace {

void warnNotIterable(Value subject) {
    warn("foreach() argument must be of type array|object, ", describeValue(subject), " given");
}

/// A walk that takes each key and value together in `valid`, since assigning the loop's value can
/// run code that changes the subject before the key is asked for.
class EntryWalk : public ObjectIterator {
public:
    explicit EntryWalk(Value subject) : subject(share(subject)) {}

    void rewind() override {}
    void next() override {}
    Value current() override { return value.take(); }
    Value key() override { return retain(name.get()); }

    void visitChildren(const Visitor& visit) const override {
        for (const Value held : {subject.get(), name.get(), value.get()}) {
            if (isCounted(held)) {
                visit(held.block);
            }
        }
    }

protected:
    bool enterProperty(Object* object, PropertyCursor& position, Class* scope, bool byReference) {
        const auto entry = nextProperty(object, position, scope, byReference);
        if (entry) {
            name = adopt(entry->key);
            value = adopt(entry->value);
        }
        return entry.has_value();
    }

    ValueHandle subject;
    ValueHandle name;
    ValueHandle value;
};

class PropertyWalk final : public EntryWalk {
public:
    PropertyWalk(Value object, bool byReference) : EntryWalk(object), byReference(byReference) {}

    bool valid() override { return enterProperty(subject->object, position, scope, byReference); }

private:
    Class* scope = callingScope();
    PropertyCursor position;
    bool byReference;
};

/// Walks whichever array a Reference holds at each step.
class ReferenceWalk final : public EntryWalk {
public:
    explicit ReferenceWalk(Value cell) : EntryWalk(cell) {
        tracked.in(separateArray(cell.reference->value.array)) = 0;
    }

    bool valid() override {
        Value& container = subject->reference->value;
        if (container.tag != Tag::Array) [[unlikely]] {
            return enterOther(container);
        }
        // PHP separates only an array that is new to the loop. So a copy that the body has made,
        // and that nothing has written to, gets the references too.
        Array* array =
            tracked.follows(container.array) ? container.array : separateArray(container.array);
        uint32_t& following = tracked.in(array);
        const uint32_t position = arraySeek(array, following);
        if (position >= arrayEnd(array)) {
            return false;
        }
        following = position + 1;
        replace(name.slot(), retain(arrayKeyAt(array, position).value()));
        Value& element = arrayValueAt(array, position);
        Reference* cell =
            element.tag == Tag::Reference ? element.reference : makeReference(element);
        replace(value.slot(), referenceValue(retain(cell)));
        return true;
    }

private:
    [[gnu::noinline]] bool enterOther(Value container) {
        if (container.tag != Tag::Object) {
            warnNotIterable(container);
            return false;
        }
        const ObjectHandle object = share(container.object);
        return enterProperty(object.get(), propertyPosition, callingScope(), true);
    }

    TrackedPosition tracked;
    PropertyCursor propertyPosition;
};

struct LoopState {
    std::unique_ptr<ObjectIterator> walk;
    // The steps of the commonest walks are no virtual calls.
    Generator* generator = nullptr;      ///< The one that `walk` walks, if any.
    ReferenceWalk* references = nullptr; ///< `walk` itself, if it is one.

    void visitChildren(const ChildVisitor& visit) const {
        if (walk) {
            walk->visitChildren(visit);
        }
    }
};

Class* loopClass() {
    static Class* const type = [] {
        NativeHooks hooks;
        useNativeState<LoopState>(hooks);
        return newHiddenClass("foreach", hooks);
    }();
    return type;
}

/// In PHP the iterator of a Traversable takes an object id, which var_dump shows by its absence.
Value newLoop(std::unique_ptr<ObjectIterator> walk, bool takesId) {
    Object* loop = takesId ? allocateObject(loopClass()) : newHiddenObject(loopClass());
    nativeState<LoopState>(loop).walk = std::move(walk);
    return objectValue(loop);
}

Value beginLoop(Value subject, bool byReference) {
    if (subject.tag != Tag::Object) {
        warnNotIterable(subject);
        return arrayValue(emptyArray());
    }
    if (subject.object->type->isTraversable) {
        ValueHandle loop = adopt(newLoop(iteratorOf(subject.object, byReference), true));
        auto& state = nativeState<LoopState>(loop->object);
        if (subject.object->type->native.stateSize == nativeStateSize<Generator> &&
            subject.object->type == generatorClass()) {
            state.generator = &generatorOf(subject.object);
        }
        // If this throws, the iterator gives up its object id before the subject does.
        state.walk->rewind();
        checkException();
        return loop.take();
    }
    return newLoop(std::make_unique<PropertyWalk>(subject, byReference), false);
}

Generator* generatorWalkedBy(Value iterator) {
    return nativeState<LoopState>(iterator.object).generator;
}

ObjectIterator& walkOf(Value iterator) {
    return *nativeState<LoopState>(iterator.object).walk;
}

} // namespace

extern "C" {

Value hw_iterate_begin(Value subject) {
    if (subject.tag == Tag::Array) [[likely]] {
        return subject;
    }
    return guard([&] { return beginLoop(adopt(subject).get(), false); });
}

Value hw_iterate_begin_reference(Value reference) {
    return guard([&] {
        const ValueHandle cell = adopt(reference);
        if (reference.reference->value.tag == Tag::Array) {
            const Value loop = newLoop(std::make_unique<ReferenceWalk>(reference), false);
            auto& state = nativeState<LoopState>(loop.object);
            state.references = static_cast<ReferenceWalk*>(state.walk.get());
            return loop;
        }
        return beginLoop(share(reference.reference->value).get(), true);
    });
}

int64_t hw_iterate_next(Value iterator, int64_t position) {
    if (iterator.tag == Tag::Array) {
        return arrayNext(iterator.array, position);
    }
    return guard([=] {
        Generator* generator = generatorWalkedBy(iterator);
        if (generator != nullptr && position != noPosition) {
            return generator->advance() ? position + 1 : noPosition;
        }
        ReferenceWalk* references = nativeState<LoopState>(iterator.object).references;
        if (references != nullptr && hw_exception == nullptr) {
            return references->valid() ? position + 1 : noPosition;
        }
        ObjectIterator& walk = walkOf(iterator);
        if (position != noPosition) {
            walk.next();
        }
        checkException();
        return walk.valid() ? position + 1 : noPosition;
    });
}

Value hw_iterate_value(Value iterator, int64_t position) {
    if (iterator.tag == Tag::Array) {
        return retain(dereference(arrayValueAt(iterator.array, position)));
    }
    return guard([=] {
        Generator* generator = generatorWalkedBy(iterator);
        return generator != nullptr ? retain(dereference(generator->currentValue()))
                                    : unwrapReference(walkOf(iterator).current());
    });
}

Reference* hw_iterate_reference(Value iterator, int64_t /*position*/) {
    if (ReferenceWalk* references = nativeState<LoopState>(iterator.object).references) {
        return references->current().reference;
    }
    return guard([&] {
        Value value = walkOf(iterator).current();
        return makeReference(value);
    });
}

Value hw_iterate_key(Value iterator, int64_t position) {
    if (iterator.tag == Tag::Array) {
        return retain(arrayKeyAt(iterator.array, position).value());
    }
    return guard([=] {
        Generator* generator = generatorWalkedBy(iterator);
        return generator != nullptr ? retain(dereference(generator->currentKey()))
                                    : unwrapReference(walkOf(iterator).key());
    });
}
}

} // namespace howdah::runtime
