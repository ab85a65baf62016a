// Where each of a function's variables lives.
//
// Every variable has a slot, which the runtime can be given: an argument slot, a global, a slot of
// the including scope or of the generator, or stack memory. At -O2 a variable that nothing
// else can reach by name is kept in a cell as well, and is read only from there.
#pragma once

#include "compiler/backend/translate/cell.h"
#include "compiler/backend/translate/frame.h"

#include <vector>

namespace howdah::backend {

/// Whether the runtime may reach the function's variables other than through its instructions.
bool exposesVariables(const ir::Function& function);

class Variables {
public:
    /// Emits the code that finds the slots and leaves the variables undefined.
    Variables(Builder& builder, uint32_t function, const Frame& frame);

    /// Exactly what the variable holds, which is known to be within `type`.
    Operand read(ir::VariableId variable, ir::Type type = ir::types::raw);
    void write(ir::VariableId variable, const Operand& value);

    bool isInCell(ir::VariableId variable) const {
        return static_cast<bool>(homes[variable.index].cell);
    }
    /// For a variable in a cell, the slot is good only between `copyOut` and `copyIn`.
    Slot slot(ir::VariableId variable) const {
        return {homes[variable.index].address, Region::VariableSlot};
    }
    void copyOut(ir::VariableId variable);
    void copyIn(ir::VariableId variable);
    /// Stores the parameters that came in registers in their slots.
    void storeParameters();

    /// The variable that a `place` op gave this value for, if there is one.
    ir::VariableId variableOfPlace(ir::ValueId place) const;

    /// Emits `scope.attach`.
    void attach();

private:
    struct Home {
        llvm::Value* address = nullptr;
        /// Backtraces or the end of the program read the slot, so it follows the cell.
        bool isWatched = false;
        Cell cell;
    };

    void findSlots(llvm::Value* frame);
    void findPlaces();
    /// Tells the step recording where the slots are.
    void announce();
    void makeCells(const std::vector<Operand>& arguments);
    ir::Type heldType(ir::VariableId variable) const;

    Builder& builder;
    const ir::Function& function;
    bool isMain;
    bool isScript;
    bool isGenerator;
    std::vector<Home> homes;
    llvm::DenseMap<uint32_t, ir::VariableId> places;
};

} // namespace howdah::backend
