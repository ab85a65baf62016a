// Finds a function's loops and scope, and resolves its lookups from the declarations.
#include "compiler/backend/analysis/function_facts.h"

#include "compiler/backend/analysis/inline_builtins.h"

#include <algorithm>

namespace howdah::backend {
namespace {

using ir::Op;
using DeclaredKind = abi::FunctionDeclaration::Kind;

std::vector<bool> blocksInLoops(const ir::ControlFlow& flow) {
    std::vector<bool> isInLoop(flow.blockCount());
    for (const ir::BlockId header : flow.order()) {
        std::vector<ir::BlockId> waiting{header};
        while (!waiting.empty()) {
            const ir::BlockId block = waiting.back();
            waiting.pop_back();
            for (const ir::Position& source : flow.predecessors(block)) {
                if (flow.rank(source.block) >= flow.rank(header) && !isInLoop[source.block.index]) {
                    isInLoop[source.block.index] = true;
                    waiting.push_back(source.block);
                }
            }
        }
    }
    return isInLoop;
}

/// Whether the op is one that a loop can run without calling out.
bool suitsTightLoop(const ir::Instruction& instruction) {
    switch (instruction.op) {
    case Op::Call:
    case Op::CallArray:
    case Op::CallDirect:
    case Op::Append:
    case Op::Concat:
    case Op::Echo:
    case Op::ArrayList:
    case Op::ArrayRecord:
    case Op::ElementUnset:
    case Op::ObjectNew:
    case Op::ClosureNew:
    case Op::IterateReference:
    case Op::Suspend:
        return false;
    default:
        return instruction.op != Op::CallBuiltin ||
               findInlineBuiltin(instruction.name.str(), instruction.operands.size()) != nullptr;
    }
}

const abi::FunctionDeclaration* makerOfGenerator(const ir::Module& module,
                                                 const ir::Function& body) {
    for (size_t index = 0; index < module.functions.size(); ++index) {
        const abi::FunctionDeclaration& candidate = module.program.functions[index];
        if (candidate.kind != DeclaredKind::GeneratorBody &&
            module.functions[index].symbol + ".body" == body.symbol) {
            return &candidate;
        }
    }
    return nullptr;
}

} // namespace

FunctionFacts::FunctionFacts(const ir::Module& module, const Classes& classes, uint32_t index)
    : module(module), classes(classes), function(module.functions[index]),
      declaration(module.program.functions[index]), definitions(function.values.size()),
      zeroStarts(function.values.size()), literalStarts(function.variables.size()) {
    for (const ir::Block& block : function.blocks) {
        for (const ir::Instruction& instruction : block.instructions) {
            if (instruction.result) {
                definitions[instruction.result.index] = &instruction;
            }
            if (instruction.op == Op::Bind && isArrayLiteral(instruction.operands[0])) {
                literalStarts[instruction.variable.index] = true;
            }
            for (const ir::Edge& edge : instruction.targets) {
                for (size_t position = 0; position < edge.arguments.size(); ++position) {
                    const abi::Constant* literal = function.literalOf(edge.arguments[position]);
                    if (literal != nullptr && literal->kind == abi::Constant::Kind::Int &&
                        literal->integer == 0) {
                        zeroStarts[function[edge.block].parameters[position].index] = true;
                    }
                }
            }
        }
    }
    findKeptValues();
    findScope();
    isScopeFixed |= index == 0;
    if (!function.blocks.empty()) {
        findHotBlocks();
    }
}

void FunctionFacts::findKeptValues() {
    isKept.resize(function.values.size());
    const auto keep = [this](const auto& values) {
        for (const ir::ValueId value : values) {
            isKept[value.index] = true;
        }
    };
    for (const ir::Block& block : function.blocks) {
        for (const ir::Instruction& instruction : block.instructions) {
            const Op op = instruction.op;
            if (op != Op::Concat && op != Op::Append && op != Op::Release) {
                keep(instruction.operands);
            }
            for (const ir::Edge& edge : instruction.targets) {
                keep(edge.arguments);
            }
        }
    }
}

bool FunctionFacts::isArrayLiteral(ir::ValueId value) const {
    const ir::Instruction* origin = definitions[value.index];
    return origin != nullptr
               ? origin->op == Op::ArrayList
               : function.literalOf(value) != nullptr && function.typeOf(value) == ir::types::array;
}

bool FunctionFacts::isUsuallyReference(ir::VariableId variable) const {
    const auto position = static_cast<size_t>(function[variable].parameter);
    if (position >= declaration.parameters.size()) {
        return false;
    }
    const abi::ParameterDeclaration& parameter = declaration.parameters[position];
    return parameter.byReference && !parameter.isVariadic && !parameter.isOptional;
}

void FunctionFacts::findScope() {
    const abi::FunctionDeclaration* declared = declaration.kind == DeclaredKind::GeneratorBody
                                                   ? makerOfGenerator(module, function)
                                                   : &declaration;
    if (declared == nullptr) {
        return;
    }
    isScopeFixed = declared->kind == DeclaredKind::Function;
    if (declared->kind == DeclaredKind::Method && function.owner >= 0 &&
        classes[function.owner].kind != abi::ClassDeclaration::Kind::Trait) {
        isScopeFixed = true;
        scopeClass = function.owner;
        hasThis = (declared->modifiers & abi::modifier::isStatic) == 0;
    }
}

bool FunctionFacts::isHuge() const {
    constexpr size_t mostInstructions = 3000;
    size_t size = 0;
    for (const ir::Block& block : function.blocks) {
        size += block.isCleanup ? 0 : block.instructions.size();
    }
    return size > mostInstructions;
}

void FunctionFacts::findHotBlocks() {
    const bool runsOnce =
        declaration.kind == DeclaredKind::Script || declaration.kind == DeclaredKind::Initializer;
    hotBlocks = blocksInLoops(flow.emplace(function));
    containsLoop = std::ranges::count(hotBlocks, true) != 0;
    if (!runsOnce && !isHuge()) {
        hotBlocks.assign(function.blocks.size(), true);
    }
    for (size_t index = 0; index < function.blocks.size(); ++index) {
        const ir::Block& block = function.blocks[index];
        const Op last = block.instructions.empty() ? Op::Unreachable : block.instructions.back().op;
        if (block.isCleanup || last == Op::Throw || last == Op::Unreachable) {
            hotBlocks[index] = false;
        }
    }
}

std::vector<ir::BlockId>
FunctionFacts::tightLoopAt(ir::BlockId header,
                           const std::function<bool(const ir::Instruction&)>& isBriefCall) const {
    const auto suits = [&](const ir::Instruction& instruction) {
        return suitsTightLoop(instruction) || isBriefCall(instruction);
    };
    constexpr size_t mostInstructions = 160;
    std::vector<ir::BlockId> loop{header};
    size_t size = 0;
    for (size_t next = 0; next < loop.size(); ++next) {
        const ir::BlockId block = loop[next];
        size += function[block].instructions.size();
        if (size > mostInstructions || !isHot(block) ||
            flow->isLoopHeader(block) != (block == header) ||
            !std::ranges::all_of(function[block].instructions, suits)) {
            return {};
        }
        for (const ir::Position& source : flow->predecessors(block)) {
            if (flow->rank(source.block) < flow->rank(header)) {
                if (block != header) {
                    return {}; // A goto enters the loop here.
                }
            } else if (std::ranges::find(loop, source.block) == loop.end()) {
                loop.push_back(source.block);
            }
        }
    }
    std::ranges::sort(loop, {}, [this](ir::BlockId block) { return flow->rank(block); });
    return loop;
}

const ir::Instruction* FunctionFacts::originOf(ir::ValueId value) const {
    const ir::Instruction* origin = definitions[value.index];
    while (origin != nullptr && (origin->op == Op::Retain || origin->op == Op::Refine)) {
        origin = definitions[origin->operands[0].index];
    }
    return origin;
}

const std::string* FunctionFacts::textOf(ir::ValueId value) const {
    const abi::Constant* literal = function.literalOf(value);
    return literal != nullptr && literal->kind == abi::Constant::Kind::String ? &literal->text
                                                                              : nullptr;
}

bool FunctionFacts::isThis(ir::ValueId value) const {
    const ir::Instruction* origin = originOf(value);
    return hasThis && origin != nullptr && (origin->op == Op::This || origin->op == Op::ThisQuiet);
}

ClassIndex FunctionFacts::likelyClass(ir::ValueId value) const {
    const ir::Instruction* origin = originOf(value);
    switch (origin != nullptr ? origin->op : Op::Unreachable) {
    case Op::ObjectNew:
        return likelyClass(origin->operands[0]);
    case Op::ClassLookup:
        return classes.find(origin->name);
    case Op::DeclareClass:
        return origin->number;
    case Op::ClassSelf:
    case Op::ClassStatic:
        return scopeClass;
    case Op::ClassParent:
        return scopeClass ? classes.parentOf(*scopeClass) : std::nullopt;
    default:
        return std::nullopt;
    }
}

uint32_t FunctionFacts::certainTarget(const ir::Instruction& lookup) const {
    const std::string* name = lookup.op == Op::LookupMethod ? textOf(lookup.operands[1]) : nullptr;
    const uint32_t method = name != nullptr && isThis(lookup.operands[0])
                                ? classes.findMethod(*scopeClass, *name)
                                : abi::noFunction;
    if (method == abi::noFunction) {
        return method;
    }
    const uint32_t modifiers = module.program.functions[method].modifiers;
    const bool isOwn = module.functions[method].owner == function.owner;
    const bool isCertain = (modifiers & abi::modifier::isPrivate) != 0
                               ? isOwn
                               : !classes.mayBeOverridden(*scopeClass, *name);
    const bool isOrdinary =
        (modifiers & (abi::modifier::isStatic | abi::modifier::isAbstract)) == 0;
    return isCertain && isOrdinary ? method : abi::noFunction;
}

uint32_t FunctionFacts::likelyTarget(const ir::Instruction& lookup) const {
    static const std::string constructor = "__construct";
    const bool isNamed = lookup.op == Op::LookupMethod || lookup.op == Op::LookupStatic;
    const std::string* name = lookup.op == Op::LookupConstructor ? &constructor
                              : isNamed                          ? textOf(lookup.operands[1])
                                                                 : nullptr;
    if (name == nullptr) {
        return abi::noFunction;
    }
    if (const ClassIndex known = likelyClass(lookup.operands[0])) {
        return classes.findMethod(*known, *name);
    }
    uint32_t target = certainTarget(lookup);
    if (target != abi::noFunction || lookup.op != Op::LookupMethod) {
        return target;
    }
    for (const Member& method : classes.methodsNamed(*name)) {
        if (module.functions[method.index].blocks.empty()) {
            continue;
        }
        if (target != abi::noFunction ||
            classes[method.owner].kind == abi::ClassDeclaration::Kind::Trait) {
            return abi::noFunction;
        }
        target = method.index;
    }
    return target;
}

} // namespace howdah::backend
