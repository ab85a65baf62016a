// LLVM IR or assembly as lines that each know the IR instruction they came from.
#pragma once

#include "compiler/ir/module.h"

#include <cstdint>
#include <string>
#include <vector>

namespace howdah::backend {

struct CodeLine {
    enum class Kind : uint8_t {
        FunctionBegin, ///< The function's label, or LLVM's `define`.
        Label,
        Instruction,
        Directive, ///< Also data and declarations.
        Other,     ///< A blank line, a comment or a closing brace.
    };

    Kind kind = Kind::Other;
    std::string text; ///< Indented with spaces, and with no newline.
    /// The function whose code holds the line, or `abi::noFunction`. After LLVM has inlined a call,
    /// the instruction may be another function's.
    uint32_t function = abi::noFunction;
    ir::InstructionId instruction = 0; ///< 0 for a line that belongs to none, as in a prologue.
};

struct Listing {
    std::vector<CodeLine> lines;

    /// The lines, each with a newline.
    std::string text() const;
};

/// Each makes one listing of those of a program's modules.
Listing joinLlvmListings(std::vector<Listing> parts);
Listing joinAssemblyListings(std::vector<Listing> parts);

} // namespace howdah::backend
