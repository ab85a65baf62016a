// Counting for loops over many values that have tested once that the heap is not watched.
#pragma once

#include "runtime/abi/entry/shortcuts.h"
#include "runtime/core/values/string_cells.h"

namespace howdah::runtime {

[[gnu::always_inline]] inline void releaseUnwatched(String* string) noexcept {
    if (--string->header.count == 0) {
        freeStringCell(string);
    }
}

[[gnu::always_inline]] inline void releaseUnwatched(Value value) noexcept {
    if (value.tag == Tag::String) {
        releaseUnwatched(value.string);
    } else if (isCounted(value) &&
               (--value.block->count == 0 || (value.block->info & Header::rootCandidate) != 0)) {
        abi::hw_finish_release(value.block);
    }
}

} // namespace howdah::runtime
