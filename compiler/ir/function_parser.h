// Reads the lines between a function's braces in IR text.
#pragma once

#include "compiler/ir/text_cursor.h"

#include <string>
#include <unordered_map>
#include <vector>

namespace howdah::ir {

/// What the functions of one text share while they are read.
struct ParseState {
    ParseResult result;
    Module module;
    std::unordered_map<std::string, uint32_t> functionsBySymbol;
    /// How many more unused value and block numbers the text may skip. It bounds the memory.
    size_t spareNumbers = size_t{1} << 22;
    /// Passes keep tables by instruction id. A longer text raises this.
    int64_t highestInstructionId = int64_t{1} << 22;
};

syntax::Span parseSpan(TextCursor& cursor);

class FunctionParser {
public:
    FunctionParser(ParseState& state, uint32_t index) : state_(state), index_(index) {}

    void parseLine(TextCursor cursor);
    /// Gives the values and blocks their numbers, and reports those that nothing defines.
    void finish();

private:
    /// A value or block. Until `finish`, ids index these in order of first mention.
    struct Name {
        std::string text; ///< Empty for a literal.
        TextRange range;  ///< Its definition, or else its first mention.
        bool isDefined = false;
    };

    struct Names {
        std::vector<Name> names;
        std::unordered_map<std::string, uint32_t> indexes;
    };

    Function& function() { return state_.module.functions[index_]; }

    static uint32_t mention(Names& names, TextCursor& cursor, std::string_view sigil, bool defines);
    std::vector<uint32_t> number(const Names& names, bool isBlocks);
    void renumber(const std::vector<uint32_t>& values, const std::vector<uint32_t>& blocks);

    void parseVariable(TextCursor& cursor);
    void parseLabel(TextCursor& cursor);
    void parseInstruction(TextCursor& cursor);
    void parseAttributes(TextCursor& cursor, Instruction& instruction);
    void parseOperands(TextCursor& cursor, Instruction& instruction);
    void parseSuffixes(TextCursor& cursor, Instruction& instruction);
    void identify(Instruction& instruction, std::optional<TextCursor> provenance);
    ValueId parseValue(TextCursor& cursor, bool defines);
    ValueId parseOperand(TextCursor& cursor);
    BlockId parseBlock(TextCursor& cursor, bool defines);
    Edge parseEdge(TextCursor& cursor);

    ParseState& state_;
    uint32_t index_;
    Names values_;
    Names blocks_;
    std::unordered_map<std::string, VariableId> variables_;
    /// The retains that have their operand's type, which may be defined further down.
    std::vector<std::pair<ValueId, ValueId>> untypedRetains_;
    BlockId current_;
    BlockId first_;
};

} // namespace howdah::ir
