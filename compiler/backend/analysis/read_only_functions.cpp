// Looks at each function's own ops, and then at everything that it can call.
#include "compiler/backend/analysis/read_only_functions.h"

#include "compiler/backend/analysis/inline_builtins.h"
#include "runtime/abi/modes.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

namespace howdah::backend {
namespace {

using ir::Op;

/// With all that it calls. The whole of that is compiled a second time, beside each caller.
constexpr size_t largestReadOnlySize = 600;
constexpr size_t mostReadOnlyTargets = 8;

bool isCall(const ir::Instruction& instruction) {
    return instruction.op == Op::Call || instruction.op == Op::CallDirect;
}

/// Empty if the call could reach too many functions, or one that cannot be named.
std::vector<uint32_t> probableTargets(const FunctionFacts& caller, const ir::Instruction& call) {
    if (call.op == Op::CallDirect) {
        return {call.function};
    }
    const ir::Instruction* lookup = caller.originOf(call.operands[0]);
    if (lookup == nullptr) {
        return {};
    }
    if (const uint32_t likely = caller.likelyTarget(*lookup); likely != abi::noFunction) {
        return {likely};
    }
    const std::string* name =
        lookup->op == Op::LookupMethod ? caller.textOf(lookup->operands[1]) : nullptr;
    if (name == nullptr || caller.classes.methodsNamed(*name).size() > mostReadOnlyTargets) {
        return {};
    }
    std::vector<uint32_t> targets;
    for (const Member& method : caller.classes.methodsNamed(*name)) {
        if (!caller.module.functions[method.index].blocks.empty()) {
            targets.push_back(method.index);
        }
    }
    return targets;
}

bool hasPlainSignature(const FunctionFacts& function) {
    using Kind = abi::FunctionDeclaration::Kind;
    const abi::FunctionDeclaration& declaration = function.declaration;
    return (declaration.kind == Kind::Function || declaration.kind == Kind::Method) &&
           function.hasFixedScope() && !function.function.blocks.empty() &&
           declaration.attributes.empty() &&
           (declaration.modifiers & abi::modifier::returnsReference) == 0 &&
           llvm::none_of(declaration.parameters,
                         std::mem_fn(&abi::ParameterDeclaration::isVariadic));
}

/// Of the ops that the table allows to do anything: those whose fast paths only read.
bool readsOnFastPath(const ir::Instruction& instruction) {
    switch (instruction.op) {
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::Divide:
    case Op::NumberDivide:
    case Op::Modulo:
    case Op::Power:
    case Op::BitAnd:
    case Op::BitOr:
    case Op::BitXor:
    case Op::BitNot:
    case Op::ShiftLeft:
    case Op::ShiftRight:
    case Op::Increment:
    case Op::Decrement:
    case Op::Equal:
    case Op::Identical:
    case Op::Less:
    case Op::LessEqual:
    case Op::Compare:
    case Op::ToBool:
    case Op::ToInt:
    case Op::ToFloat:
    case Op::StringFirstByte:
    case Op::Load:
    case Op::This:
    case Op::ParameterCheck:
    case Op::ResultCheck:
    case Op::ElementGet:
    case Op::ElementGetQuiet:
    case Op::ElementDestructure:
    case Op::ElementIsset:
    case Op::IterateBegin:
    case Op::IterateNext:
    case Op::IterateValue:
    case Op::IterateKey:
    case Op::PropertyGet:
    case Op::PropertyGetQuiet:
    case Op::PropertyIsset:
    case Op::StaticGet:
    case Op::ConstantGet:
    case Op::ClassConstant:
    case Op::ClassLookup:
    case Op::ClassSelf:
    case Op::ClassParent:
    case Op::ClassStatic:
    case Op::LookupMethod:
    case Op::LookupStatic:
    case Op::ArgumentTemporary:
    case Op::PlaceReference:
        return true;
    case Op::PlaceNamed:
        return (instruction.number & abi::access::global) != 0;
    case Op::CallBuiltin:
        return findInlineBuiltin(instruction.name.str(), instruction.operands.size()) != nullptr;
    default:
        return false;
    }
}

bool staysInsideFunction(const ir::Instruction& instruction) {
    switch (instruction.op) {
    case Op::Retain:
    case Op::Release:
    case Op::Keep:
    case Op::Poll:
    case Op::Bind:
    case Op::Take:
    case Op::Jump:
    case Op::Branch:
    case Op::Return:
        return true;
    default:
        return (ir::info(instruction.op).effects & ~ir::Reads) == 0 || readsOnFastPath(instruction);
    }
}

} // namespace

ReadOnlyFunctions::ReadOnlyFunctions(const std::deque<FunctionFacts>& facts)
    : facts(facts), summaries(facts.size()) {
    for (uint32_t index = 0; index < facts.size(); ++index) {
        summaries[index].isReadOnly =
            hasPlainSignature(facts[index]) && surveyBody(facts[index], summaries[index]);
    }
    // Whatever rules a function out also lies within the reach of its callers, so one round does.
    for (uint32_t index = 0; index < facts.size(); ++index) {
        summaries[index].isReadOnly = surveyCallees(index);
    }
}

bool ReadOnlyFunctions::surveyBody(const FunctionFacts& function, Summary& summary) {
    for (ir::BlockId block{0}; block.index < function.function.blocks.size(); ++block.index) {
        if (!function.isHot(block)) {
            continue;
        }
        for (const ir::Instruction& instruction : function.function[block].instructions) {
            const std::vector<uint32_t> targets = isCall(instruction)
                                                      ? probableTargets(function, instruction)
                                                      : std::vector<uint32_t>();
            if (targets.empty() && !staysInsideFunction(instruction)) {
                return false;
            }
            llvm::append_range(summary.callees, targets);
            ++summary.size;
        }
    }
    return function.isHot(ir::entryBlock);
}

bool ReadOnlyFunctions::surveyCallees(uint32_t function) {
    Summary& summary = summaries[function];
    llvm::SmallSetVector<uint32_t, 8> reached;
    reached.insert(function);
    size_t size = 0;
    for (size_t next = 0; next < reached.size(); ++next) {
        const Summary& callee = summaries[reached[next]];
        size += callee.size;
        if (!callee.isReadOnly || size > largestReadOnlySize) {
            return false;
        }
        summary.mayRunLong = summary.mayRunLong || facts[reached[next]].hasLoops();
        for (const uint32_t further : callee.callees) {
            summary.isRecursive = summary.isRecursive || further == function;
            summary.mayRunLong = summary.mayRunLong ||
                                 (reached.contains(further) && !summaries[further].callees.empty());
        }
        reached.insert(callee.callees.begin(), callee.callees.end());
    }
    return true;
}

std::vector<uint32_t> ReadOnlyFunctions::targetsOf(const FunctionFacts& caller,
                                                   const ir::Instruction& instruction) const {
    if (!isCall(instruction)) {
        return {};
    }
    const std::vector<uint32_t> targets = probableTargets(caller, instruction);
    const auto isReadOnly = [this](uint32_t target) {
        return summaries[target].isReadOnly;
    };
    return llvm::all_of(targets, isReadOnly) ? targets : std::vector<uint32_t>();
}

} // namespace howdah::backend
