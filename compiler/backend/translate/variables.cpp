// Lays out a function's variables, and reads and writes them.
#include "compiler/backend/translate/variables.h"

#include "compiler/backend/translate/generator_slots.h"

namespace howdah::backend {

using FunctionKind = abi::FunctionDeclaration::Kind;

bool exposesVariables(const ir::Function& function) {
    const auto exposes = [&function](const ir::Instruction& instruction) {
        // A place that is handed to a block is no longer known to be its variable's.
        for (const ir::Edge& edge : instruction.targets) {
            if (llvm::any_of(edge.arguments, [&](ir::ValueId value) {
                    return function.typeOf(value).mayBe(ir::types::place);
                })) {
                return true;
            }
        }
        return instruction.op == ir::Op::ScopeAttach;
    };
    return llvm::any_of(function.blocks, [&](const ir::Block& block) {
        return llvm::any_of(block.instructions, exposes);
    });
}

Variables::Variables(Builder& builder, uint32_t index, const Frame& frame)
    : builder(builder), function(builder.globals.source.functions[index]), isMain(index == 0),
      homes(function.variables.size()) {
    const FunctionKind kind = builder.globals.source.program.functions[index].kind;
    isScript = kind == FunctionKind::Script;
    isGenerator = kind == FunctionKind::GeneratorBody;
    findSlots(frame.isAbsent() ? nullptr : frame.address());
    if (builder.globals.hasFastPaths()) {
        findPlaces();
        makeCells(frame.registerArguments());
    }
    if (builder.globals.options.trace) {
        announce();
    }
}

void Variables::findSlots(llvm::Value* frame) {
    llvm::Value* generatorSlots = nullptr;
    std::vector<size_t> slotNumbers;
    if (isGenerator) {
        slotNumbers = GeneratorSlots(function).ofVariable;
        generatorSlots =
            builder.load(builder.load(frame, field::frameGenerator), field::generatorSlots);
    }
    for (size_t index = 0; index < homes.size(); ++index) {
        const ir::Variable& variable = function.variables[index];
        Home& home = homes[index];
        home.isWatched = true;
        if (variable.parameter >= 0 && frame != nullptr) {
            home.address = builder.argumentSlot(frame, variable.parameter).address;
        } else if (isGenerator) {
            home.address = builder.at(generatorSlots, slotNumbers[index] * sizeof(abi::Value));
        } else if (isScript && !variable.isHidden()) {
            llvm::Constant* name = builder.globals.stringLiteral(variable.name);
            if (isMain) {
                home.address =
                    builder.globals.zeroed("global." + variable.name, sizeof(abi::Value));
            } else {
                home.address = builder.callRuntime("hw_scope_slot", builder.getPtrTy(), {name});
            }
        } else {
            home.isWatched = false;
            home.address = builder.allocateBytes(sizeof(abi::Value), variable.name);
            if (!builder.globals.hasFastPaths()) {
                builder.store({home.address, Region::VariableSlot},
                              builder.unit(ir::types::undefined));
            }
        }
    }
}

void Variables::findPlaces() {
    for (const ir::Block& block : function.blocks) {
        for (const ir::Instruction& instruction : block.instructions) {
            if (instruction.op == ir::Op::PlaceVariable && instruction.result) {
                places[instruction.result.index] = instruction.variable;
            }
        }
    }
}

void Variables::makeCells(const std::vector<Operand>& arguments) {
    const bool isExposed = isScript || exposesVariables(function);
    std::vector<bool> isAddressed(homes.size(), isGenerator);
    for (const ir::Block& block : function.blocks) {
        if (block.instructions.empty()) {
            continue;
        }
        for (const ir::Edge& edge : block.instructions.back().targets) {
            for (const ir::ValueId argument : edge.arguments) {
                if (const ir::VariableId variable = variableOfPlace(argument)) {
                    isAddressed[variable.index] = true;
                }
            }
        }
    }
    for (ir::VariableId id{0}; id.index < homes.size(); ++id.index) {
        Home& home = homes[id.index];
        const ir::Variable& variable = function[id];
        const Operand undefined = builder.unit(ir::types::undefined);
        if (isAddressed[id.index] || (isExposed && !variable.isPrivate)) {
            if (!home.isWatched) {
                write(id, undefined);
            }
            continue;
        }
        const bool isInRegister = variable.parameter >= 0 && !arguments.empty();
        const Operand first = isInRegister     ? arguments[variable.parameter]
                              : home.isWatched ? read(id)
                                               : undefined;
        home.cell = Cell(builder, heldType(id), variable.name);
        home.cell.write(builder, first);
    }
}

void Variables::storeParameters() {
    for (ir::VariableId id{0}; id.index < homes.size(); ++id.index) {
        if (function[id].parameter >= 0) {
            builder.store(slot(id), read(id));
        }
    }
}

ir::Type Variables::heldType(ir::VariableId variable) const {
    const ir::Type type = function[variable].type | ir::types::undefined;
    return function[variable].isPrivate ? type.without(ir::types::reference) : type;
}

Operand Variables::read(ir::VariableId variable, ir::Type type) {
    if (const Cell& cell = homes[variable.index].cell) {
        return builder.narrow(cell.read(builder), type);
    }
    const ir::Type held = heldType(variable) & type;
    return builder.load(slot(variable), held.isEmpty() ? type : held);
}

void Variables::write(ir::VariableId variable, const Operand& value) {
    const Home& home = homes[variable.index];
    if (home.cell) {
        home.cell.write(builder, value);
    }
    if (!home.cell || home.isWatched) {
        builder.store(slot(variable), value);
    }
}

void Variables::copyOut(ir::VariableId variable) {
    const Home& home = homes[variable.index];
    if (home.cell && !home.isWatched) {
        builder.store(slot(variable), home.cell.read(builder));
    }
}

void Variables::copyIn(ir::VariableId variable) {
    if (const Cell& cell = homes[variable.index].cell) {
        cell.write(builder, builder.load(slot(variable), heldType(variable)));
    }
}

ir::VariableId Variables::variableOfPlace(ir::ValueId place) const {
    return places.lookup(place.index);
}

void Variables::announce() {
    builder.callRuntime("hw_trace_enter", builder.getVoidTy(), {});
    for (size_t index = 0; index < homes.size(); ++index) {
        builder.callRuntime(
            "hw_trace_variable", builder.getVoidTy(),
            {builder.globals.stringLiteral(function.variables[index].name), homes[index].address});
    }
}

void Variables::attach() {
    if (isScript && !isMain) {
        return;
    }
    std::vector<std::pair<llvm::Constant*, llvm::Value*>> named;
    for (size_t index = 0; index < homes.size(); ++index) {
        const ir::Variable& variable = function.variables[index];
        if (!variable.isHidden() && (isMain || !homes[index].cell)) {
            named.emplace_back(builder.globals.stringLiteral(variable.name), homes[index].address);
        }
    }

    llvm::Value* table = nullptr;
    if (isMain && isScript) {
        std::vector<llvm::Constant*> words;
        for (const auto& [name, address] : named) {
            words.insert(words.end(), {name, llvm::cast<llvm::Constant>(address)});
        }
        auto* type = llvm::ArrayType::get(builder.getPtrTy(), words.size());
        table = builder.globals.constant("program.globals", llvm::ConstantArray::get(type, words));
    } else {
        table = builder.allocateBytes(named.size() * sizeof(abi::NamedSlot), "scope");
        for (size_t index = 0; index < named.size(); ++index) {
            llvm::Value* row = builder.at(table, index * sizeof(abi::NamedSlot));
            builder.store(row, field::namedSlotName, named[index].first);
            builder.store(row, field::namedSlotAddress, named[index].second);
        }
    }
    builder.callRuntime("hw_scope_attach", builder.getVoidTy(),
                        {table, builder.getInt64(named.size())});
}

} // namespace howdah::backend
