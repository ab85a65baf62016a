// Numbers the slots of a generator, one kind of variable after another.
#include "compiler/backend/translate/generator_slots.h"

namespace howdah::backend {
namespace {

bool waitsForFinally(const ir::Variable& variable) {
    return variable.name.starts_with(".result") || variable.name.starts_with(".exception");
}

} // namespace

GeneratorSlots::GeneratorSlots(const ir::Function& body) : ofVariable(body.variables.size()) {
    const std::vector<ir::Variable>& variables = body.variables;
    for (size_t index = variables.size(); index-- > 0;) {
        if (variables[index].parameter < 0 && waitsForFinally(variables[index])) {
            ofVariable[index] = waitingCount++;
        }
    }
    count = waitingCount;
    for (const bool hidden : {false, true}) {
        for (size_t index = 0; index < variables.size(); ++index) {
            const ir::Variable& variable = variables[index];
            if (variable.parameter < 0 && variable.isHidden() == hidden &&
                !waitsForFinally(variable)) {
                ofVariable[index] = count++;
                namedCount += hidden ? 0 : 1;
            }
        }
    }
}

} // namespace howdah::backend
