// Spares the optimizer what is huge or runs once.
#include "compiler/backend/plan/efforts.h"

namespace howdah::backend {
namespace {

Effort effortFor(const Plan& plan, uint32_t index) {
    using Kind = abi::FunctionDeclaration::Kind;
    if (plan.source.functions[index].blocks.empty()) {
        return Effort::None;
    }
    // Without fast paths the code is all calls, which leaves nothing to optimize.
    if (!plan.analyses) {
        return Effort::Quick;
    }
    const FunctionFacts& facts = plan.analyses->facts[index];
    if (facts.isHuge()) {
        return facts.hasLoops() ? Effort::Loops : Effort::Quick;
    }
    // Whoever asks for a listing at -O2 wants to see what the optimizer does.
    if (plan.purpose == Purpose::Listing || index == 0 || facts.hasLoops()) {
        return Effort::Full;
    }
    const Kind kind = facts.declaration.kind;
    return kind == Kind::Script || kind == Kind::Initializer ? Effort::Quick : Effort::Full;
}

} // namespace

std::vector<Effort> chooseEfforts(const Plan& plan) {
    std::vector<Effort> efforts;
    for (uint32_t index = 0; index < plan.source.functions.size(); ++index) {
        efforts.push_back(effortFor(plan, index));
    }
    return efforts;
}

size_t instructionCount(const ir::Function& function) {
    size_t count = 0;
    for (const ir::Block& block : function.blocks) {
        count += block.instructions.size();
    }
    return count;
}

} // namespace howdah::backend
