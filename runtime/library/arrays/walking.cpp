// `array_walk` and `array_walk_recursive`, whose callback may change what is being walked.
#include "runtime/core/arrays/tracked_position.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/values/reference.h"
#include "runtime/library/arrays/support.h"
#include "runtime/library/builtin.h"

#include <array>
#include <optional>

namespace howdah::runtime {
namespace {

/// Steps through the array or object that a cell holds at each moment.
class WalkCursor {
public:
    struct Entry {
        ValueHandle key;
        ValueHandle cell;
    };

    explicit WalkCursor(Reference* subject) : subject(subject) {
        if (subject->value.tag == Tag::Array) {
            tracked.in(separateArray(subject->value.array)) = 0;
        }
    }

    std::optional<Entry> next() {
        Value& container = subject->value;
        if (container.tag == Tag::Array) {
            return nextElement(separateArray(container.array));
        }
        if (container.tag != Tag::Object) {
            throwTypeError("Iterated value is no longer an array or object");
        }
        Object* object = container.object;
        if (objectId(object) != walkedObject) {
            walkedObject = objectId(object);
            nextSlot = 0;
        }
        while (nextSlot < object->type->slotCount) {
            if (Value& slot = slotsOf(object)[nextSlot++]; slot.tag != Tag::Undefined) {
                Property& property = *object->type->slots[nextSlot - 1];
                return Entry{share(property.mangledName),
                             share(referenceToDeclared(slot, property))};
            }
        }
        return nextElement(writableDynamicProperties(object));
    }

private:
    std::optional<Entry> nextElement(Array* array) {
        uint32_t& following = tracked.in(array);
        const uint32_t position = arraySeek(array, following);
        if (position >= arrayEnd(array)) {
            return std::nullopt;
        }
        // As in PHP, the position rests on the next element while the callback runs.
        following = arraySeek(array, position + 1);
        return Entry{share(arrayKeyAt(array, position).value()),
                     share(makeReference(arrayValueAt(array, position)))};
    }

    Reference* subject;
    TrackedPosition tracked;
    uint32_t walkedObject = 0;
    uint32_t nextSlot = 0;
};

/// `extra` is the callback's third argument, or Undefined.
void walkEntries(Reference* subject, const Callable& callback, Value extra, bool recursive) {
    checkStack();
    WalkCursor cursor(subject);
    while (const auto entry = cursor.next()) {
        Reference* cell = entry->cell->reference;
        if (!recursive || cell->value.tag != Tag::Array) {
            const std::array values{entry->cell.get(), entry->key.get(), extra};
            release(callback(std::span(values).first(extra.tag == Tag::Undefined ? 2 : 3)));
            continue;
        }
        // The cell is marked and not its array, which the callback may replace.
        const RecursionGuard visit(&cell->header);
        if (visit.isRecursive()) {
            throwError("Recursion detected");
        }
        walkEntries(cell, callback, extra, true);
    }
}

} // namespace

HOWDAH_FUNCTION(array_walk,
                "(array|object &$array, callable $callback, mixed $arg = UNKNOWN): true") {
    walkEntries(arguments.reference(0), Callable(arguments[1]), arguments[2], false);
    return boolValue(true);
}

HOWDAH_FUNCTION(array_walk_recursive,
                "(array|object &$array, callable $callback, mixed $arg = UNKNOWN): true") {
    walkEntries(arguments.reference(0), Callable(arguments[1]), arguments[2], true);
    return boolValue(true);
}

} // namespace howdah::runtime
