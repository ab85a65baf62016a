// A destructor may suspend the fiber that it runs in, and the collection must still finish. So
// inside a fiber the destructors get one of their own, as in PHP, and a new one after each
// suspension.
#include "runtime/core/memory/garbage_destructors.h"

#include "runtime/core/calls/function.h"
#include "runtime/core/coroutines/own_fiber.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/memory/roots.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/process/errors.h"

#include <vector>

namespace howdah::runtime {
namespace {

struct DestructorQueue {
    std::vector<std::pair<Object*, uint32_t>> objects; ///< With their ids.
    size_t next = 0;
    bool isRunAgain = false;
};

DestructorQueue* destructorQueue = nullptr;
/// Changes when the collector goes on without a fiber that has suspended.
uint64_t destructorTurn = 0;

/// An earlier destructor may have freed the object by breaking its cycle.
bool stillAwaitsDestructor(const Object* object, uint32_t id) {
    return objectWithId(id) == object && hasPendingDestructor(object) &&
           object->header.info >> block_flag::rootShift != 0;
}

void drainDestructorQueue() {
    const uint64_t turn = destructorTurn;
    while (turn == destructorTurn && destructorQueue->next < destructorQueue->objects.size()) {
        const auto [object, id] = destructorQueue->objects[destructorQueue->next++];
        if (!stillAwaitsDestructor(object, id)) {
            continue;
        }
        runDestructor(retain(object));
        if (turn == destructorTurn && destructorQueue->isRunAgain && object->header.count == 1) {
            object->header.count = 0;
        } else {
            release(object);
        }
    }
}

abi::Function* destructorFiberFunction() {
    const abi::Entry entry = [](abi::Frame* /*frame*/) {
        drainDestructorQueue();
        return nullValue();
    };
    static abi::BuiltinFunction record = {"gc_destructor_fiber", "(): void", entry, nullptr};
    return functionOf(record);
}

} // namespace

void destructGarbage(std::span<Object* const> objects, bool isRunAgain) {
    DestructorQueue queue = {.isRunAgain = isRunAgain};
    for (Object* object : objects) {
        queue.objects.emplace_back(object, objectId(object));
        insertRoot(&object->header);
    }
    destructorQueue = &queue;
    while (queue.next < queue.objects.size()) {
        const size_t before = queue.next;
        if (fiberIsRunning()) {
            const ExceptionSetAside setAside;
            runInNewFiber({destructorFiberFunction(), 0});
            ++destructorTurn;
        }
        if (queue.next == before) {
            drainDestructorQueue();
        }
    }
    destructorQueue = nullptr;
}

} // namespace howdah::runtime
