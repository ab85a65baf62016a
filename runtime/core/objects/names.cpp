// Folds names to lower case, and stores them in tables.
#include "runtime/core/objects/names.h"

#include "runtime/core/objects/name_table.h"
#include "runtime/core/values/string.h"

namespace howdah::runtime {

FoldedName::FoldedName(std::string_view name) {
    char* bytes = shortText.data();
    if (name.size() > shortText.size()) {
        longText.resize(name.size());
        bytes = longText.data();
    }
    std::ranges::transform(name, bytes, foldCase);
    folded = {bytes, name.size()};
}

String* FoldedName::interned() const {
    return internString(folded);
}

/// The cell of the index that holds the name, or the empty one where it belongs.
uint32_t* UntypedNameTable::probe(std::string_view name, uint32_t hash) const {
    const uint32_t mask = capacity * 2 - 1;
    for (uint32_t at = hash & mask;; at = (at + 1) & mask) {
        if (index[at] == 0) {
            return &index[at];
        }
        const String* candidate = entries[index[at] - 1].name;
        if (candidate->header.extra == hash && candidate->length == name.size() &&
            (bytesOf(candidate) == name.data() || view(candidate) == name)) {
            return &index[at];
        }
    }
}

void* UntypedNameTable::find(std::string_view name, uint32_t hash) const {
    const uint32_t cell = count == 0 ? 0 : *probe(name, hash);
    return cell == 0 ? nullptr : entries[cell - 1].item;
}

void UntypedNameTable::set(String* name, void* item) {
    if (count == capacity) {
        grow();
    }
    uint32_t* cell = probe(view(name), hashOf(name));
    if (*cell == 0) {
        *cell = ++count;
    }
    entries[*cell - 1] = {name, item};
}

void UntypedNameTable::grow() {
    capacity = std::max(capacity * 2, 4U);
    auto* grown = new Entry[capacity];
    std::copy_n(entries, count, grown);
    delete[] entries;
    delete[] index;
    entries = grown;
    index = new uint32_t[size_t{capacity} * 2]();
    for (uint32_t position = 0; position < count; ++position) {
        String* name = entries[position].name;
        *probe(view(name), hashOf(name)) = position + 1;
    }
}

} // namespace howdah::runtime
