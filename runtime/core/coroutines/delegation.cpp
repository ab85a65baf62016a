// `yield from`: a generator that passes on the values of an array, an iterator or another
// generator.
#include "runtime/core/arrays/array.h"
#include "runtime/core/coroutines/generator.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/process/errors.h"

namespace howdah::runtime {
namespace {

/// Several generators may delegate to one, so only the last that was driven can trust its `chain`
/// and the links between the frames in it.
const Generator* chainOwner = nullptr;

} // namespace

void Generator::delegateTo(Value iterable) {
    if (isAbandoned) {
        throwError("Cannot use \"yield from\" in a force-closed generator");
    }
    delegatePosition = noPosition;
    if (iterable.tag == Tag::Array) {
        delegateArray = share(iterable.array);
        return;
    }
    if (iterable.tag != Tag::Object || !iterable.object->type->isTraversable) {
        throwError("Can use \"yield from\" only with arrays and Traversables");
    }
    if (iterable.object->type != generatorClass()) {
        std::unique_ptr<ObjectIterator> iterator = iteratorOf(iterable.object);
        iterator->rewind();
        delegateIterator = std::move(iterator);
        return;
    }
    Generator& other = generatorOf(iterable.object);
    if (other.isFinished() && other.result.tag() == Tag::Undefined) {
        throwError("Generator passed to yield from was aborted without proper return and is unable "
                   "to continue");
    }
    if (&other == this || (other.inner && &other.innermost() == this)) {
        throwError("Impossible to yield from the Generator being currently run");
    }
    other.isDelegate = true;
    hasJustDelegated = true;
    inner = share(iterable.object);
}

Generator& Generator::followChain() {
    if (chainOwner != this) {
        chainOwner = this;
        chain.clear();
    }
    if (!chain.empty() && chain.back()->isFinished()) {
        chain.pop_back();
    }
    Generator* leaf = chain.empty() ? this : chain.back();
    while (leaf->inner) {
        Generator& below = generatorOf(leaf->inner.get());
        if (below.isFinished()) {
            leaf->detachInner();
            break;
        }
        if (!below.isRunning) {
            below.frame->parent = leaf->frame;
        }
        chain.push_back(&below);
        leaf = &below;
    }
    return *leaf;
}

void Generator::detachInner() {
    const ObjectHandle finished = std::move(inner);
    const Generator& other = generatorOf(finished.get());
    if (other.result.tag() != Tag::Undefined) {
        value = other.value;
        sent = other.result;
    } else if (hw_exception == nullptr) {
        abi::Frame* outer = std::exchange(hw_frame, frame);
        frame->parent = outer;
        setException(newThrowable("ClosedGeneratorException",
                                  "Generator yielded from aborted, no return value available"));
        hw_frame = outer;
    }
}

void Generator::dropDelegates() {
    if (inner || chainOwner == this) {
        chainOwner = nullptr;
    }
    inner.reset();
    delegateArray.reset();
    delegateIterator.reset();
}

bool Generator::publishDelegated() {
    if (hw_exception == nullptr && delegateArray) {
        delegatePosition = arrayNext(delegateArray.get(), delegatePosition);
        if (delegatePosition != noPosition) {
            value = share(dereference(arrayValueAt(delegateArray.get(), delegatePosition)));
            const Key found = arrayKeyAt(delegateArray.get(), delegatePosition);
            key = share(found.isString() ? stringValue(found.string) : intValue(found.integer));
            return true;
        }
    } else if (hw_exception == nullptr) {
        // The iterator runs as if the body called it, and its exception is thrown in the body.
        abi::Frame* outer = std::exchange(hw_frame, frame);
        isRunning = true;
        const bool found = guard([this] {
            if (++delegatePosition > 0) {
                delegateIterator->next();
            }
            if (!delegateIterator->valid()) {
                return false;
            }
            value = adopt(delegateIterator->current());
            key = adopt(delegateIterator->key());
            return true;
        });
        isRunning = false;
        hw_frame = outer;
        if (found) {
            return true;
        }
    }
    abi::Frame* outer = std::exchange(hw_frame, frame);
    delegateArray.reset();
    delegateIterator.reset();
    hw_frame = outer;
    return false;
}

} // namespace howdah::runtime
