// Walks a unit's functions and their blocks, and copies in the small functions that they call.
#include "compiler/backend/translate/program.h"

#include "compiler/backend/fast/frameless_copies.h"
#include "compiler/backend/fast/hot_code.h"
#include "compiler/backend/fast/register_entries.h"
#include "compiler/backend/translate/compact.h"

namespace howdah::backend {
namespace {

void translateFunction(Globals& globals, Locations& locations, FramelessCopies* frameless,
                       uint32_t index) {
    const std::optional<Analyses>& analyses = globals.plan.analyses;
    if (frameless != nullptr) {
        frameless->defineCalleesOf(index);
    }
    Builder builder(globals, globals.code(index));
    builder.SetCurrentDebugLocation(locations.beginFunction(index, builder.function));
    Activation activation(builder, locations, index);
    std::optional<HotCode> hotCode;
    if (frameless != nullptr) {
        hotCode.emplace(activation, analyses->facts[index], *analyses->guesses, *frameless);
    }
    while (const ir::BlockId block = activation.enterNextBlock()) {
        if (hotCode && hotCode->facts.isHot(block)) {
            hotCode->emit(block);
            continue;
        }
        for (const ir::Instruction& instruction : activation.function[block].instructions) {
            emitCompact(activation, instruction);
        }
    }
}

/// A cheap first test, which spares most functions the translation that the second one needs.
bool mayBeInlined(const Plan& plan, uint32_t index) {
    constexpr size_t mostInstructions = 160;
    size_t size = 0;
    for (const ir::Block& block : plan.source.functions[index].blocks) {
        size += block.isCleanup ? 0 : block.instructions.size();
    }
    return plan.efforts[index] == Effort::Full && size <= mostInstructions;
}

/// LLVM inlines up to about 45 instructions, which are a fraction of those that it starts from.
bool mayBeInlined(const llvm::Function& code) {
    constexpr size_t mostInstructions = 400;
    return code.getInstructionCount() <= mostInstructions ||
           code.hasFnAttribute(llvm::Attribute::AlwaysInline) ||
           code.hasFnAttribute(llvm::Attribute::InlineHint);
}

void importFunction(Globals& globals, Locations& locations, FramelessCopies* frameless,
                    uint32_t index) {
    llvm::Function* code = globals.code(index);
    if (!code->isDeclaration() || code->use_empty() || !mayBeInlined(globals.plan, index)) {
        return;
    }
    translateFunction(globals, locations, frameless, index);
    if (mayBeInlined(*code)) {
        code->setLinkage(llvm::Function::AvailableExternallyLinkage);
    } else {
        code->deleteBody();
    }
}

/// The copies are there to be inlined, and get no machine code of their own. Without a limit on
/// the depth, each unit could come to hold most of a program of small functions.
void importSmallCallees(Globals& globals, Locations& locations, FramelessCopies* frameless) {
    constexpr int deepestCall = 3;
    size_t next = 0;
    for (int depth = 0; depth < deepestCall; ++depth) {
        for (const size_t end = globals.declaredFunctions.size(); next < end; ++next) {
            importFunction(globals, locations, frameless, globals.declaredFunctions[next]);
        }
    }
}

} // namespace

Translation translateUnit(const Plan& plan, const Unit& unit, llvm::Module& output) {
    CodeOptions options = plan.options;
    if (unit.effort == Effort::Quick) {
        options.optimization = Optimization::O0;
    }
    Globals globals(plan, options, output);
    Locations locations(globals, plan.purpose);
    std::optional<FramelessCopies> copies;
    FramelessCopies* frameless =
        globals.hasFastPaths() ? &copies.emplace(globals, locations, *plan.analyses) : nullptr;
    for (const uint32_t index : unit.functions) {
        translateFunction(globals, locations, frameless, index);
        if (globals.registerEntry(index) != nullptr) {
            defineOrdinaryEntry(globals, index);
        }
    }
    if (globals.hasFastPaths()) {
        importSmallCallees(globals, locations, frameless);
    }
    locations.finish();
    return {std::move(globals.demands), std::move(locations.lineIds), std::move(globals.error)};
}

} // namespace howdah::backend
