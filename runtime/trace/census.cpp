// Walks the live blocks. A pointer is followed only if it leads to one, as it may dangle.
#include "runtime/trace/census.h"

#include "runtime/abi/declaration_text.h"
#include "runtime/core/arrays/array.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/resource.h"
#include "runtime/core/values/string.h"

#include <algorithm>
#include <numeric>

namespace howdah::runtime {
namespace {

using State = abi::HeapBlock::State;

std::string previewText(std::string_view text) {
    constexpr size_t longest = 40;
    return abi::printQuoted(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
}

/// Calls `visit(child, label)`, where `label()` makes the name of the edge.
template <typename Visit>
void visitArrayEdges(const Array* array, Visit& visit) {
    for (const ArrayEntry entry : entriesOf(array)) {
        const Key key = entry.key;
        if (isCounted(entry.value)) {
            visit(entry.value.block, [key] {
                return key.isString() ? joined('[', previewText(view(key.string)), ']')
                                      : joined('[', key.integer, ']');
            });
        }
        if (key.isString()) {
            visit(&key.string->header, [] { return "(key)"; });
        }
    }
}

template <typename Visit>
void visitObjectEdges(Object* object, Visit& visit) {
    if ((object->header.info & objectIsCleared) != 0) {
        return;
    }
    const std::span<Value> slots = slotsOf(object);
    for (size_t slot = 0; slot < slots.size(); ++slot) {
        if (isCounted(slots[slot])) {
            visit(slots[slot].block, [&] { return joined("->", object->type->slots[slot]->name); });
        }
    }
    if (object->dynamicProperties != nullptr) {
        visit(&object->dynamicProperties->header, [] { return "(properties)"; });
    }
    if (const auto visitNative = object->type->native.visitChildren) {
        visitNative(object, [&](Header* child) { visit(child, [] { return "(held)"; }); });
    }
}

template <typename Visit>
void visitEdges(Header* block, Visit visit) {
    const Value value = valueOf(block);
    if (value.tag == Tag::Array) {
        visitArrayEdges(value.array, visit);
    } else if (value.tag == Tag::Object) {
        visitObjectEdges(value.object, visit);
    } else if (value.tag == Tag::Reference && isCounted(value.reference->value)) {
        visit(value.reference->value.block, [] { return "(value)"; });
    }
}

void describeContents(Value value, abi::HeapBlock& described) {
    if (value.tag == Tag::String) {
        described.type = "string";
        described.length = value.string->length;
        described.preview = previewText(view(value.string));
    } else if (value.tag == Tag::Array) {
        described.type = "array";
        described.length = arraySize(value.array);
        described.preview =
            value.block->count < 0 ? "array" : joined("array(", described.length, ')');
    } else if (value.tag == Tag::Object) {
        described.type = value.object->type->displayName();
        described.preview = joined(described.type, " #", objectId(value.object));
    } else if (value.tag == Tag::Resource) {
        described.type = "resource";
        described.preview = joined("resource #", resourceId(resourceOf(value)));
    } else {
        described.type = "reference";
        described.preview = "reference";
    }
}

} // namespace

uint64_t bytesOfBlock(BlockRecord* record) {
    const Value value = valueOf(record->block());
    return value.tag == Tag::Array ? arrayByteSize(value.array) : record->size;
}

abi::HeapBlock describeBlock(BlockRecord* record) {
    Header* block = record->block();
    abi::HeapBlock described = {.serial = record->serial,
                                .address = reinterpret_cast<uintptr_t>(block),
                                .kind = kindOf(block),
                                .bytes = bytesOfBlock(record),
                                .count = std::max<int64_t>(block->count, 0),
                                .allocatedAt = record->allocatedAt};
    describeContents(valueOf(block), described);
    return described;
}

Census::Census() {
    for (BlockRecord* record : liveRecords()) {
        entries.push_back({record});
    }
    byAddress.resize(entries.size());
    std::iota(byAddress.begin(), byAddress.end(), 0);
    std::ranges::sort(byAddress, {}, [this](uint32_t index) { return entries[index].record; });
}

std::optional<size_t> Census::find(const Header* block) const {
    const auto addressOf = [this](uint32_t index) -> const void* {
        return entries[index].record;
    };
    // A record lies before its block, and no other record lies between them.
    const auto after =
        std::ranges::upper_bound(byAddress, static_cast<const void*>(block), {}, addressOf);
    if (after == byAddress.begin() || entries[after[-1]].record->block() != block) {
        return std::nullopt;
    }
    return after[-1];
}

void Census::spread(size_t start, State state) {
    std::vector<size_t> pending;
    const auto reach = [&](size_t index) {
        if (!entries[index].state) {
            entries[index].state = state;
            pending.push_back(index);
        }
    };
    reach(start);
    while (!pending.empty()) {
        Header* block = entries[pending.back()].record->block();
        pending.pop_back();
        visitEdges(block, [&](const Header* child, auto&& /*label*/) {
            if (const auto index = find(child)) {
                reach(*index);
            }
        });
    }
}

void Census::judgeLeaks() {
    for (const Entry& entry : entries) {
        visitEdges(entry.record->block(), [this](const Header* child, auto&& /*label*/) {
            if (const auto index = find(child)) {
                ++entries[*index].references;
            }
        });
    }
    for (size_t index = 0; index < entries.size(); ++index) {
        const Entry& entry = entries[index];
        if (entry.record->block()->count > entry.references || entry.references == 0) {
            spread(index, State::Lost);
        }
    }
    for (Entry& entry : entries) {
        entry.state = entry.state.value_or(State::Cycle);
    }
}

abi::HeapBlock Census::describe(size_t index) const {
    const Entry& entry = entries[index];
    abi::HeapBlock described = describeBlock(entry.record);
    described.state = entry.state.value_or(State::Reachable);
    described.references = entry.references;
    visitEdges(entry.record->block(), [&](const Header* child, auto&& label) {
        if (const auto target = find(child)) {
            described.edges.push_back({serialAt(*target), label()});
        }
    });
    return described;
}

} // namespace howdah::runtime
