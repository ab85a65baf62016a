// The table that gives objects their ids.
#pragma once

#include "runtime/abi/layout.h"
#include "runtime/core/process/errors.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace howdah::runtime {

/// Objects by id. As in PHP, the id that was freed last is used first.
class ObjectStore {
public:
    [[gnu::always_inline]] uint32_t add(abi::Object* object) {
        if (!hasRoom()) [[unlikely]] {
            grow();
        }
        return addWithinRoom(object);
    }

    [[gnu::always_inline]] uint32_t addWithinRoom(abi::Object* object) {
        uint32_t id = firstFree;
        if (id != 0 && reusesIds) {
            firstFree = static_cast<uint32_t>(cells[id] >> 1);
        } else {
            id = limit++;
        }
        cells[id] = reinterpret_cast<uintptr_t>(object);
        return id;
    }

    bool hasRoom() const { return limit < capacity; }

    void remove(uint32_t id) { cells[id] = uintptr_t{std::exchange(firstFree, id)} << 1 | 1; }

    abi::Object* find(uint32_t id) const {
        const bool isInUse = id != 0 && id < limit && (cells[id] & 1) == 0;
        return isInUse ? reinterpret_cast<abi::Object*>(cells[id]) : nullptr;
    }

    uint32_t idLimit() const { return limit; }
    void stopReusingIds() { reusesIds = false; }

private:
    [[gnu::noinline]] void grow() {
        capacity = std::max(capacity * 2, 1024U);
        // The table is not the program's data, so it stays out of the heap's byte counts.
        cells = static_cast<uintptr_t*>(std::realloc(cells, capacity * sizeof(uintptr_t)));
        if (cells == nullptr) {
            limit = 0;
            fatal("Out of memory for the table of objects");
        }
    }

    uintptr_t* cells = nullptr; ///< An object, or the next free id shifted left with a low bit set.
    uint32_t limit = 1;
    uint32_t capacity = 0;
    uint32_t firstFree = 0;
    bool reusesIds = true;
};

} // namespace howdah::runtime
