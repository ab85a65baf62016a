// The functions that read and move an array's internal pointer.
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/properties.h"
#include "runtime/library/arrays/support.h"
#include "runtime/library/builtin.h"

#include <algorithm>

namespace howdah::runtime {
namespace {

enum class CursorMove : uint8_t { Stay, ToFirst, ToLast, Forward, Backward };

uint32_t movedCursor(const Array* array, uint32_t cursor, CursorMove move) {
    const uint32_t end = arrayEnd(array);
    const auto before = [&](uint32_t position) {
        const int64_t previous = arrayPrevious(array, position);
        return previous != noPosition ? static_cast<uint32_t>(previous) : end;
    };
    if (move == CursorMove::ToFirst || move == CursorMove::ToLast) {
        return move == CursorMove::ToFirst
                   ? arraySeek(array,
                               static_cast<uint32_t>(std::max<int64_t>(firstPosition(array), 0)))
                   : before(end);
    }
    cursor = arraySeek(array, cursor);
    if (cursor >= end || move == CursorMove::Stay) {
        return cursor;
    }
    return move == CursorMove::Forward ? arraySeek(array, cursor + 1) : before(cursor);
}

Value entryAtCursor(const Array* array, uint32_t cursor, bool wantsKey) {
    if (cursor >= arrayEnd(array)) {
        return wantsKey ? nullValue() : boolValue(false);
    }
    return readOwned(wantsKey ? arrayKeyAt(array, cursor).value() : arrayValueAt(array, cursor));
}

/// An object's pointer counts all of its properties, and is kept in its table of dynamic ones.
Value useObjectCursor(Object* subject, CursorMove move, bool wantsKey) {
    const ObjectHandle object = share(subject);
    const String* function = infoOf(hw_frame->function).name;
    deprecate(function, "(): Calling ", function, "() on an object is deprecated");
    uint32_t& stored = writableDynamicProperties(subject)->cursor;
    const uint32_t cursor = stored;
    const ArrayHandle properties = adopt(rawPropertiesOf(subject));
    stored = movedCursor(properties.get(), cursor, move);
    return entryAtCursor(properties.get(), stored, wantsKey);
}

Value useCursor(Value argument, CursorMove move, bool wantsKey = false) {
    const Value subject = dereference(argument);
    if (subject.tag == Tag::Object) {
        return useObjectCursor(subject.object, move, wantsKey);
    }
    const uint32_t cursor = movedCursor(subject.array, subject.array->cursor, move);
    if (move == CursorMove::Stay || cursor == subject.array->cursor) {
        return entryAtCursor(subject.array, cursor, wantsKey);
    }
    Array* array = writableArray(argument);
    array->cursor = cursor;
    return entryAtCursor(array, cursor, wantsKey);
}

} // namespace

HOWDAH_FUNCTION(current, "(array|object $array): mixed") {
    return useCursor(arguments[0], CursorMove::Stay);
}

HOWDAH_ALIAS(pos, current)

HOWDAH_FUNCTION(key, "(array|object $array): string|int|null") {
    return useCursor(arguments[0], CursorMove::Stay, true);
}

HOWDAH_FUNCTION(reset, "(array|object &$array): mixed") {
    return useCursor(arguments[0], CursorMove::ToFirst);
}

HOWDAH_FUNCTION(end, "(array|object &$array): mixed") {
    return useCursor(arguments[0], CursorMove::ToLast);
}

HOWDAH_FUNCTION(next, "(array|object &$array): mixed") {
    return useCursor(arguments[0], CursorMove::Forward);
}

HOWDAH_FUNCTION(prev, "(array|object &$array): mixed") {
    return useCursor(arguments[0], CursorMove::Backward);
}

} // namespace howdah::runtime
