// The entry points that build array literals.
#include "runtime/abi/entry/arrays.h"
#include "runtime/core/arrays/iteration.h"
#include "runtime/core/arrays/lookup.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/process/errors.h"

namespace howdah::runtime {
namespace {

/// String keys are kept and int keys are numbered afresh.
void spreadElement(Array* target, Key key, Value element) {
    if (key.isString()) {
        arraySet(target, key, element);
    } else {
        arrayAppend(target, element);
    }
}

void spreadArray(Array* target, const Array* source) {
    if (isDense(target) && isDense(source)) {
        appendCopies(target, {source->values, source->listSize});
        return;
    }
    for (const auto [key, element] : entriesOf(source)) {
        spreadElement(target, key, copyElement(element));
    }
}

void spreadTraversable(Array* target, Value traversable) {
    forEachEntry(traversable, [target](Value key, Value value) {
        if (!isPlainKey(key)) {
            throwError("Keys must be of type int|string during array unpacking");
        }
        spreadElement(target, plainKey(key), retain(value));
        return true;
    });
}

} // namespace

extern "C" {

Array* hw_array_list(Value* values, uint64_t count) {
    return newListOf({values, count});
}

Array* hw_array_record(Value keys, Value* values, uint64_t count) {
    if (!isHashed(keys.array)) {
        return newListOf({values, count});
    }
    // The keys of a literal are immortal and need no count.
    Array* record = cloneBuckets(keys.array);
    Bucket* buckets = record->buckets;
    for (uint64_t position = 0; position < count; ++position) {
        buckets[position].value = values[position];
    }
    return record;
}

Array* hw_array_push(Value array, Value value) {
    return guard([&] {
        ArrayHandle target = adopt(array.array);
        arrayAppend(separateArray(target.slot()), value);
        return target.take();
    });
}

Array* hw_array_insert(Value array, Value key, Value value) {
    return guard([&] {
        ArrayHandle target = adopt(array.array);
        ValueHandle element = adopt(value);
        const Key converted = toKey(key);
        arraySet(separateArray(target.slot()), converted, element.take());
        return target.take();
    });
}

Array* hw_array_spread(Value array, Value iterable) {
    return guard([&] {
        ArrayHandle target = adopt(array.array);
        separateArray(target.slot());
        if (iterable.tag == Tag::Array) {
            spreadArray(target.get(), iterable.array);
        } else if (iterable.tag == Tag::Object && iterable.object->type->isTraversable) {
            spreadTraversable(target.get(), iterable);
        } else {
            throwNew(iterable.tag == Tag::Object ? "TypeError" : "Error",
                     "Only arrays and Traversables can be unpacked, ", describeValue(iterable),
                     " given");
        }
        return target.take();
    });
}
}

} // namespace howdah::runtime
