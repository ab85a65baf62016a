// Spares the optimizer what is huge, cannot run or runs seldom.
#include "compiler/backend/plan/efforts.h"

#include "compiler/backend/plan/frequency.h"
#include "compiler/backend/plan/reachability.h"

namespace howdah::backend {
namespace {

/// Guessing wrong slows a function to the speed of -O0, so a program that compiles quickly anyway
/// takes no such risk.
bool isLarge(const ir::Module& module) {
    constexpr size_t mostInstructions = 12'000;
    size_t instructions = 0;
    for (const ir::Function& function : module.functions) {
        instructions += instructionCount(function);
    }
    return instructions > mostInstructions;
}

Effort effortFor(const FunctionFacts& facts, bool runsOften) {
    if (facts.isHuge()) {
        return facts.hasLoops() ? Effort::Loops : Effort::Quick;
    }
    return runsOften || facts.hasLoops() ? Effort::Full : Effort::Quick;
}

/// For a listing, all do: whoever asks for one at -O2 wants to see what the optimizer makes.
std::vector<bool> whichRunOften(const Plan& plan) {
    using Kind = abi::FunctionDeclaration::Kind;
    std::vector<bool> runsOften(plan.source.functions.size(), true);
    if (plan.purpose == Purpose::Listing) {
        return runsOften;
    }
    if (isLarge(plan.source)) {
        runsOften = guessWhichRunOften(plan.source, plan.analyses->facts);
    }
    for (size_t index = 1; index < runsOften.size(); ++index) {
        const Kind kind = plan.source.program.functions[index].kind;
        runsOften[index] = runsOften[index] && kind != Kind::Script && kind != Kind::Initializer;
    }
    return runsOften;
}

} // namespace

std::vector<Effort> chooseEfforts(const Plan& plan) {
    // Without fast paths the code is all calls, which leaves nothing to optimize.
    std::vector<Effort> efforts(plan.source.functions.size(), Effort::Quick);
    if (plan.analyses) {
        const std::vector<bool> runsOften = whichRunOften(plan);
        for (size_t index = 0; index < efforts.size(); ++index) {
            efforts[index] = effortFor(plan.analyses->facts[index], runsOften[index]);
        }
    }
    const std::vector<bool> isReachable = findReachableFunctions(plan.source);
    for (size_t index = 0; index < efforts.size(); ++index) {
        const bool isWanted = isReachable[index] || plan.purpose == Purpose::Listing;
        if (!isWanted || plan.source.functions[index].blocks.empty()) {
            efforts[index] = Effort::None;
        }
    }
    return efforts;
}

} // namespace howdah::backend
