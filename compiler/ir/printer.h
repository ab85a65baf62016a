// IR as text: the complete `.hir` form, and a listing of one function for the window.
#pragma once

#include "compiler/ir/module.h"

#include <string>
#include <vector>

namespace howdah::ir {

/// The number on the first line of a `.hir` file.
constexpr int textVersion = 1;

/// Everything in the module. `parseModule` reads it back, and it then prints the same.
std::string printModule(const Module& module);

/// One function without provenance or declarations.
std::string printFunction(const Module& module, uint32_t function);

/// One instruction without indentation, reason or provenance.
std::string printInstruction(const Module& module, const Function& function,
                             const Instruction& instruction);

/// `%4`, or a literal's text. A value keeps its number through all passes.
std::string printValue(const Function& function, ValueId value);
/// `^foreach.body.3`
std::string printBlockName(const Function& function, BlockId block);
/// `int|float`
std::string printType(Type type);

/// What a line does to counts, for its glyph.
enum class OwnershipMark : uint8_t {
    None,
    Retain,
    Release,
    Move,        ///< Hands a counted value on without counting.
    Borrow,      ///< Reads a counted value without counting.
    CopyOnWrite, ///< Writes into an array or string, copying it first if it is shared.
};

struct ValueMention {
    enum class Role : uint8_t { Defines, Borrows, Consumes };

    ValueId value; ///< Never a literal.
    Role role = Role::Borrows;
    uint32_t begin = 0; ///< Byte columns in the line's text.
    uint32_t end = 0;
};

struct BlockMention {
    BlockId block;
    bool isUnwind = false;
    uint32_t begin = 0;
    uint32_t end = 0;
};

struct ListingLine {
    enum class Kind : uint8_t { FunctionBegin, Variable, Label, Instruction, FunctionEnd };

    Kind kind = Kind::Instruction;
    /// Indented, with ` ; reason` at the end of a retain or release, and without provenance.
    std::string text;
    uint32_t function = 0;
    BlockId block;
    bool isCleanup = false;
    std::vector<ValueMention> values;
    std::vector<BlockMention> targets;

    // For an instruction.
    InstructionId instruction = 0;
    Op op = Op::Unreachable;
    OwnershipMark mark = OwnershipMark::None;
    Text reason;
    Text origin;
    syntax::Span span{}; ///< Also set for FunctionBegin.
    uint32_t line = 0;
};

/// The lines of `printFunction`. Blocks come in the order of `layOutBlocks`.
std::vector<ListingLine> listFunction(const Module& module, uint32_t function);

/// The blocks in reading order: each after those that lead to it, and cleanup last.
std::vector<BlockId> layOutBlocks(const Function& function);

} // namespace howdah::ir
