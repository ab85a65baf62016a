// Allocates, numbers and destroys objects.
#include "runtime/core/objects/object.h"

#include "runtime/abi/entry/objects.h"
#include "runtime/abi/entry/shortcuts.h"
#include "runtime/abi/frame_line.h"
#include "runtime/core/calls/call.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/calls/methods.h"
#include "runtime/core/memory/collector.h"
#include "runtime/core/memory/free_cells.h"
#include "runtime/core/objects/linking.h"
#include "runtime/core/objects/object_store.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/string.h"
#include "runtime/trace/recorder.h"

#include <algorithm>
#include <utility>

namespace howdah::runtime {
namespace {

ObjectStore objectStore;

bool needsDestructor(const Class* type) {
    return type->magic.destruct != nullptr || type->native.finalize != nullptr;
}

size_t sizeWithSlots(const Class* type) {
    return sizeof(Object) + type->slotCount * sizeof(Value);
}

[[gnu::always_inline]] inline void copyDefaults(Object* object, const Class* type) {
    const Value* defaults = type->defaults;
    const size_t slotCount = type->slotCount;
    auto* slots = reinterpret_cast<Value*>(object + 1);
#pragma clang loop unroll(disable)
    for (size_t index = 0; index < slotCount; ++index) {
        slots[index] = defaults[index];
    }
}

/// The slots hold the defaults, but no counts on them yet.
[[gnu::always_inline]] inline Object* allocateWithDefaults(Class* type, size_t prefix,
                                                           bool runsDestructor) {
    auto* object = allocateBlock<Object>(sizeWithSlots(type), prefix);
    object->header.info |= runsDestructor ? 0 : block_flag::destructed;
    object->type = type;
    object->dynamicProperties = nullptr;
    copyDefaults(object, type);
    return object;
}

[[gnu::always_inline]] inline Object* allocateUnnumbered(Class* type) {
    Object* object = allocateWithDefaults(type, type->native.stateSize, needsDestructor(type));
    for (const Value slot : slotsOf(object)) {
        retain(slot);
    }
    if (type->native.initialize != nullptr) {
        type->native.initialize(object);
    }
    return object;
}

bool needsOnlyItsDefaults(const Class* type) {
    const NativeHooks& hooks = type->native;
    const auto needsCount = [](Value value) {
        return isCounted(value) && !isImmortal(value.block);
    };
    return hooks.stateSize == 0 && hooks.initialize == nullptr && hooks.created == nullptr &&
           hooks.instantiationError == nullptr && !needsDestructor(type) &&
           std::ranges::none_of(std::span(type->defaults, type->slotCount), needsCount);
}

void requireConcrete(const Class* type) {
    const bool isOrdinary = type->declaration->kind == abi::ClassDeclaration::Kind::Class;
    if (!isOrdinary || type->has(abi::modifier::isAbstract)) {
        throwError("Cannot instantiate ", isOrdinary ? "abstract " : "", kindName(type), ' ',
                   type->displayName());
    }
}

Object* newObjectForCode(Class* type) {
    if (type->native.instantiationError != nullptr) {
        throwError(type->native.instantiationError);
    }
    return newObject(type);
}

[[gnu::noinline]] Object* newObjectSlowly(Class* type) {
    Object* object = guard([type] { return newObjectForCode(type); });
    if (object != nullptr && type->magic.construct != nullptr) {
        object->header.info |= block_flag::destructed;
    }
    return object;
}

void callDestructor(Object* object) {
    abi::Function* destructor = object->type->magic.destruct;
    const Class* scope = callingScope();
    if (mayCall(destructor, scope)) {
        release(call({destructor, selfOf(object)}));
        return;
    }
    const std::string refusal =
        joined("Call to ", visibilityName(infoOf(destructor).modifiers), ' ',
               object->type->displayName(), "::__destruct() from ", describeScope(scope));
    if (hw_frame != nullptr) {
        throwError(refusal);
    }
    warn(refusal, " during shutdown ignored");
}

/// The release comes back to `destroyObject`, unless the destructor has stored the object
/// somewhere.
[[gnu::noinline]] void destructAndRelease(Object* object) {
    retain(object);
    runDestructor(object);
    release(object);
}

[[gnu::always_inline]] inline void releaseProperties(Object* object) {
    if (object->dynamicProperties != nullptr) {
        release(std::exchange(object->dynamicProperties, nullptr));
    }
    const std::span<Value> slots = slotsOf(object);
    for (size_t index = 0; index < slots.size(); ++index) {
        if (!isCounted(slots[index])) {
            continue;
        }
        const Value held = std::exchange(slots[index], undefinedValue());
        if (held.tag == Tag::Reference) [[unlikely]] {
            removeTypeSource(held.reference, object->type->slots[index]);
        }
        release(held.block);
    }
}

[[gnu::always_inline]] inline void clearOnce(Object* object) {
    if ((object->header.info & objectIsCleared) != 0) {
        return;
    }
    object->header.info |= objectIsCleared;
    // Weak references go first, so that no destructor below can reach the dying object.
    if ((object->header.info & block_flag::weaklyReferenced) != 0) [[unlikely]] {
        forgetWeakReferences(object);
    }
    if (object->type->native.destroy != nullptr) {
        object->type->native.destroy(object);
    }
    releaseProperties(object);
}

[[gnu::always_inline]] inline void giveBack(Object* object) {
    if (objectId(object) != 0) {
        objectStore.remove(objectId(object));
    }
    freeBlock(&object->header, sizeWithSlots(object->type), object->type->native.stateSize);
}

[[gnu::noinline]] void destroyAnyObject(Object* object) {
    if (hasPendingDestructor(object)) [[unlikely]] {
        destructAndRelease(object);
        return;
    }
    clearOnce(object);
    giveBack(object);
}

/// Nothing is to be done for the object but to release its slots and give back its id and memory.
bool isPlainGarbage(const Object* object) {
    constexpr uint32_t marks =
        block_flag::destructed | block_flag::weaklyReferenced | objectIsCleared;
    const Class* type = object->type;
    return (object->header.info & marks) == block_flag::destructed && type->isPlain &&
           type->native.destroy == nullptr && object->dynamicProperties == nullptr &&
           objectId(object) != 0 && !heapIsWatched;
}

/// For an object with no destructor, while the store has room.
[[gnu::always_inline]] inline Object* startPlainObject(void* memory, Class* type) {
    constexpr uint32_t info =
        static_cast<uint32_t>(Tag::Object) | Header::rootCandidate | block_flag::destructed;
    auto* object = static_cast<Object*>(memory);
    *object = {{1, info, objectStore.addWithinRoom(object)}, type, nullptr};
    return object;
}

[[gnu::noinline]] Object* allocateAnyObject(Class* type) {
    Object* object = allocateUnnumbered(type);
    object->header.extra = objectStore.add(object);
    return object;
}

} // namespace

Object* allocateObject(Class* type) {
    // A closure needs nothing but its cell and its id.
    const size_t prefix = type->native.stateSize;
    if (type->slotCount != 0 || type->native.initialize != nullptr || needsDestructor(type) ||
        !hasFreeCell(prefix + sizeof(Object)) || !objectStore.hasRoom()) {
        return allocateAnyObject(type);
    }
    return startPlainObject(static_cast<char*>(takeFreeCell(prefix + sizeof(Object))) + prefix,
                            type);
}

Object* newHiddenObject(Class* type) {
    return allocateUnnumbered(type);
}

Class* newHiddenClass(std::string_view name, const NativeHooks& hooks) {
    auto* type = new Class{.name = internString(name), .native = hooks};
    type->declaration = new abi::ClassDeclaration{.name = std::string(name)};
    type->isBuiltin = type->isLinked = type->isInitialized = true;
    return type;
}

Object* newObject(Class* type) {
    if (type->isPlain) {
        return allocateObject(type);
    }
    requireConcrete(type);
    initializeClass(type);
    const NativeHooks& hooks = type->native;
    type->isPlain = needsOnlyItsDefaults(type);
    auto object = adopt(allocateObject(type));
    if (hooks.created != nullptr) {
        hooks.created(object.get());
    }
    return object.take();
}

Object* constructObject(Class* type, std::span<const Value> arguments) {
    auto object = adopt(newObjectForCode(type));
    object->header.info |= block_flag::destructed;
    release(call({requireConstructor(type, callingScope()), selfOf(object.get())}, arguments));
    abi::hw_object_constructed(object.value());
    return object.take();
}

Object* newStdClass(Array* properties) {
    static Class* const type = builtinClass("stdClass");
    Object* object = allocateObject(type);
    object->dynamicProperties = properties;
    return object;
}

void runDestructor(Object* object) {
    if (!hasPendingDestructor(object)) {
        return;
    }
    object->header.info |= block_flag::destructed;
    if (object->type->magic.destruct != nullptr || object->type->native.finalize != nullptr) {
        traceBlock(abi::TraceKind::Destruct, &object->header);
    }
    const ExceptionSetAside setAside;
    const Deferred restoreFrame([frame = hw_frame] { hw_frame = frame; });
    if (hw_frame != nullptr && (hw_frame->line & abi::frameIsLeft) != 0 &&
        !isBuiltin(hw_frame->function)) {
        hw_frame = hw_frame->parent;
    }
    guard([object] {
        if (object->type->magic.destruct != nullptr) {
            callDestructor(object);
        }
        if (object->type->native.finalize != nullptr) {
            object->type->native.finalize(object);
        }
    });
}

void clearObject(Object* object) {
    clearOnce(object);
}

void freeObject(Object* object) {
    giveBack(object);
}

void destroyObject(Object* object) {
    if (!isPlainGarbage(object)) [[unlikely]] {
        destroyAnyObject(object);
        return;
    }
    prefetchCellsBelow(object);
    object->header.info |= objectIsCleared;
    const std::span<Value> slots = slotsOf(object);
    for (const Value& slot : slots) {
        if (slot.tag == Tag::Reference) [[unlikely]] {
            removeTypeSource(slot.reference, object->type->slots[&slot - slots.data()]);
        }
        release(slot);
    }
    objectStore.remove(objectId(object));
    deallocate(object, sizeof(Object) + slots.size_bytes());
}

size_t objectByteSize(const Object* object) {
    return object->type->native.stateSize + sizeWithSlots(object->type);
}

uint32_t objectIdLimit() {
    return objectStore.idLimit();
}

Object* objectWithId(uint32_t id) {
    return objectStore.find(id);
}

void runAllDestructors() {
    objectStore.stopReusingIds();
    for (uint32_t id = 1; id < objectIdLimit() && hw_exception == nullptr; ++id) {
        Object* object = objectWithId(id);
        if (object != nullptr && hasPendingDestructor(object)) {
            runDestructor(share(object).get());
        }
    }
}

void cancelAllDestructors() {
    for (uint32_t id = 1; id < objectIdLimit(); ++id) {
        if (Object* object = objectWithId(id)) {
            object->header.info |= block_flag::destructed;
        }
    }
}

extern "C" Object* hw_object_new(Class* type) {
    if (!type->isPlain) [[unlikely]] {
        return newObjectSlowly(type);
    }
    Object* object = allocateWithDefaults(type, 0, false);
    object->header.extra = objectStore.add(object);
    return object;
}

extern "C" Object* hw_try_object_new(Class* type) {
    const size_t size = sizeWithSlots(type);
    if (!type->isPlain || !hasFreeCell(size) || !objectStore.hasRoom()) [[unlikely]] {
        return nullptr;
    }
    Object* object = startPlainObject(takeContainerCell(size), type);
    copyDefaults(object, type);
    return object;
}

extern "C" void hw_object_constructed(Value object) {
    if (needsDestructor(object.object->type)) {
        object.object->header.info &= ~block_flag::destructed;
    }
}

} // namespace howdah::runtime
