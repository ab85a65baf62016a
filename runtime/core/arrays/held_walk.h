// A quicker walk than `entriesOf`, for an array that cannot change meanwhile.
#pragma once

#include "runtime/core/arrays/array.h"
#include "runtime/core/values/handles.h"

namespace howdah::runtime {

/// Like `entriesOf`, but it reads the array's form and storage only once. The caller holds a count
/// on the array, as a builtin does on a by-value argument.
class HeldEntries {
public:
    struct End {};

    explicit HeldEntries(const Array* array)
        : slot(array->values), stride(isHashed(array) ? valuesPerBucket : 1),
          count(arrayEnd(array)) {
        skipGaps();
    }

    HeldEntries begin() const { return *this; }
    static End end() { return {}; }
    bool operator!=(End /*end*/) const { return position < count; }

    uint32_t currentPosition() const { return position; }

    void operator++() {
        step();
        skipGaps();
    }

    ArrayEntry operator*() const {
        const auto* bucket = reinterpret_cast<const Bucket*>(slot);
        return {stride == 1 ? Key::ofInt(position) : bucketKey(*bucket), *slot};
    }

private:
    static constexpr size_t valuesPerBucket = sizeof(Bucket) / sizeof(Value);

    void step() {
        ++position;
        slot += stride;
    }

    void skipGaps() {
        while (position < count && slot->tag == Tag::Undefined) {
            step();
        }
    }

    Value* slot;
    size_t stride;
    uint32_t count;
    uint32_t position = 0;
};

} // namespace howdah::runtime
