// Walks objects that implement Iterator or IteratorAggregate.
#include "runtime/core/arrays/iteration.h"

#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/call.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/reference.h"

namespace howdah::runtime {
namespace {

class MethodIterator final : public ObjectIterator {
public:
    explicit MethodIterator(Object* iterator) : object(share(iterator)) {}

    void rewind() override { move(methods().rewind); }
    bool valid() override { return toBool(adopt(invoke(methods().valid)).get()); }
    Value key() override { return invoke(methods().key); }
    void next() override { move(methods().next); }

    Value current() override {
        if (value.tag() == Tag::Undefined) {
            value = adopt(invoke(methods().current));
        }
        return retain(value.get());
    }

    void forgetCurrent() override { value.reset(); }

    void visitChildren(const Visitor& visit) const override {
        visit(&object->header);
        if (isCounted(value.get())) {
            visit(value->block);
        }
    }

private:
    const MagicMethods& methods() const { return object->type->magic; }
    Value invoke(abi::Function* method) const { return callMethod(object.get(), method); }

    void move(abi::Function* method) {
        value.reset();
        checkException();
        release(invoke(method));
    }

    ValueHandle value; ///< As in PHP, `current()` is called once for each step.
    ObjectHandle object;
};

template <typename Step>
void walkTraversable(Object* traversable, Step step) {
    const std::unique_ptr<ObjectIterator> iterator = iteratorOf(traversable);
    for (iterator->rewind(); iterator->valid(); iterator->next()) {
        const ValueHandle value = adopt(unwrapReference(iterator->current()));
        if (!step(*iterator, value.get())) {
            return;
        }
    }
}

} // namespace

void* ObjectIterator::operator new(size_t size) { // NOLINT(misc-new-delete-overloads)
    return allocate(size);
}

void ObjectIterator::operator delete(void* memory, size_t size) {
    deallocate(memory, size);
}

std::unique_ptr<ObjectIterator> iteratorOf(Object* traversable, bool byReference) {
    const Class* type = traversable->type;
    if (type->native.iterate != nullptr) {
        return type->native.iterate(traversable, byReference);
    }
    if (type->magic.getIterator == nullptr) {
        if (byReference) {
            throwError("An iterator cannot be used with foreach by reference");
        }
        return std::make_unique<MethodIterator>(traversable);
    }
    checkStack();
    const ValueHandle inner = adopt(callMethod(traversable, type->magic.getIterator));
    if (inner.tag() != Tag::Object || !inner->object->type->isTraversable ||
        inner->object == traversable) {
        throwNew("Exception", "Objects returned by ", type->displayName(),
                 "::getIterator() must be traversable or implement interface Iterator");
    }
    return iteratorOf(inner->object, byReference);
}

void forEachEntry(Value iterable, const EntryVisitor& visit) {
    const ValueHandle kept = share(iterable);
    if (iterable.tag == Tag::Object) {
        walkTraversable(iterable.object, [&](ObjectIterator& iterator, Value value) {
            return visit(adopt(unwrapReference(iterator.key())).get(), value);
        });
        return;
    }
    for (const auto [key, element] : entriesOf(iterable.array)) {
        if (!visit(key.value(), share(dereference(element)).get())) {
            return;
        }
    }
}

void forEachValue(Value iterable, const ValueVisitor& visit) {
    if (iterable.tag == Tag::Object) {
        walkTraversable(iterable.object,
                        [&](ObjectIterator& /*iterator*/, Value value) { return visit(value); });
    } else {
        forEachEntry(iterable, [&](Value /*key*/, Value value) { return visit(value); });
    }
}

} // namespace howdah::runtime
