// Adds up the executions of the counting ops.
#include "compiler/triage/savings.h"

namespace howdah::triage {

uint64_t executedCounting(const ir::Module& module, const Analysis& analysis) {
    uint64_t total = 0;
    for (const ir::Function& function : module.functions) {
        for (const ir::Block& block : function.blocks) {
            for (const ir::Instruction& instruction : block.instructions) {
                const auto runs = analysis.executions.find(instruction.id);
                if (ir::info(instruction.op).has(ir::Counts) && runs != analysis.executions.end()) {
                    total += runs->second;
                }
            }
        }
    }
    return total;
}

} // namespace howdah::triage
