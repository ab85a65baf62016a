// Starts a module for each unit, and gathers what the units need from the data module.
#include "compiler/backend/native_program.h"

#include "compiler/backend/module_state.h"
#include "compiler/backend/translate/program.h"
#include "compiler/backend/translate/program_data.h"

namespace howdah::backend {

NativeProgram::NativeProgram(const ir::Module& module, const CodeOptions& options, Purpose purpose,
                             std::function<bool()> isCancelled)
    : shared(new SharedState{Plan(module, options, purpose), std::move(isCancelled)}) {}

NativeProgram::~NativeProgram() = default;

std::span<const Unit> NativeProgram::units() const {
    return shared->plan.units;
}

std::unique_ptr<NativeModule> NativeProgram::translate(const Unit& unit) {
    auto state = std::make_unique<ModuleState>(
        *shared, unit.effort == Effort::Full ? Optimization::O2 : Optimization::O0);
    state->start();
    Translation translation = translateUnit(shared->plan, unit, *state->module);
    state->error = std::move(translation.error);
    state->lineIds =
        std::make_shared<const std::vector<ir::InstructionId>>(std::move(translation.lineIds));
    state->verify(*state->module);
    const std::lock_guard lock(shared->demandsMutex);
    shared->demands.take(translation.demands);
    return std::make_unique<NativeModule>(std::move(state));
}

std::unique_ptr<NativeModule> NativeProgram::translateData() {
    auto state = std::make_unique<ModuleState>(*shared, Optimization::O0);
    state->start();
    state->lineIds = std::make_shared<const std::vector<ir::InstructionId>>();
    const std::lock_guard lock(shared->demandsMutex);
    defineProgramData(shared->plan, shared->demands, *state->module);
    return std::make_unique<NativeModule>(std::move(state));
}

} // namespace howdah::backend
