// Counts each function's runs, up to a small limit that any loop or recursion reaches.
#include "compiler/backend/plan/frequency.h"

#include "compiler/backend/plan/mentions.h"
#include "compiler/ir/uses.h"
#include "runtime/abi/builtins.h"

#include <algorithm>
#include <map>

namespace howdah::backend {
namespace {

using ir::Op;
using Kind = abi::FunctionDeclaration::Kind;

constexpr uint32_t manyRuns = 8;

bool isCalledByRuntime(const std::string& method) {
    return method != "__construct" && (method.starts_with("__") || method.starts_with('$') ||
                                       !abi::findBuiltinMethods(method).empty());
}

/// A file that declares something cannot be included twice; a template can.
bool declaresAnything(const ir::Function& script) {
    return std::ranges::any_of(script.blocks, [](const ir::Block& block) {
        return std::ranges::any_of(block.instructions, [](const ir::Instruction& instruction) {
            return instruction.op == Op::DeclareClass || instruction.op == Op::DeclareFunction;
        });
    });
}

bool isExceptional(const ir::Block& block) {
    return block.isCleanup ||
           (!block.instructions.empty() && block.instructions.back().op == Op::Throw);
}

class RunCounter {
public:
    RunCounter(const ir::Module& module, const std::deque<FunctionFacts>& facts)
        : module(module), facts(facts), runs(facts.size()), pending(facts.size()) {
        for (uint32_t index = 0; index < facts.size(); ++index) {
            const abi::FunctionDeclaration& declaration = facts[index].declaration;
            if (declaration.kind == Kind::Function || declaration.kind == Kind::Method) {
                const std::string name = lastIdentifier(declaration.name);
                byName[name].push_back(index);
                byReversedName[{name.rbegin(), name.rend()}].push_back(index);
            }
            add(index, runsWithoutCall(index));
        }
        forEachMention(module.program,
                       [this](const std::string& name) { addNamed(name, manyRuns); });
    }

    std::vector<uint32_t> count() {
        while (!waiting.empty()) {
            const uint32_t index = waiting.front();
            waiting.pop_front();
            visit(facts[index], std::exchange(pending[index], 0));
        }
        return std::move(runs);
    }

private:
    using Index = std::map<std::string, std::vector<uint32_t>>;

    uint32_t runsWithoutCall(uint32_t index) const {
        switch (facts[index].declaration.kind) {
        case Kind::Script:
            return index == 0 || declaresAnything(facts[index].function) ? 1 : manyRuns;
        case Kind::Initializer:
            return 1;
        case Kind::Method:
            return isCalledByRuntime(facts[index].declaration.name) ? manyRuns : 0;
        default:
            return 0;
        }
    }

    void add(uint32_t function, uint32_t more) {
        more = std::min(more, manyRuns - runs[function]);
        if (more != 0 && pending[function] == 0) {
            waiting.push_back(function);
        }
        runs[function] += more;
        pending[function] += more;
    }

    /// A name is dropped once its functions can gain no more, which keeps the work linear.
    void addNamed(const std::string& name, uint32_t more) {
        const auto found = byName.find(name);
        if (found == byName.end()) {
            return;
        }
        for (const uint32_t function : found->second) {
            add(function, more);
        }
        if ((nameRuns[name] += more) >= manyRuns) {
            byName.erase(found);
        }
    }

    void addStartingWith(Index& index, const std::string& start) {
        auto entry = start.empty() ? index.end() : index.lower_bound(start);
        for (; entry != index.end() && entry->first.starts_with(start);
             entry = index.erase(entry)) {
            for (const uint32_t function : entry->second) {
                add(function, manyRuns);
            }
        }
    }

    /// `'visit' . $kind` and `$name . 'Action'` may be the names of methods.
    void visitConcatenation(const FunctionFacts& function, const ir::Instruction& instruction) {
        if (instruction.operands.empty()) {
            return;
        }
        if (const std::string* start = function.textOf(instruction.operands.front())) {
            addStartingWith(byName, lastIdentifier(*start));
        }
        if (const std::string* end = function.textOf(instruction.operands.back())) {
            if (const std::string name = lastIdentifier(*end); name.size() == end->size()) {
                addStartingWith(byReversedName, {name.rbegin(), name.rend()});
            }
        }
    }

    void visitMethodLookup(const FunctionFacts& function, const ir::Instruction& lookup,
                           uint32_t times) {
        if (const std::string* name = function.textOf(lookup.operands[1])) {
            return addNamed(lastIdentifier(*name), times);
        }
        // The name may come from the input, as in an interpreter's `$this->$command()`.
        const ir::Instruction* origin = function.originOf(lookup.operands[1]);
        if (function.function.owner >= 0 && (origin == nullptr || origin->op != Op::Concat)) {
            for (const uint32_t method : module.program.classes[function.function.owner].methods) {
                add(method, manyRuns);
            }
        }
    }

    void visit(const FunctionFacts& function, const ir::Instruction& instruction, uint32_t times) {
        switch (instruction.op) {
        case Op::LookupMethod:
        case Op::LookupStatic:
            return visitMethodLookup(function, instruction, times);
        case Op::LookupFunction:
            return addNamed(lastIdentifier(instruction.name), times);
        case Op::LookupConstructor:
            return visitConstruction(function, instruction, times);
        case Op::Concat:
            return visitConcatenation(function, instruction);
        case Op::CallDirect:
            add(instruction.function, times);
            break;
        case Op::ClosureNew:
        case Op::GeneratorNew:
            add(instruction.function, manyRuns);
            break;
        default:
            break;
        }
        visitLiterals(function.function, instruction);
    }

    /// Any string may become a callback, other than the key or the member's name at a site.
    void visitLiterals(const ir::Function& function, const ir::Instruction& instruction) {
        const bool hasKey =
            ir::info(instruction.op).hasAttribute('S') && instruction.operands.size() > 1;
        ir::forEachUsedValue(instruction, [&](ir::ValueId value) {
            const abi::Constant* literal = function.literalOf(value);
            if (literal != nullptr && !(hasKey && value == instruction.operands[1])) {
                forEachMention(*literal,
                               [this](const std::string& name) { addNamed(name, manyRuns); });
            }
        });
    }

    void visitConstruction(const FunctionFacts& function, const ir::Instruction& lookup,
                           uint32_t times) {
        if (const uint32_t target = function.likelyTarget(lookup); target != abi::noFunction) {
            return add(target, times);
        }
        const ir::Instruction* object = function.originOf(lookup.operands[0]);
        const ir::Instruction* type = object != nullptr && object->op == Op::ObjectNew
                                          ? function.originOf(object->operands[0])
                                          : nullptr;
        if (type == nullptr || type->op != Op::ClassLookup) {
            addNamed("__construct", times);
        }
    }

    void visit(const FunctionFacts& function, uint32_t times) {
        for (ir::BlockId id{0}; id.index < function.function.blocks.size(); ++id.index) {
            if (isExceptional(function.function[id])) {
                continue;
            }
            const bool mayRepeat = function.hasLoops() && function.isHot(id);
            for (const ir::Instruction& instruction : function.function[id].instructions) {
                visit(function, instruction, mayRepeat ? manyRuns : times);
            }
        }
    }

    const ir::Module& module;
    const std::deque<FunctionFacts>& facts;
    Index byName;
    Index byReversedName;
    std::map<std::string, uint32_t> nameRuns;
    std::vector<uint32_t> runs;
    std::vector<uint32_t> pending; ///< The runs that have not been passed on to callees.
    std::deque<uint32_t> waiting;
};

} // namespace

std::vector<bool> guessWhichRunOften(const ir::Module& module,
                                     const std::deque<FunctionFacts>& facts) {
    std::vector<bool> runsOften;
    for (const uint32_t runs : RunCounter(module, facts).count()) {
        runsOften.push_back(runs == manyRuns);
    }
    return runsOften;
}

} // namespace howdah::backend
