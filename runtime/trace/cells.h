// The contents of blocks and frames as rows of key and value, for the step recording.
#pragma once

#include "runtime/abi/frame.h"
#include "runtime/abi/steps_format.h"
#include "runtime/core/values/handles.h"

#include <string>
#include <vector>

namespace howdah::runtime {

/// It owns nothing.
struct Cell {
    /// The key is the value of that name: the rest of a variable's or property's name follows the
    /// prefix. With no prefix it is an array's key or a WeakMap's.
    const char* prefix = nullptr;
    Value key = undefinedValue();
    Value value = undefinedValue();
    uint32_t flags = 0;

    bool operator==(const Cell& other) const {
        return value.integer == other.value.integer && value.tag == other.value.tag &&
               key.integer == other.key.integer && key.tag == other.key.tag &&
               prefix == other.prefix && flags == other.flags;
    }
};

using Cells = std::vector<Cell>;

abi::NodeKind nodeKindOf(Header* block);
/// A string's start in quotes, a class name with the object's id, and so on.
std::string labelOf(Header* block);
/// A value that is no block, as PHP source.
std::string scalarText(Value value);

void appendBlockCells(Header* block, Cells& cells);
/// `variables` are those that the compiled function announced; a builtin has none.
void appendFrameCells(abi::Frame* frame, const std::vector<abi::NamedSlot>& variables,
                      Cells& cells);
void appendStaticCells(Cells& cells);
/// The globals that PHP provides and the main script never names.
void appendRuntimeCells(const std::vector<abi::NamedSlot>& mainVariables, Cells& cells);

} // namespace howdah::runtime
