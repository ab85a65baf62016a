// Summaries of functions, and the order in which their bodies are analysed.
#include "compiler/passes/types/program_analysis.h"

#include "compiler/passes/types/function_analysis.h"
#include "runtime/abi/builtins.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace howdah::passes {

using namespace ir;

namespace {

using Kind = abi::FunctionDeclaration::Kind;

constexpr uint32_t changesBeforeWidening = 3;
/// A callee is analysed in the middle of its caller, which then need not start again for each call.
constexpr uint32_t deepestNesting = 48;

std::string unqualified(std::string_view name) {
    return lowercased(name.substr(name.rfind('\\') + 1));
}

/// Until one of these has run, no function of the program can have been called.
bool mayStartUserCode(Op op) {
    switch (op) {
    case Op::Call:
    case Op::CallArray:
    case Op::CallDirect:
    case Op::CallBuiltin:
    case Op::ObjectNew:
    case Op::Include:
    case Op::ClassConstant:
    case Op::ClosureNew:
    case Op::ClosureFromCallee:
        return true;
    default:
        return info(op).operands.starts_with('k');
    }
}

} // namespace

bool ProgramAnalysis::Growing::absorb(const Fact& other) {
    const bool changed = fact.absorb(other, changes >= changesBeforeWidening);
    changes += changed ? 1 : 0;
    return changed;
}

ProgramAnalysis::ProgramAnalysis(const Module& module)
    : module_(module), declarations_(module), summaries_(module.functions.size()) {
    for (uint32_t index = 0; index < summaries_.size(); ++index) {
        const abi::FunctionDeclaration& declaration = module.program.functions[index];
        summaries_[index].parameters.resize(declaration.parameters.size());
        summaries_[index].captures.resize(declaration.captureCount);
        if (!module.functions[index].blocks.empty()) {
            summaries_[index].analysis = std::make_unique<FunctionAnalysis>(*this, index);
        }
        if (declaration.kind == Kind::Function) {
            functions_.emplace(unqualified(declaration.name), index);
        }
    }
    groupMethods();
    findEarlyConstants();
}

ProgramAnalysis::~ProgramAnalysis() = default;

void ProgramAnalysis::groupMethods() {
    for (uint32_t index = 0; index < summaries_.size(); ++index) {
        const abi::FunctionDeclaration& declaration = module_.program.functions[index];
        if (declaration.kind == Kind::Method && summaries_[index].analysis) {
            MethodGroup& group = methods_[lowercased(declaration.name)];
            group.members.push_back(index);
            group.arguments.resize(std::max(group.arguments.size(), declaration.parameters.size()));
            summaries_[index].group = &group;
        }
    }
    for (const abi::ClassDeclaration& declaration : module_.program.classes) {
        for (const abi::TraitRule& rule : declaration.traitRules) {
            if (!rule.alias.empty()) {
                methods_[lowercased(rule.alias)].isAliased = true;
                openMethods(rule.method);
            }
        }
    }
    const bool hasMagicCall = methods_.contains("__call") || methods_.contains("__callstatic");
    for (auto& [name, group] : methods_) {
        // The runtime calls magic methods, hooks and the methods of built-in interfaces by itself.
        const bool isRuntimes = name.starts_with("__") || name.starts_with('$') ||
                                name == "cases" || name == "from" || name == "tryfrom" ||
                                !abi::findBuiltinMethods(name).empty();
        group.isComplete = !group.isAliased && !isRuntimes && !hasMagicCall;
        if (isRuntimes) {
            openMethods(name);
        }
    }
}

void ProgramAnalysis::findEarlyConstants() {
    std::unordered_set<std::string> excluded;
    for (const abi::ConstantDeclaration& attributed : module_.program.constants) {
        excluded.insert(attributed.name);
    }
    for (const Instruction& instruction : module_.functions[0][entryBlock].instructions) {
        if (mayStartUserCode(instruction.op)) {
            break;
        }
        if (instruction.op == Op::ConstantGet) {
            excluded.insert(instruction.name);
        } else if (instruction.op == Op::DeclareConstant &&
                   excluded.insert(instruction.name).second &&
                   abi::findBuiltinConstant(instruction.name) == nullptr &&
                   instruction.name != "__COMPILER_HALT_OFFSET__") {
            earlyConstants_.emplace(instruction.name, &instruction);
        }
    }
}

const Instruction* ProgramAnalysis::earlyConstant(const std::string& name) const {
    const auto found = earlyConstants_.find(name);
    return found == earlyConstants_.end() ? nullptr : found->second;
}

void ProgramAnalysis::run() {
    // The main script goes first, since it gives the early constants their values.
    open(0);
    refresh(0);
    for (uint32_t index = 1; index < summaries_.size(); ++index) {
        const Kind kind = module_.program.functions[index].kind;
        if (kind == Kind::Script || kind == Kind::Initializer) {
            open(index);
        }
    }
    drain();
    // What is left never runs, but is still shown and compiled.
    for (uint32_t index = 0; index < summaries_.size(); ++index) {
        if (!summaries_[index].isReached) {
            noteCaptures(index,
                         std::vector(summaries_[index].captures.size(), Fact::of(types::raw)));
            open(index);
            drain();
        }
    }
}

void ProgramAnalysis::drain() {
    for (; !queue_.empty(); queue_.pop_front()) {
        refresh(queue_.front());
    }
}

void ProgramAnalysis::refresh(uint32_t function) {
    Summary& summary = summaries_[function];
    if (!summary.isStale || summary.isRunning || depth_ >= deepestNesting) {
        return;
    }
    summary.isStale = false;
    summary.isRunning = true;
    ++depth_;
    summary.analysis->run();
    --depth_;
    summary.isRunning = false;
}

void ProgramAnalysis::markStale(uint32_t function) {
    Summary& summary = summaries_[function];
    summary.isReached = true;
    if (summary.analysis && !std::exchange(summary.isStale, true)) {
        queue_.push_back(function);
    }
}

const Fact& ProgramAnalysis::parameter(uint32_t function, size_t slot) const {
    static const Fact unknown = Fact::of(types::raw);
    const std::vector<Growing>& parameters = summaries_[function].parameters;
    return slot < parameters.size() ? parameters[slot].fact : unknown;
}

const Fact& ProgramAnalysis::capture(uint32_t function, size_t index) const {
    static const Fact unknown = Fact::of(types::raw);
    const std::vector<Growing>& captures = summaries_[function].captures;
    return index < captures.size() && !captures[index].fact.isEmpty() ? captures[index].fact
                                                                      : unknown;
}

void ProgramAnalysis::pass(uint32_t function, std::span<const Fact> arguments) {
    Summary& summary = summaries_[function];
    bool changed = !summary.isReached;
    for (size_t slot = 0; slot < summary.parameters.size(); ++slot) {
        const Fact argument =
            slot < arguments.size() ? arguments[slot] : Fact::of(types::undefined);
        changed = summary.parameters[slot].absorb(argument) || changed;
    }
    if (changed) {
        markStale(function);
    }
}

void ProgramAnalysis::open(uint32_t function) {
    pass(function, std::vector(summaries_[function].parameters.size(), Fact::of(types::stored)));
}

void ProgramAnalysis::noteCaptures(uint32_t function, std::span<const Fact> captures) {
    Summary& summary = summaries_[function];
    for (size_t index = 0; index < std::min(captures.size(), summary.captures.size()); ++index) {
        if (summary.captures[index].absorb(captures[index])) {
            markStale(function);
        }
    }
    if (module_.program.functions[function].kind == Kind::Closure) {
        open(function);
    }
}

void ProgramAnalysis::grow(Result& result, const Fact& value) {
    if (result.value.absorb(value)) {
        for (const uint32_t reader : std::exchange(result.readers, {})) {
            markStale(reader);
        }
    }
}

void ProgramAnalysis::noteResult(uint32_t function, const Fact& result) {
    Summary& summary = summaries_[function];
    const Fact returned = result.mayBe(types::reference) ? Fact::of(types::passed) : result;
    grow(summary.result, returned);
    if (summary.group != nullptr) {
        grow(summary.group->result, returned);
    }
}

Fact ProgramAnalysis::callFunction(uint32_t caller, uint32_t callee,
                                   std::span<const Fact> arguments) {
    pass(callee, arguments);
    refresh(callee);
    summaries_[callee].result.readers.insert(caller);
    return summaries_[callee].result.value.fact;
}

Fact ProgramAnalysis::callMethod(uint32_t caller, std::string_view name,
                                 std::span<const Fact> arguments) {
    const auto found = methods_.find(lowercased(name));
    if (found == methods_.end()) {
        return Fact::of(types::passed);
    }
    MethodGroup& group = found->second;
    bool changed = !std::exchange(group.wasCalled, true);
    std::vector<Fact> merged;
    for (size_t slot = 0; slot < group.arguments.size(); ++slot) {
        const Fact argument =
            slot < arguments.size() ? arguments[slot] : Fact::of(types::undefined);
        changed = group.arguments[slot].absorb(argument) || changed;
        merged.push_back(group.arguments[slot].fact);
    }
    for (size_t member = 0; changed && member < group.members.size(); ++member) {
        pass(group.members[member], merged);
        refresh(group.members[member]);
    }
    if (!group.isComplete) {
        return Fact::of(types::passed);
    }
    group.result.readers.insert(caller);
    return group.result.value.fact;
}

Fact ProgramAnalysis::callConstructor(uint32_t caller) {
    const Fact null = Fact::of(types::null);
    const auto found = methods_.find("__construct");
    if (found == methods_.end()) {
        return null;
    }
    found->second.result.readers.insert(caller);
    return found->second.isAliased ? Fact::of(types::passed)
                                   : null | found->second.result.value.fact;
}

void ProgramAnalysis::openFunctions(std::string_view name) {
    for (auto [entry, end] = functions_.equal_range(unqualified(name)); entry != end; ++entry) {
        open(entry->second);
    }
}

void ProgramAnalysis::openMethods(std::string_view name) {
    if (const auto found = methods_.find(lowercased(name)); found != methods_.end()) {
        for (const uint32_t member : found->second.members) {
            open(member);
        }
    }
}

void ProgramAnalysis::openEverything() {
    if (std::exchange(isEverythingOpen_, true)) {
        return;
    }
    for (uint32_t index = 0; index < summaries_.size(); ++index) {
        const Kind kind = module_.program.functions[index].kind;
        if (kind == Kind::Function || kind == Kind::Method) {
            open(index);
        }
    }
}

} // namespace howdah::passes
