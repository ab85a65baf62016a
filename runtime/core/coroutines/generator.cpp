// A generator's frame, its resumption, and the entry points of its body.
#include "runtime/core/coroutines/generator.h"

#include "runtime/abi/entry/generators.h"
#include "runtime/abi/generator_marks.h"
#include "runtime/core/calls/callable.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/coroutines/abandon.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/process/errors.h"

#include <algorithm>

namespace howdah::runtime {
namespace {

size_t frameSize(size_t valueCount) {
    return sizeof(abi::Frame) + valueCount * sizeof(Value);
}

/// The blocks besides its values on which a generator's frame holds a count.
template <typename Visit>
void visitFrameHolders(const abi::Frame& frame, Visit visit) {
    Header* named = (frame.flags & abi::Frame::hasNamedArguments) != 0
                        ? headerOf(frame.namedArguments)
                        : nullptr;
    for (Header* block : {named, headerOf(thisOf(frame.self))}) {
        if (block != nullptr) {
            visit(block);
        }
    }
}

void releaseEach(std::span<const Value> values) {
    for (const Value held : values) {
        release(held);
    }
}

bool hasToUnwind(const abi::Frame& frame, int64_t resumePoint) {
    const auto& attributes = frame.function->declaration->attributes;
    return resumePoint < 0 ||
           (resumePoint > 0 &&
            std::ranges::count(attributes, abi::unwindsWhenAbandoned, &abi::Attribute::name) != 0);
}

} // namespace

Class* generatorClass() {
    static Class* const type = [] {
        Class* linked = builtinClass("Generator");
        initializeClass(linked);
        return linked;
    }();
    return type;
}

Generator::~Generator() {
    close();
    dropDelegates();
    value.reset();
    key.reset();
}

void Generator::adoptCall(abi::Entry entry, size_t variableCount, size_t waiting, size_t named) {
    const uint32_t parameterCount = hw_frame->function->parameterCount;
    const size_t argumentCount = std::max(hw_frame->argumentCount, parameterCount);
    body = entry;
    closure = share(closureOf(hw_frame->function));
    name = infoOf(hw_frame->function).name;
    owner = closureOf(hw_frame->function) == nullptr ? hw_frame->function->scope : nullptr;
    valueCount = argumentCount + variableCount;
    waitingCount = static_cast<uint32_t>(waiting);
    namedCount = static_cast<uint32_t>(named);
    frame = new (allocate(frameSize(valueCount))) abi::Frame(*hw_frame);
    frame->generator = this;
    visitFrameHolders(*frame, [](Header* block) { retain(block); });

    Value* from = argumentSlots(hw_frame);
    Value* to = argumentSlots(frame);
    for (size_t index = 0; index < argumentCount; ++index) {
        // The caller still releases the arguments that no parameter takes.
        to[index] = index < parameterCount ? std::exchange(from[index], undefinedValue())
                                           : retain(from[index]);
    }
    slots = to + argumentCount;
    std::fill_n(slots, variableCount, undefinedValue());
}

bool Generator::yieldsReferences() const {
    return hasModifier(frame->function, abi::modifier::returnsReference);
}

std::string Generator::functionName() const {
    return owner != nullptr ? joined(owner->name, "::", name) : joined(name);
}

std::span<Value> Generator::ownedValues() const {
    return {argumentSlots(frame), valueCount};
}

void Generator::close() {
    if (frame == nullptr) {
        return;
    }
    const std::span<Value> values = ownedValues();
    abi::Frame* closing = std::exchange(frame, nullptr);
    const std::span<Value> arguments(values.data(), slots);
    const std::span<Value> variables = values.subspan(arguments.size());
    const uint32_t parameterCount = closing->function->parameterCount;
    releaseEach(variables.first(waitingCount));
    releaseEach(arguments.first(parameterCount));
    releaseEach(variables.subspan(waitingCount, namedCount));
    visitFrameHolders(*closing, [](Header* block) { release(block); });
    releaseEach(arguments.subspan(parameterCount));
    releaseEach(variables.subspan(waitingCount + namedCount));
    deallocate(closing, frameSize(valueCount));
}

void Generator::visitChildren(const ChildVisitor& visit) const {
    const auto visitValue = [&](Value held) {
        if (isCounted(held)) {
            visit(held.block);
        }
    };
    // A running body may hold its variables in registers. They then count as held from outside.
    if (frame != nullptr && !isRunning) {
        std::ranges::for_each(ownedValues(), visitValue);
        visitFrameHolders(*frame, std::cref(visit));
    }
    for (const ValueHandle* held : {&key, &value, &sent, &result}) {
        visitValue(held->get());
    }
    for (Header* block :
         {headerOf(closure.get()), headerOf(inner.get()), headerOf(delegateArray.get())}) {
        if (block != nullptr) {
            visit(block);
        }
    }
    if (delegateIterator) {
        delegateIterator->visitChildren(visit);
    }
}

[[gnu::always_inline]] inline void Generator::publish(Value newKey, Value newValue) {
    if (isAbandoned) [[unlikely]] {
        release(newValue);
        throwError("Cannot yield from finally in a force-closed generator");
    }
    if (newKey.tag == Tag::Undefined) {
        newKey = intValue(static_cast<int64_t>(static_cast<uint64_t>(largestKey) + 1));
        largestKey = newKey.integer;
    } else if (newKey.tag == Tag::Int) {
        largestKey = std::max(largestKey, newKey.integer);
    }
    replace(value.slot(), newValue);
    replace(key.slot(), retain(newKey));
}

[[gnu::always_inline]] inline void Generator::runBody() {
    abi::Frame* outer = std::exchange(hw_frame, frame);
    isRunning = true;
    const Value returned = body(frame);
    isRunning = false;
    hw_frame = outer;
    if (hw_exception != nullptr) [[unlikely]] {
        close();
    } else if (returned.tag != Tag::Undefined) [[unlikely]] {
        result = adopt(returned);
        close();
    }
}

/// For a body that has just stopped: whether it, or what it has turned to, stands at a `yield`.
bool Generator::hasValueToShow() const {
    const Generator& source = inner ? generatorOf(inner.get()) : *this;
    return !source.isFinished() && source.resumePoint != 0 && !delegatesToValues();
}

void Generator::resume() {
    isAtFirstYield = false;
    // As in PHP: one that began to delegate while another drove it first shows its delegate's
    // value.
    const Deferred forget([this] { hasJustDelegated = false; });
    if (hasJustDelegated && inner && hw_exception == nullptr &&
        innermost().value.tag() != Tag::Undefined && inner) {
        return;
    }
    while (frame != nullptr) {
        Generator& leaf = inner || isDelegate ? innermost() : *this;
        if (leaf.isRunning) [[unlikely]] {
            throwError("Cannot resume an already running generator");
        }
        checkStack();
        frame->parent = hw_frame;
        if (leaf.delegatesToValues() && leaf.publishDelegated()) {
            return;
        }
        // Another consumer may let go of the leaf while it runs.
        const ObjectHandle kept = &leaf == this ? ObjectHandle() : share(objectOfState(&leaf));
        const bool wasDriving = std::exchange(isDriving, true);
        leaf.runBody();
        isDriving = wasDriving;
        if (leaf.hasValueToShow()) {
            return;
        }
    }
    checkException();
}

void Generator::startIfNew() {
    if (resumePoint == 0 && frame != nullptr && !isRunning) [[unlikely]] {
        const Deferred mark([this] { isAtFirstYield = true; });
        resume();
    } else if (inner) {
        // Its delegate may have been ended by another consumer, with an exception.
        innermost();
        if (hw_exception != nullptr) {
            resume();
        }
    }
}

void Generator::rewind() {
    startIfNew();
    if (!isAtFirstYield) {
        throwNew("Exception", "Cannot rewind a generator that was already run");
    }
}

bool Generator::valid() {
    startIfNew();
    return frame != nullptr;
}

Value Generator::shownSlowly(ValueHandle Generator::* part) {
    const Value found = valid() ? ((inner ? innermost() : *this).*part).get() : nullValue();
    return isNull(found) ? nullValue() : found;
}

bool Generator::advance() {
    if (runsAlone()) [[likely]] {
        checkStack();
        isAtFirstYield = false;
        frame->parent = hw_frame;
        isDriving = true;
        runBody();
        isDriving = false;
        if (!inner && !delegatesToValues()) [[likely]] {
            return frame != nullptr;
        }
        hasJustDelegated = false;
        if (!hasValueToShow()) {
            resume();
        }
    } else {
        next();
    }
    checkException();
    return valid();
}

void Generator::next() {
    startIfNew();
    resume();
}

void Generator::send(Value sentValue) {
    if (runsAlone()) [[likely]] {
        sent = share(sentValue);
        advance();
        return;
    }
    if (!valid()) {
        return;
    }
    Generator& leaf = innermost();
    if (!leaf.isRunning && !leaf.delegatesToValues()) {
        leaf.sent = share(sentValue);
    }
    resume();
}

void Generator::throwInto(Object* exception) {
    // If the start throws, that exception becomes this one's previous.
    guard([this] { startIfNew(); });
    setException(retain(exception));
    resume();
}

Value Generator::returnValue() {
    startIfNew();
    if (result.tag() == Tag::Undefined) {
        throwNew("Exception", "Cannot get return value of a generator that hasn't returned");
    }
    return result.get();
}

void Generator::abandon() {
    if (isRunning || isDriving) {
        return; // It is suspended inside a fiber, whose own end unwinds it.
    }
    dropDelegates();
    if (frame != nullptr && hasToUnwind(*frame, resumePoint)) {
        const ExceptionSetAside earlier;
        isAbandoned = true;
        frame->parent = hw_frame;
        beginAbandoning();
        runBody();
        endAbandoning();
    }
    close();
}

} // namespace howdah::runtime

namespace howdah::abi {

using runtime::Generator;

Object* hw_generator_new(Entry body, uint64_t slotCount, uint64_t waitingCount,
                         uint64_t namedCount) {
    Object* object = runtime::allocateObject(runtime::generatorClass());
    runtime::generatorOf(object).adoptCall(body, slotCount, waitingCount, namedCount);
    return object;
}

void hw_yield(Value key, Value value) {
    runtime::guard([=] { Generator::running().publish(key, value); });
}

void hw_yield_from(Value iterable) {
    runtime::guard([&] { Generator::running().delegateTo(runtime::adopt(iterable).get()); });
}

Value hw_yield_receive() {
    return runtime::guard([] { return Generator::running().takeSent(); });
}

} // namespace howdah::abi
