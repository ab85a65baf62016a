// Walks the functions and their blocks.
#include "compiler/backend/translate/program.h"

#include "compiler/backend/fast/hot_code.h"
#include "compiler/backend/fast/register_entries.h"
#include "compiler/backend/translate/compact.h"

namespace howdah::backend {
namespace {

/// What the fast paths need to know.
struct Analyses {
    explicit Analyses(const ir::Module& module) : classes(module.program) {
        for (uint32_t index = 0; index < module.functions.size(); ++index) {
            facts.emplace_back(module, classes, index);
        }
        guesses.emplace(module, facts);
    }

    Classes classes;
    std::deque<FunctionFacts> facts;
    std::optional<Guesses> guesses;
};

void translateFunction(Globals& globals, Locations& locations,
                       const std::optional<Analyses>& analyses, uint32_t index) {
    Builder builder(globals, globals.code(index));
    builder.SetCurrentDebugLocation(locations.beginFunction(index));
    Activation activation(builder, locations, index);
    std::optional<HotCode> hotCode;
    if (analyses) {
        hotCode.emplace(activation, analyses->facts[index], *analyses->guesses);
        if (hotCode->facts.isHuge() && !hotCode->facts.hasLoops()) {
            builder.function->addFnAttr(llvm::Attribute::OptimizeNone);
            builder.function->addFnAttr(llvm::Attribute::NoInline);
        }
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

} // namespace

std::string translateProgram(const ir::Module& module, const CodeOptions& options, Purpose purpose,
                             llvm::Module& output) {
    Globals globals(module, options, output);
    Locations locations(globals, purpose);
    std::optional<Analyses> analyses;
    if (globals.hasFastPaths()) {
        analyses.emplace(module);
        declareRegisterEntries(globals, analyses->facts);
    }
    for (uint32_t index = 0; index < module.functions.size(); ++index) {
        if (globals.entry(index) != nullptr) {
            translateFunction(globals, locations, analyses, index);
        }
    }
    globals.finish();
    locations.finish();
    return globals.error;
}

} // namespace howdah::backend
