// Keeps variables by name, and defines the entry points that reach them.
#include "runtime/core/process/scope.h"

#include "runtime/abi/entry/arrays.h"
#include "runtime/abi/entry/variables.h"
#include "runtime/abi/modes.h"
#include "runtime/core/arrays/array.h"
#include "runtime/core/arrays/elements.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/process/superglobals.h"
#include "runtime/core/values/string.h"

#include <algorithm>
#include <array>
#include <memory>

namespace howdah::abi {

NamedSlot* Scope::findEntry(std::string_view name) {
    constexpr size_t mostSearchedInTurn = 16;
    if (slots.size() <= mostSearchedInTurn) {
        const auto found = std::ranges::find(
            slots, name, [](const NamedSlot& variable) { return runtime::view(variable.name); });
        return found != slots.end() ? &*found : nullptr;
    }
    for (size_t position = positions.size(); position < slots.size(); ++position) {
        positions.emplace(runtime::view(slots[position].name), position);
    }
    const auto found = positions.find(name);
    return found != positions.end() ? &slots[found->second] : nullptr;
}

Value* Scope::find(std::string_view name) {
    const NamedSlot* entry = findEntry(name);
    return entry != nullptr ? entry->slot : nullptr;
}

Value* Scope::findOrAdd(String* name) {
    if (Value* slot = find(runtime::view(name))) {
        return slot;
    }
    slots.push_back({runtime::retain(name), &addedValues.emplace_front()});
    return slots.back().slot;
}

void Scope::attach(NamedSlot variable) {
    NamedSlot* entry = addedValues.empty() ? nullptr : findEntry(runtime::view(variable.name));
    if (entry == nullptr) {
        slots.push_back({runtime::retain(variable.name), variable.slot});
    } else if (entry->slot != variable.slot) {
        runtime::replace(*variable.slot, std::exchange(*entry->slot, {}));
        entry->slot = variable.slot;
    }
}

void Scope::clear() noexcept {
    std::forward_list<Value> values = std::exchange(addedValues, {});
    positions.clear();
    for (const NamedSlot& variable : std::exchange(slots, {})) {
        runtime::release(variable.name);
    }
    values.reverse();
    for (const Value value : values) {
        runtime::release(value);
    }
}

} // namespace howdah::abi

namespace howdah::runtime {
namespace {

using abi::Frame;
using abi::Scope;

bool isGlobalAccess(int64_t access) {
    return (access & abi::access::global) != 0;
}

/// Remembers the slots of globals that literals name, as in `global $name` and `$GLOBALS['name']`.
/// The main script attaches its slots before any code runs, so none of them moves afterwards.
Value* findDefinedGlobal(Value name, int64_t access) {
    static std::array<abi::NamedSlot, 256> recent;
    if (!isGlobalAccess(access) || name.tag != Tag::String || !isImmortal(name.block)) {
        return nullptr;
    }
    abi::NamedSlot& entry = recent[hashOf(name.string) % recent.size()];
    if (entry.name != name.string || entry.slot == nullptr) {
        entry = {name.string, globalScope().find(view(name.string))};
    }
    return entry.slot != nullptr && entry.slot->tag != Tag::Undefined ? entry.slot : nullptr;
}

/// A variable that a run-time value names.
class NamedVariable {
public:
    NamedVariable(Value nameValue, int64_t access)
        : name(adopt(toString(nameValue))), isGlobal(isGlobalAccess(access)),
          scope(isGlobal ? globalScope() : callerScope()) {
        if (isGlobal) {
            defineLateSuperglobal(view(name));
        }
    }

    /// Null unless it has a value.
    Value* find() const {
        Value* slot = scope.find(view(name));
        return slot != nullptr && slot->tag != Tag::Undefined ? slot : nullptr;
    }

    Value* findOrAdd() const { return scope.findOrAdd(name.get()); }
    bool isThis() const { return !isGlobal && view(name) == "this"; }
    void warnUndefined() const {
        warn("Undefined ", isGlobal ? "global " : "", "variable $", name);
    }

private:
    StringHandle name;
    bool isGlobal;
    Scope& scope;
};

Value readNamed(const NamedVariable& variable, int64_t access) {
    if (const Value* slot = variable.find()) {
        return retain(dereference(*slot));
    }
    if (Object* self = variable.isThis() ? thisOf(hw_frame->self) : nullptr) {
        return objectValue(retain(self));
    }
    if ((access & abi::access::quiet) == 0) {
        variable.warnUndefined();
    }
    return nullValue();
}

Place placeOfNamed(const NamedVariable& variable, int64_t access) {
    if (Value* slot = variable.find()) {
        return {slot, nullptr};
    }
    const bool unsets = (access & abi::access::unsets) != 0;
    if (variable.isThis()) {
        throwError(unsets ? "Cannot unset $this" : "Cannot re-assign $this");
    }
    if (unsets) {
        return missingPlace();
    }
    if ((access & abi::access::reads) != 0) {
        variable.warnUndefined();
    }
    Value* slot = variable.findOrAdd();
    if (slot->tag == Tag::Undefined) {
        *slot = nullValue();
    }
    return {slot, nullptr};
}

} // namespace

Scope& globalScope() {
    static auto* scope = new Scope;
    return *scope;
}

Scope& callerScope() {
    const Frame* frame = compiledFrame(hw_frame);
    if (frame == nullptr) {
        return globalScope();
    }
    if ((frame->flags & Frame::hasScope) == 0) {
        throwError("The variables of ", qualifiedName(frame->function),
                   "() cannot be reached by name here");
    }
    return *frame->scope;
}

Array* variablesToArray(const Scope& scope) {
    Array* variables = newHash(scope.variables().size());
    for (const auto [name, slot] : scope.variables()) {
        const bool isLoneCell = slot->tag == Tag::Reference && slot->block->count == 1;
        if (slot->tag != Tag::Undefined) {
            arraySet(variables, Key::ofString(name),
                     retain(isLoneCell ? dereference(*slot) : *slot));
        }
    }
    return variables;
}

extern "C" {

void hw_scope_attach(const abi::NamedSlot* slots, uint64_t count) {
    if ((hw_frame->flags & Frame::hasScope) == 0) {
        hw_frame->flags |= Frame::hasScope;
        hw_frame->scope = new Scope;
    }
    for (const abi::NamedSlot& variable : std::span(slots, count)) {
        hw_frame->scope->attach(variable);
    }
}

void hw_scope_detach() {
    if ((hw_frame->flags & Frame::hasScope) != 0 && hw_frame->scope != &globalScope()) {
        hw_frame->flags &= ~Frame::hasScope;
        std::unique_ptr<Scope>(hw_frame->scope)->clear();
    }
}

Value* hw_scope_slot(String* name) {
    return hw_frame->scope->findOrAdd(name);
}

Value hw_named_get(Value name, int64_t access) {
    if (const Value* slot = findDefinedGlobal(name, access)) {
        return retain(dereference(*slot));
    }
    return guard([=] { return readNamed({name, access}, access); });
}

Place hw_place_named(Value name, int64_t access) {
    if (Value* slot = findDefinedGlobal(name, access)) {
        return {slot, nullptr};
    }
    return guard([=] { return placeOfNamed({name, access}, access); });
}

Value hw_named_unset(Value name, int64_t access) {
    return guard([=] {
        Value* slot = NamedVariable(name, access).find();
        return slot != nullptr ? std::exchange(*slot, undefinedValue()) : undefinedValue();
    });
}

Array* hw_globals_copy() {
    return variablesToArray(globalScope());
}
}

} // namespace howdah::runtime
