// The recording of a traced run's frames and heap, instruction by instruction.
//
// It is text, a record a line, with tabs between the fields. The first line is the title and the
// version. Any prefix of it is readable.
//
//     step     INSTRUCTION                    It is about to run.
//     event    KIND NODE INSTRUCTION NUMBER IN_COLLECTOR    As in trace_format.h.
//     node     NODE KIND COUNT SIZE LABEL     A node appears or changes.
//     cell     NODE INDEX FLAGS KEY VALUE     KEY and VALUE are `#NODE`, or text after a `'`.
//     gone     NODE
//     output   BYTES                          Printed so far.
//     shutdown                                The script has ended.
//     end                                     The recording is whole.
//
// Only the first letter of each record's word is written, but `S` for shutdown and `E` for end.
#pragma once

#include <cstdint>
#include <string_view>

namespace howdah::abi {

/// Where the recording goes: a path, or `fd:N`. `traceLimitVariable` caps its bytes too.
constexpr const char* stepsVariable = "HOWDAH_STEPS";

constexpr std::string_view stepsTitle = "howdah-steps";
constexpr uint32_t stepsVersion = 1;

enum class NodeKind : uint8_t {
    None,
    Stack,       ///< Its cells are the frames, outermost first.
    Roots,       ///< Statics and constants, or what the runtime itself holds.
    Frame,       ///< The next node id is left free for its temporaries.
    Temporaries, ///< Never recorded: a reader derives them from the events.
    BuiltinFrame,
    String,
    Array,
    Object,
    Closure,
    Reference,
    Resource,
};

constexpr uint32_t stackNode = 1;
constexpr uint32_t staticsNode = 2;
constexpr uint32_t runtimeNode = 3;

/// The COUNT of a literal.
constexpr int64_t immortalNodeCount = -1;

/// Pointers that hold no count.
namespace cell_flag {
constexpr uint32_t weakKey = 1;
constexpr uint32_t weakValue = 2;
constexpr uint32_t borrowedValue = 4;
} // namespace cell_flag

} // namespace howdah::abi
