// The small pieces of work that the fast paths of optimized code leave to the runtime.
#include "runtime/abi/entry/shortcuts.h"

#include "runtime/abi/entry/library.h"
#include "runtime/core/arrays/array.h"
#include "runtime/core/arrays/lookup.h"
#include "runtime/core/arrays/storage.h"
#include "runtime/core/calls/closure.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/process/scope.h"
#include "runtime/core/values/string.h"

namespace howdah::runtime {

static_assert(uninitializedSlot.integer == abi::uninitializedPayload);
static_assert(nativeStateSize<ClosureState> == sizeof(abi::ClosureLayout));
static_assert(offsetof(ClosureState, self) == offsetof(abi::ClosureLayout, self));

extern "C" {

Array* hw_split_array(Array* array) {
    return splitArray(array);
}

Array* hw_prepare_append(Array* array) {
    array = array->header.count == 1 ? array : splitArray(array);
    if (isDense(array)) {
        reserveList(array, size_t{array->listSize} + 1);
    }
    return array;
}

Value* hw_find_global(const String* name) {
    return globalScope().find(view(name));
}

bool hw_is_plain_callable(Value value) {
    return isPlainCallable(value);
}

bool hw_same_bytes(const String* left, const String* right) {
    return sameKeyBytes(left, right);
}

void hw_file_site(const abi::SiteCache* site, abi::SiteCache* table, uint64_t size) {
    const bool isKeyedByClass =
        site->key != nullptr && reinterpret_cast<uintptr_t>(site->key) % 2 == 0;
    if (isKeyedByClass) {
        table[static_cast<const Class*>(site->key)->number & (size - 1)] = *site;
    }
}

bool hw_learn_instance(Class* type, String* name, uintptr_t* entry) {
    const Class* ancestor = findClass(view(name), Autoload::No);
    if (ancestor == nullptr) {
        return false; // Not noted, since the name may yet become an alias.
    }
    const bool isInstance = isSubclassOf(type, ancestor);
    *entry = reinterpret_cast<uintptr_t>(type) + (isInstance ? 0 : 1);
    return isInstance;
}
}

} // namespace howdah::runtime
