// Writes each line once, as a listing line, and joins the lines for the text forms.
#include "compiler/ir/printer.h"

#include "compiler/ir/control_flow.h"
#include "compiler/ir/effects.h"
#include "compiler/ir/element_types.h"
#include "compiler/ir/spelling.h"
#include "runtime/abi/declaration_text.h"

#include <algorithm>
#include <fmt/core.h>
#include <functional>
#include <unordered_set>
#include <utility>

namespace howdah::ir {

namespace {

std::string quoteUnlessPlain(const std::string& name, bool (*isPlain)(char)) {
    return !name.empty() && std::ranges::all_of(name, isPlain) ? name : abi::printQuoted(name);
}

/// A name that an earlier variable has too is told apart by its index.
std::vector<std::string> nameVariables(const Function& function) {
    std::vector<std::string> names;
    std::unordered_set<std::string_view> seen;
    for (const Variable& variable : function.variables) {
        std::string name = "$" + quoteUnlessPlain(variable.name, isNameCharacter);
        if (!seen.insert(variable.name).second) {
            name += fmt::format("#{}", names.size());
        }
        names.push_back(std::move(name));
    }
    return names;
}

std::string onOneLine(std::string text) {
    std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' '; }, '?');
    return text;
}

OwnershipMark markOf(const Function& function, const Instruction& instruction) {
    switch (instruction.op) {
    case Op::Retain:
        return OwnershipMark::Retain;
    case Op::Release:
        return OwnershipMark::Release;
    case Op::Append:
    case Op::PlaceElement:
    case Op::ElementSet:
    case Op::ElementAssign:
    case Op::ElementPush:
    case Op::ElementUpdate:
    case Op::ElementUnset:
        return OwnershipMark::CopyOnWrite;
    default:
        break;
    }
    const OpInfo& row = info(instruction.op);
    if (instruction.result && !function.isTrivial(instruction.result)) {
        if (row.result != ResultKind::Owned) {
            return OwnershipMark::Borrow;
        }
        if (instruction.op == Op::Take) {
            return OwnershipMark::Move;
        }
    }
    for (size_t index = 0; index < instruction.operands.size(); ++index) {
        if (row.consumes(index) && !function.isTrivial(instruction.operands[index])) {
            return OwnershipMark::Move;
        }
    }
    return OwnershipMark::None;
}

class LineWriter {
public:
    LineWriter(const Module& module, const Function& function)
        : module_(module), function_(function), variableNames_(nameVariables(function)) {}

    ListingLine functionBegin() {
        start(ListingLine::Kind::FunctionBegin, {});
        line_.span = function_.span;
        write("function ");
        writeSymbol(function_);
        if (function_.resultType != types::passed) {
            write(" -> " + spellType(function_.resultType));
        }
        write(" {");
        return std::move(line_);
    }

    ListingLine functionEnd() {
        start(ListingLine::Kind::FunctionEnd, {});
        write("}");
        return std::move(line_);
    }

    ListingLine variable(size_t index) {
        const Variable& variable = function_.variables[index];
        start(ListingLine::Kind::Variable, {});
        write("  variable " + variableNames_[index]);
        writeTypeUnless(variable.type, types::raw);
        if (variable.parameter >= 0) {
            write(fmt::format(" parameter {}", variable.parameter));
        }
        write(variable.isPrivate ? " private" : "");
        return std::move(line_);
    }

    ListingLine label(BlockId id) {
        const Block& block = function_[id];
        start(ListingLine::Kind::Label, id);
        write(printBlockName(function_, id));
        writeList(block.parameters, ValueMention::Role::Defines);
        write(block.isCleanup ? " cleanup" : "");
        if (block.handler) {
            write(" handler ");
            writeBlock(block.handler, true);
        }
        write(":");
        return std::move(line_);
    }

    ListingLine instruction(const Instruction& instruction, BlockId block) {
        start(ListingLine::Kind::Instruction, block);
        line_.instruction = instruction.id;
        line_.op = instruction.op;
        line_.mark = markOf(function_, instruction);
        line_.reason = instruction.reason;
        line_.origin = instruction.origin;
        line_.span = instruction.span;
        line_.line = instruction.line;
        write("  ");
        if (instruction.result) {
            writeValue(instruction.result, ValueMention::Role::Defines);
            writeTypeUnless(function_.typeOf(instruction.result), impliedType(instruction));
            write(" = ");
        }
        write(info(instruction.op).spelling);
        writeArguments(instruction);
        if (instruction.unwind) {
            write(" unwind ");
            writeBlock(instruction.unwind, true);
        }
        return std::move(line_);
    }

private:
    /// A retain without a type has its operand's.
    Type impliedType(const Instruction& instruction) const {
        const bool isRetain = instruction.op == Op::Retain && !instruction.operands.empty();
        return isRetain ? function_.typeOf(instruction.operands[0]) : info(instruction.op).type;
    }

    void start(ListingLine::Kind kind, BlockId block) {
        line_ = {.kind = kind, .function = indexOf(module_, function_), .block = block};
        line_.isCleanup = block && function_[block].isCleanup;
    }

    void write(std::string_view text) { line_.text += text; }
    uint32_t column() const { return static_cast<uint32_t>(line_.text.size()); }

    void writeTypeUnless(Type type, Type implied) {
        if (type != implied) {
            write(": " + spellType(type));
        }
    }

    void writeSymbol(const Function& function) {
        write("@" + quoteUnlessPlain(function.symbol, isSymbolCharacter));
    }

    void writeValue(ValueId value, ValueMention::Role role) {
        const uint32_t begin = column();
        write(printValue(function_, value));
        if (function_.literalOf(value) == nullptr) {
            line_.values.push_back({value, role, begin, column()});
        }
    }

    void writeBlock(BlockId block, bool isUnwind) {
        const uint32_t begin = column();
        write(printBlockName(function_, block));
        line_.targets.push_back({block, isUnwind, begin, column()});
    }

    void writeList(const ValueList& values, ValueMention::Role role) {
        for (size_t index = 0; index < values.size(); ++index) {
            write(index == 0 ? "(" : ", ");
            writeValue(values[index], role);
            if (role == ValueMention::Role::Defines) {
                write(": " + spellType(function_.typeOf(values[index])));
            }
        }
        write(values.empty() ? "" : ")");
    }

    void writeArguments(const Instruction& instruction) {
        const OpInfo& row = info(instruction.op);
        bool isFirst = true;
        const auto separate = [&] {
            write(isFirst ? " " : ", ");
            isFirst = false;
        };
        if (row.hasAttribute('V')) {
            separate();
            write(variableNames_[instruction.variable.index]);
        }
        if (row.hasAttribute('F')) {
            separate();
            writeSymbol(module_.functions[instruction.function]);
        }
        if (row.hasAttribute('N')) {
            separate();
            write(abi::printQuoted(instruction.name));
        }
        for (size_t index = 0; index < instruction.operands.size(); ++index) {
            separate();
            writeValue(instruction.operands[index], row.consumes(index)
                                                        ? ValueMention::Role::Consumes
                                                        : ValueMention::Role::Borrows);
        }
        for (const Edge& edge : instruction.targets) {
            separate();
            writeBlock(edge.block, false);
            writeList(edge.arguments, ValueMention::Role::Consumes);
        }
        if (hasNumber(instruction.op) && showsNumber(instruction.op, instruction.number)) {
            write(" <" + spellNumber(instruction.op, instruction.number) + ">");
        }
    }

    const Module& module_;
    const Function& function_;
    std::vector<std::string> variableNames_;
    ListingLine line_;
};

bool showsReason(const ListingLine& line) {
    return !line.reason.empty() && info(line.op).has(Counts);
}

std::string printSpan(syntax::Span span) {
    return fmt::format("{}:{}-{}", span.file, span.begin, span.end);
}

/// What the listing hides of a line.
std::string printProvenance(const Function& function, const ListingLine& line) {
    if (line.kind == ListingLine::Kind::FunctionBegin) {
        return fmt::format("  !{{{} {}}}", printSpan(line.span), function.owner);
    }
    if (line.kind != ListingLine::Kind::Instruction) {
        return {};
    }
    const bool hidesReason = !line.reason.empty() && !showsReason(line);
    return fmt::format("{}  !{{{} {} {}{}}}", hidesReason ? " ; " + onOneLine(line.reason) : "",
                       line.instruction, line.line, printSpan(line.span),
                       line.origin == "lower" || line.origin.empty() ? ""
                                                                     : " " + line.origin.str());
}

} // namespace

std::string printValue(const Function& function, ValueId value) {
    const abi::Constant* literal = function.literalOf(value);
    return literal != nullptr ? abi::printConstant(*literal) : fmt::format("%{}", value.index);
}

std::string printBlockName(const Function& function, BlockId block) {
    std::string label = function[block].label;
    std::ranges::replace_if(label, std::not_fn(isNameCharacter), '_');
    return fmt::format("^{}.{}", label, block.index);
}

std::string printType(Type type) {
    return spellType(type);
}

std::vector<BlockId> layOutBlocks(const Function& function) {
    const ControlFlow flow(function);
    std::vector<BlockId> blocks(flow.order().begin(), flow.order().end());
    std::ranges::sort(blocks, {}, [&](BlockId block) {
        return std::pair(block != entryBlock && function[block].isCleanup, flow.rank(block));
    });
    for (BlockId block{0}; block.index < function.blocks.size(); ++block.index) {
        if (!flow.isReachable(block) && !function[block].instructions.empty()) {
            blocks.push_back(block);
        }
    }
    return blocks;
}

std::vector<ListingLine> listFunction(const Module& module, uint32_t function) {
    const Function& listed = module.functions[function];
    LineWriter writer(module, listed);
    std::vector<ListingLine> lines{writer.functionBegin()};
    lines.reserve(2 + listed.variables.size() + listed.blocks.size() + instructionCount(listed));
    for (size_t index = 0; index < listed.variables.size(); ++index) {
        lines.push_back(writer.variable(index));
    }
    for (const BlockId block : layOutBlocks(listed)) {
        lines.push_back(writer.label(block));
        for (const Instruction& instruction : listed[block].instructions) {
            ListingLine& line = lines.emplace_back(writer.instruction(instruction, block));
            if (showsReason(line)) {
                line.text += " ; " + onOneLine(line.reason);
            }
        }
    }
    lines.push_back(writer.functionEnd());
    return lines;
}

std::string printInstruction(const Module& module, const Function& function,
                             const Instruction& instruction) {
    return LineWriter(module, function).instruction(instruction, {}).text.substr(2);
}

std::string printFunction(const Module& module, uint32_t function) {
    std::string text;
    for (const ListingLine& line : listFunction(module, function)) {
        text += line.text;
        text += '\n';
    }
    return text;
}

std::string printModule(const Module& module) {
    std::string text = fmt::format("hir {} after {}{}\n", textVersion, module.stage,
                                   module.hasDestructors ? " with destructors" : "");
    for (uint32_t index = 0; index < module.functions.size(); ++index) {
        text += '\n';
        for (const ListingLine& line : listFunction(module, index)) {
            text += line.text;
            text += printProvenance(module.functions[index], line);
            text += '\n';
        }
    }
    return text + '\n' + abi::printProgram(module.program);
}

} // namespace howdah::ir
