// Reads the text that `printModule` writes, and what people make of it by hand.
#pragma once

#include "compiler/ir/module.h"

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace howdah::ir {

struct Failure;

/// A range of bytes within one line of IR text.
struct TextRange {
    uint32_t line = 1;   ///< From 1.
    uint32_t column = 1; ///< From 1.
    uint32_t begin = 0;
    uint32_t end = 0;
};

struct ParseError {
    std::string message;
    TextRange range;
};

/// Where the parts of a parsed module are in its text.
struct TextMap {
    struct FunctionRanges {
        TextRange header;
        std::unordered_map<uint32_t, TextRange> labels;      ///< By block index.
        std::unordered_map<uint32_t, TextRange> definitions; ///< By value index.
    };

    std::unordered_map<InstructionId, TextRange> instructions;
    std::vector<FunctionRanges> functions;

    /// What to underline: a leaked value's definition, or else the instruction at fault.
    TextRange locate(const Failure& failure) const;
};

struct ParseResult {
    /// Present unless there are errors. It is not verified; `runPipeline` does that.
    std::optional<Module> module;
    std::vector<ParseError> errors;
    TextMap map;
};

/// An instruction without provenance, or with another's id, gets a new id.
ParseResult parseModule(std::string_view text);

} // namespace howdah::ir
