// An insertion-ordered table from immortal names to metadata. Like the metadata, it is never freed,
// so a global one needs no constructor or destructor.
#pragma once

#include "runtime/abi/layout.h"

#include <cstdint>
#include <span>
#include <string_view>

namespace howdah::runtime {

class UntypedNameTable {
public:
    void* find(std::string_view name, uint32_t hash) const;
    /// Adds the name, or replaces its item and keeps its position.
    void set(abi::String* name, void* item);

    uint32_t size() const { return count; }
    void* item(uint32_t position) const { return entries[position].item; }
    abi::String* name(uint32_t position) const { return entries[position].name; }

private:
    struct Entry {
        abi::String* name;
        void* item;
    };

    uint32_t* probe(std::string_view name, uint32_t hash) const;
    void grow();

    Entry* entries = nullptr;
    uint32_t* index = nullptr; ///< A position plus one, or 0. It has twice `capacity` cells.
    uint32_t count = 0;
    uint32_t capacity = 0;
};

/// Names match exactly. Tables of classes, functions and methods hold them in lower case.
template <typename Item>
class NameTable {
public:
    struct Iterator {
        const UntypedNameTable* table;
        uint32_t position;

        Item* operator*() const { return static_cast<Item*>(table->item(position)); }
        void operator++() { ++position; }
        bool operator!=(const Iterator& other) const { return position != other.position; }
    };

    Item* find(std::string_view name) const {
        return static_cast<Item*>(table.find(name, abi::hashBytes(name)));
    }
    Item* find(const abi::String* name) const {
        const std::string_view text{reinterpret_cast<const char*>(name + 1), name->length};
        const uint32_t hash = name->header.extra;
        return static_cast<Item*>(table.find(text, hash != 0 ? hash : abi::hashBytes(text)));
    }
    void set(abi::String* name, Item* item) { table.set(name, item); }

    uint32_t size() const { return table.size(); }
    Item* at(uint32_t position) const { return static_cast<Item*>(table.item(position)); }
    abi::String* nameAt(uint32_t position) const { return table.name(position); }
    Iterator begin() const { return {&table, 0}; }
    Iterator end() const { return {&table, table.size()}; }

private:
    UntypedNameTable table;
};

} // namespace howdah::runtime
