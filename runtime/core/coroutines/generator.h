// The state of a Generator object: its frame on the heap, and what it delegates to.
#pragma once

#include "runtime/abi/frame.h"
#include "runtime/core/arrays/iteration.h"
#include "runtime/core/objects/native.h"
#include "runtime/core/values/handles.h"

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace howdah::runtime {

class Generator : public abi::GeneratorState {
public:
    Generator() = default;
    Generator(const Generator&) = delete;
    Generator& operator=(const Generator&) = delete;
    ~Generator();

    /// The generator whose body is running.
    static Generator& running() { return *static_cast<Generator*>(hw_frame->generator); }

    /// Takes over the running call: its arguments move into a frame on the heap.
    void adoptCall(abi::Entry entry, size_t variableCount, size_t waiting, size_t named);

    // What the body does.
    void publish(Value key, Value value);
    void delegateTo(Value iterable);
    Value takeSent() { return sent.tag() == Tag::Undefined ? nullValue() : sent.take(); }

    // What its consumer does. Results are borrowed.
    void rewind();
    bool valid();
    Value currentValue() {
        return shown(&Generator::value);
    } ///< A Reference if it yields by reference.
    Value currentKey() { return shown(&Generator::key); }
    void next();
    /// `next` and then `valid`. The body's own exception is left in `hw_exception`, not thrown.
    bool advance();
    /// It may leave an exception as `advance` does.
    void send(Value value);
    void throwInto(Object* exception);
    Value returnValue();
    /// Runs the pending `finally` blocks and empties the frame.
    void abandon();

    bool isFinished() const { return frame == nullptr; }
    bool yieldsReferences() const;
    std::string functionName() const;
    void visitChildren(const ChildVisitor& visit) const;

private:
    Value shown(ValueHandle Generator::* part);
    Value shownSlowly(ValueHandle Generator::* part);
    bool hasValueToShow() const;
    /// Whether it stands at a `yield` of its own, and no other generator is involved.
    bool runsAlone() const {
        return frame != nullptr && resumePoint != 0 && !isRunning && !inner && !isDelegate &&
               !delegatesToValues();
    }
    void startIfNew();
    void resume();
    void runBody();
    void close();
    std::span<Value> ownedValues() const;

    Generator& innermost();
    Generator& followChain();
    void detachInner();
    void dropDelegates();
    bool publishDelegated();
    bool delegatesToValues() const { return delegateArray || delegateIterator; }

    abi::Entry body = nullptr;
    abi::Frame* frame = nullptr; ///< The argument slots follow it, and then `slots`.
    size_t valueCount = 0;
    uint32_t waitingCount = 0; ///< The kinds of `slots`; see `hw_generator_new`.
    uint32_t namedCount = 0;
    const String* name = nullptr; ///< Of its function; immortal.
    const Class* owner = nullptr; ///< Null unless that is a method.

    ObjectHandle closure; ///< The one it was made from, which outlives the frame.
    ValueHandle key;
    ValueHandle value;
    ValueHandle sent;
    ValueHandle result;
    int64_t largestKey = -1;
    bool isRunning = false;
    bool isDriving = false; ///< It, or a generator below it on its behalf, is running.
    bool isAtFirstYield = false;
    bool isAbandoned = false;
    bool isDelegate = false;
    bool hasJustDelegated = false;

    ObjectHandle inner; ///< The generator that it delegates to.
    ArrayHandle delegateArray;
    std::unique_ptr<ObjectIterator> delegateIterator;
    int64_t delegatePosition = -1;
    /// The generators below this one, so that a deep chain costs nothing extra for each step.
    std::vector<Generator*> chain;
};

inline Generator& generatorOf(Object* object) {
    return nativeState<Generator>(object);
}

inline Generator& Generator::innermost() {
    Generator* below = inner ? &generatorOf(inner.get()) : nullptr;
    const bool isLinkedLeaf =
        below != nullptr && !below->inner && !below->isFinished() && below->frame->parent == frame;
    return isLinkedLeaf ? *below : followChain();
}

inline Value Generator::shown(ValueHandle Generator::* part) {
    const Value own = (this->*part).get();
    const bool isSettled = frame != nullptr && resumePoint != 0 && !inner;
    return isSettled && own.tag != Tag::Undefined ? own : shownSlowly(part);
}

Class* generatorClass();

} // namespace howdah::runtime
