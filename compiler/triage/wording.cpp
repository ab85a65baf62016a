// Turns counts, lines and instructions into English.
#include "compiler/triage/wording.h"

#include <filesystem>
#include <fmt/core.h>

namespace howdah::triage {

namespace {

std::string describeRetained(const ir::Function& function, const ir::Instruction& retain) {
    for (const ir::Block& block : function.blocks) {
        for (const ir::Instruction& read : block.instructions) {
            if (read.result == retain.operands.front() && read.variable) {
                return fmt::format("the value of ${} retained here", function[read.variable].name);
            }
        }
    }
    return "the value retained here";
}

} // namespace

std::string lineOf(const Site& site) {
    if (site.line == 0) {
        return "the runtime";
    }
    const std::string file = std::filesystem::path(site.file).filename().string();
    return fmt::format("line {}{}", site.line, site.span.file == 0 ? "" : " of " + file);
}

std::string rateOf(const Finding& finding, std::string_view fate, uint64_t executions) {
    const std::string line = lineOf(finding.blame.front());
    const std::string total = counted(finding.blocks, "block");
    if (executions <= 1) {
        return fmt::format("{} {} when {} runs", total, fate, line);
    }
    if (finding.blocks % executions == 0) {
        return fmt::format("{} {} each time {} runs ({} times)",
                           counted(finding.blocks / executions, "block"), fate, line, executions);
    }
    return fmt::format("{} {} in {} runs of {}", total, fate, executions, line);
}

std::string describeResult(const ir::Function& function, const ir::Instruction& instruction) {
    using ir::Op;
    switch (instruction.op) {
    case Op::Retain:
        return describeRetained(function, instruction);
    case Op::Store:
    case Op::Bind:
        return fmt::format("the old value of ${} replaced here",
                           function[instruction.variable].name);
    case Op::Take:
        if (function[instruction.variable].isHidden()) {
            return "the copy that is set aside here";
        }
        return fmt::format("the value that ${} gives up here", function[instruction.variable].name);
    case Op::ElementSet:
    case Op::PropertySet:
        return "the old value replaced here";
    case Op::ElementGet:
    case Op::ElementGetQuiet:
    case Op::ElementDestructure:
    case Op::IterateValue:
    case Op::ArrayValueAt:
        return "the element read here";
    case Op::PropertyGet:
    case Op::PropertyGetQuiet:
    case Op::StaticGet:
        return "the property read here";
    case Op::Call:
    case Op::CallArray:
    case Op::CallDirect:
    case Op::CallBuiltin:
        return "the result of this call";
    case Op::Concat:
    case Op::ToString:
        return "the string made here";
    case Op::ArrayList:
    case Op::ArrayRecord:
        return "the array made here";
    case Op::ObjectNew:
    case Op::ClosureNew:
        return "the object made here";
    case Op::IterateBegin:
    case Op::IterateBeginReference:
        return "what this loop iterates over";
    default:
        return fmt::format("the result of `{}` here", ir::info(instruction.op).spelling);
    }
}

std::string describeBlock(const abi::HeapBlock& block) {
    return block.kind == abi::Tag::String ? "string " + block.preview : block.preview;
}

} // namespace howdah::triage
