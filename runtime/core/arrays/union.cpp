// Adds to an array the entries of another that it lacks.
#include "runtime/core/arrays/union.h"

#include "runtime/abi/entry/library.h"
#include "runtime/core/arrays/held_walk.h"
#include "runtime/core/arrays/storage.h"

namespace howdah::runtime {
namespace {

/// Whether releasing `more` after the union may run a destructor, which must see the old array.
bool leavesContainerBehind(const Array* array, const Array* more) {
    if (more->header.count != 1) {
        return false;
    }
    for (const auto [key, value] : HeldEntries(more)) {
        if (value.tag > Tag::String && arrayFind(array, key) != nullptr) {
            return true;
        }
    }
    return false;
}

} // namespace

Array* uniteArrays(Array* array, const Array* more) {
    for (const auto [key, value] : HeldEntries(more)) {
        if (arrayFind(array, key) != nullptr) {
            continue;
        }
        if (isHashed(separateArray(array))) {
            reserveHash(array, arraySize(more));
        }
        arrayAddNew(array, key, copyElement(value));
    }
    return array;
}

extern "C" Array* hw_extend_array(Array* array, Array* more, int64_t dyingCount) {
    // A loop by reference, or an internal pointer past the end, would go on differently in a copy.
    const bool isLikeCopy =
        array->iterators == 0 && (array->cursor == 0 || array->cursor < arrayEnd(array));
    if (array->header.count != dyingCount || !isLikeCopy || leavesContainerBehind(array, more)) {
        return uniteArrays(retain(array), more);
    }
    array->header.count = 1;
    array = uniteArrays(array, more);
    array->header.count = dyingCount + 1;
    return array;
}

} // namespace howdah::runtime
