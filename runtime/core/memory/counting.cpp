// What happens when a count falls: freeing a block, or noting it as a possible root.
#include "runtime/abi/entry/process.h"
#include "runtime/abi/entry/shortcuts.h"
#include "runtime/abi/sanitizer.h"
#include "runtime/core/arrays/array.h"
#include "runtime/core/memory/roots.h"
#include "runtime/core/memory/stack.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/values/handles.h"
#include "runtime/core/values/reference.h"
#include "runtime/core/values/resource.h"
#include "runtime/core/values/string_cells.h"
#include "runtime/trace/ledger.h"

namespace howdah::runtime {
namespace {

/// What a destructor can count on, however deep in a structure its object lies.
constexpr size_t destructorStackRoom = size_t{128} << 10;

// Each step below ends in a jump to the next, so that the usual ones save no registers.

void destroyArrayOrObject(Header* block) {
    if (kindOf(block) == Tag::Array) {
        destroyArray(reinterpret_cast<Array*>(block));
    } else {
        destroyObject(reinterpret_cast<Object*>(block));
    }
}

[[gnu::noinline]] void destroyRoot(Header* block) {
    forgetRoot(block);
    destroyArrayOrObject(block);
}

void destroyContainer(void* container) noexcept {
    auto* block = static_cast<Header*>(container);
    if (block->info >> block_flag::rootShift != 0) {
        destroyRoot(block);
    } else {
        destroyArrayOrObject(block);
    }
}

[[gnu::noinline]] void destroyOnSpareStack(Header* block) {
    if (!runOnNewStack(spareStackSize, destroyContainer, block)) {
        abi::hw_stack_overflow();
    }
}

bool stackIsLow() {
    const char marker = 0;
    const auto here =
        reinterpret_cast<uintptr_t>(abi::isSanitized ? __builtin_frame_address(0) : &marker);
    return here < reinterpret_cast<uintptr_t>(hw_stack_limit) + destructorStackRoom;
}

[[gnu::always_inline]] inline void destroyBlock(Header* block) {
    const Tag kind = kindOf(block);
    if (kind == Tag::String && !heapIsWatched) {
        freeStringCell(reinterpret_cast<String*>(block));
    } else if (kind == Tag::String) {
        destroyString(reinterpret_cast<String*>(block));
    } else if (kind == Tag::Reference) {
        destroyReference(reinterpret_cast<Reference*>(block));
    } else if (kind == Tag::Resource) {
        destroyResource(reinterpret_cast<Resource*>(block));
    } else if (stackIsLow()) [[unlikely]] {
        destroyOnSpareStack(block);
    } else {
        destroyContainer(block);
    }
}

/// As in PHP, a cell is never a root itself: the array or object in it stands for it.
void suspect(Header* block) {
    if (kindOf(block) != Tag::Reference) {
        addRoot(block);
        return;
    }
    const Value inner = reinterpret_cast<Reference*>(block)->value;
    if (isCounted(inner) && (inner.block->info & Header::rootCandidate) != 0) {
        addRoot(inner.block);
    }
}

[[gnu::noinline]] void releaseWatched(Header* block) {
    watchRelease(block);
    --block->count;
    abi::hw_finish_release(block);
}

} // namespace

void releaseSlowly(Header* block) noexcept {
    if (heapIsWatched) [[unlikely]] {
        return releaseWatched(block);
    }
    --block->count;
    abi::hw_finish_release(block);
}

extern "C" {

void hw_destroy(Header* block) {
    destroyBlock(block);
}

void hw_suspect(Header* block) {
    suspect(block);
}

void hw_finish_release(Header* block) {
    if (block->count == 0) {
        destroyBlock(block);
    } else if ((block->info & Header::rootCandidate) != 0) {
        suspect(block);
    }
}

void hw_retain(Value value) {
    retain(value);
}

void hw_release(Value value) {
    release(value);
}

void hw_release_place(Place place) {
    release(place);
}
}

} // namespace howdah::runtime
