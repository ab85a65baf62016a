// Follows direct calls from everything that the runtime may enter by itself.
#include "compiler/backend/plan/reachability.h"

#include "compiler/backend/analysis/builtin_table.h"
#include "compiler/backend/plan/mentions.h"

#include <unordered_set>

namespace howdah::backend {
namespace {

using Kind = abi::FunctionDeclaration::Kind;

std::vector<uint32_t> findRoots(const ir::Module& module) {
    // A builtin may call a function that a setting or an option names.
    std::unordered_set<std::string> mentions;
    const auto note = [&mentions](const std::string& name) {
        mentions.insert(name);
    };
    forEachMention(module.program, note);
    for (const ir::Function& function : module.functions) {
        for (const abi::Constant& literal : function.literals) {
            forEachMention(literal, note);
        }
    }

    std::vector<uint32_t> roots{0};
    for (uint32_t index = 1; index < module.functions.size(); ++index) {
        const abi::FunctionDeclaration& declaration = module.program.functions[index];
        const bool isMadeByCode =
            declaration.kind == Kind::Closure || declaration.kind == Kind::GeneratorBody;
        if (declaration.kind == Kind::Function ? mentions.contains(lastIdentifier(declaration.name))
                                               : !isMadeByCode) {
            roots.push_back(index);
        }
    }
    return roots;
}

} // namespace

std::vector<bool> findReachableFunctions(const ir::Module& module) {
    std::vector<bool> isReachable(module.functions.size(),
                                  module.isParsed || needsBuiltinTable(module));
    if (isReachable.empty() || isReachable[0]) {
        return isReachable;
    }
    for (std::vector<uint32_t> waiting = findRoots(module); !waiting.empty();) {
        const uint32_t index = waiting.back();
        waiting.pop_back();
        if (isReachable[index]) {
            continue;
        }
        isReachable[index] = true;
        for (const ir::Block& block : module.functions[index].blocks) {
            for (const ir::Instruction& instruction : block.instructions) {
                if (instruction.function != abi::noFunction &&
                    instruction.op != ir::Op::DeclareFunction) {
                    waiting.push_back(instruction.function);
                }
            }
        }
    }
    return isReachable;
}

} // namespace howdah::backend
