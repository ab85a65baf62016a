// Walks the functions and their blocks.
#include "compiler/backend/translate/program.h"

#include "compiler/backend/translate/compact.h"

namespace howdah::backend {
namespace {

void translateFunction(Globals& globals, Locations& locations, uint32_t index) {
    Builder builder(globals, globals.entry(index));
    builder.SetCurrentDebugLocation(locations.beginFunction(index));
    Activation activation(builder, locations, index);
    while (const ir::BlockId block = activation.enterNextBlock()) {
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
    for (uint32_t index = 0; index < module.functions.size(); ++index) {
        if (globals.entry(index) != nullptr) {
            translateFunction(globals, locations, index);
        }
    }
    globals.finish();
    locations.finish();
    return globals.error;
}

} // namespace howdah::backend
