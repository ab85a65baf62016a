// Variables by name: the globals, and those of a function that uses `$$name`, compact or include.
#pragma once

#include "runtime/abi/frame.h"
#include "runtime/core/values/handles.h"

#include <forward_list>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace howdah::abi {

/// A slot may hold Undefined or a Reference, and lasts as long as the scope.
struct Scope {
public:
    /// In order of first mention. The span lasts until a variable is added.
    std::span<const NamedSlot> variables() const { return slots; }

    /// Null if the name has never been used here.
    Value* find(std::string_view name);
    /// A new variable starts as Undefined.
    Value* findOrAdd(String* name);

    /// Adds a variable of compiled code. If the scope has one of this name, its value moves there.
    void attach(NamedSlot variable);

    /// Releases the variables that were added by name, and forgets all.
    void clear() noexcept;

private:
    NamedSlot* findEntry(std::string_view name);

    std::vector<NamedSlot> slots;
    std::forward_list<Value> addedValues;
    /// The first so many of `slots`; it is filled only when a large scope is searched.
    std::unordered_map<std::string_view, size_t> positions;
};

} // namespace howdah::abi

namespace howdah::runtime {

abi::Scope& globalScope();

/// The scope of the nearest compiled frame. Outside any it is the global one.
abi::Scope& callerScope();

/// An owned array of the variables that have a value. Shared References stay so.
Array* variablesToArray(const abi::Scope& scope);

} // namespace howdah::runtime
