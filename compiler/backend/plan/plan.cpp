// Runs the analyses, and groups the functions into units.
#include "compiler/backend/plan/plan.h"

#include "compiler/backend/fast/register_entries.h"
#include "compiler/backend/plan/efforts.h"

#include <algorithm>
#include <map>

namespace howdah::backend {
namespace {

/// Each unit costs about a millisecond, and an edit recompiles the whole of its unit.
constexpr size_t usualUnitSize = 400;
/// Whatever its size, a function costs LLVM as much as this many more instructions would.
constexpr size_t functionOverhead = 10;

/// A function ends its unit by chance, with odds that grow with its size. Since nothing but the
/// function itself decides, an edit cannot move the bounds past the next such function.
bool endsUnit(std::string_view symbol, size_t instructions) {
    constexpr uint64_t goldenRatio = 0x9e3779b97f4a7c15;
    return ((abi::hashBytes(symbol) * goldenRatio) >> 32) % usualUnitSize < instructions;
}

std::vector<Unit> groupIntoUnits(const Plan& plan) {
    std::vector<Unit> units;
    std::map<Effort, size_t> openUnits;
    for (uint32_t index = 0; index < plan.efforts.size(); ++index) {
        const Effort effort = plan.efforts[index];
        if (effort == Effort::None) {
            continue;
        }
        const size_t size = instructionCount(plan.source.functions[index]) + functionOverhead;
        // A script changes whenever a line is added to a function above its code.
        const bool standsAlone = effort == Effort::Loops || size >= usualUnitSize || index == 0;
        if (standsAlone) {
            units.push_back({{index}, effort, size});
            continue;
        }
        const auto [open, isNew] = openUnits.try_emplace(effort, units.size());
        Unit& unit = isNew ? units.emplace_back(Unit{.effort = effort}) : units[open->second];
        unit.functions.push_back(index);
        unit.instructions += size;
        if (endsUnit(plan.symbols.ofFunction(index), size) ||
            unit.instructions > 3 * usualUnitSize) {
            openUnits.erase(open);
        }
    }
    return units;
}

bool callsBuiltin(const ir::Module& module, std::string_view name) {
    const auto isCall = [name](const ir::Instruction& instruction) {
        return instruction.op == ir::Op::CallBuiltin && instruction.name.str() == name;
    };
    return std::ranges::any_of(module.functions, [&](const ir::Function& function) {
        return std::ranges::any_of(function.blocks, [&](const ir::Block& block) {
            return std::ranges::any_of(block.instructions, isCall);
        });
    });
}

} // namespace

Analyses::Analyses(const ir::Module& module)
    : classes(module.program), countsRoots(callsBuiltin(module, "gc_status")) {
    for (uint32_t index = 0; index < module.functions.size(); ++index) {
        facts.emplace_back(module, classes, index);
    }
    guesses.emplace(module, facts);
    readOnly.emplace(facts);
}

Plan::Plan(const ir::Module& source, const CodeOptions& wanted, Purpose purpose)
    : source(source), options(wanted), purpose(purpose),
      symbols(source, purpose == Purpose::Listing) {
    options.heapDebug |= options.trace;
    if (options.hasFastPaths()) {
        analyses.emplace(source);
        registerEntries = planRegisterEntries(analyses->facts);
    }
    efforts = chooseEfforts(*this);
    std::erase_if(registerEntries,
                  [this](const auto& entry) { return efforts[entry.first] != Effort::Full; });
    units = groupIntoUnits(*this);
}

std::string Plan::entrySymbol(uint32_t function) const {
    const std::string& symbol = symbols.ofFunction(function);
    return registerEntries.contains(function) ? symbol + std::string(Symbols::entrySuffix) : symbol;
}

} // namespace howdah::backend
