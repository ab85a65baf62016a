// The binary trace of heap events that a program built with heap debugging can write.
//
// A trace is a TraceHeader and then TraceEvents, little-endian. Any prefix of it is readable.
#pragma once

#include <array>
#include <cstdint>

namespace howdah::abi {

/// The environment variable that says where the trace goes: a path, or `fd:N`.
constexpr const char* traceVariable = "HOWDAH_TRACE";
/// The environment variable that caps the trace, in bytes. The run goes on unrecorded past it.
constexpr const char* traceLimitVariable = "HOWDAH_TRACE_LIMIT";

struct TraceHeader {
    std::array<char, 12> title = {'h', 'o', 'w', 'd', 'a', 'h', '-', 't', 'r', 'a', 'c', 'e'};
    uint32_t version = 1;
};

/// What each kind keeps in `TraceEvent::number`, which stops at UINT32_MAX.
enum class TraceKind : uint8_t {
    Allocate = 1, ///< The block's bytes. The nth of these events makes the block with serial n.
    Free,         ///< The block's bytes.
    Retain,       ///< The count afterwards.
    Release,      ///< The count afterwards.
    Split,        ///< A copy on write of this block; a `Copy` follows.
    Copy,         ///< The block that the `Split` before it made.
    Write,        ///< The instruction is about to write into this block: an array's size.
    Store,        ///< A builtin stored this block in that of the `Write` before it.
    Consume,      ///< The instruction takes over one count, as the operand with this index.
    Produce,      ///< The instruction's result owns one count.
    Destruct,     ///< The object's destructor starts.
    Immortalize,  ///< The block became a literal, and is no longer followed: its bytes.
    Executions,   ///< No block: how many more times the instruction has run.
    Usage,        ///< `address` holds the bytes in use, and `number` the live blocks.
    ScriptEnd,    ///< No block: the shutdown starts.
    End,          ///< No block: the trace is whole.
};

struct TraceEvent {
    /// A builtin was running; `instruction` is the call.
    static constexpr uint8_t inBuiltin = 0x10;
    /// The cycle collector was freeing garbage.
    static constexpr uint8_t inCollector = 0x20;
    static constexpr uint8_t tagMask = 0x0f; ///< The block's Tag.

    TraceKind kind : 8;
    uint64_t details : 8;
    uint64_t address : 48;
    uint32_t instruction; ///< Of the nearest compiled frame; 0 if there is none.
    uint32_t number;
};

static_assert(sizeof(TraceHeader) == 16 && sizeof(TraceEvent) == 16);

} // namespace howdah::abi
