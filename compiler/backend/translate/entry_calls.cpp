// Reads an op's row in the op table, and passes its operands and attributes accordingly.
#include "compiler/backend/translate/entry_calls.h"

#include "runtime/abi/builtin_record.h"
#include "runtime/abi/builtins.h"
#include "runtime/abi/entry/calls.h"

namespace howdah::backend {
namespace {

using ir::Op;
using EntryArguments = llvm::SmallVector<llvm::Value*, 10>;

std::string entryName(const ir::OpInfo& row) {
    std::string name = "hw_" + std::string(row.spelling);
    std::replace(name.begin(), name.end(), '.', '_');
    return name;
}

llvm::Type* entryResultType(Builder& builder, const ir::OpInfo& row) {
    if (row.result == ir::ResultKind::None) {
        return builder.getVoidTy();
    }
    return needsTag(row.type) ? builder.globals.valueType : builder.payloadType(row.type);
}

void passOperands(Activation& activation, const ir::Instruction& instruction, const ir::OpInfo& row,
                  EntryArguments& arguments) {
    Builder& builder = activation.builder;
    EntryArguments singleWords;
    for (size_t index = 0; index < row.fixedOperandCount(); ++index) {
        const Operand operand = activation.operand(instruction, index);
        switch (row.operand(index)) {
        case 'k':
            singleWords.push_back(builder.pointer(operand));
            break;
        case 'i':
            singleWords.push_back(builder.word(operand));
            break;
        case 'p':
        case 'f':
            arguments.append({builder.pointer(operand), operand.tag});
            break;
        default:
            arguments.append({builder.word(operand), operand.tag});
        }
    }
    arguments.append(singleWords);
    if (row.isVariadic()) {
        const size_t first = row.fixedOperandCount();
        llvm::Value* frame = storeArguments(activation, instruction, first, 0);
        arguments.append({builder.argumentSlot(frame, 0).address,
                          builder.getInt64(instruction.operands.size() - first)});
    }
}

void passVariable(Activation& activation, const ir::Instruction& instruction,
                  EntryArguments& arguments) {
    const ir::Variable& variable = activation.function[instruction.variable];
    if (instruction.op == Op::ParameterCheck) {
        arguments.push_back(activation.builder.getInt64(variable.parameter));
        return;
    }
    arguments.push_back(activation.variables.slot(instruction.variable).address);
    if (instruction.op == Op::Load || instruction.op == Op::LoadLate ||
        instruction.op == Op::Append || instruction.op == Op::PlaceVariable) {
        arguments.push_back(activation.globals.stringLiteral(variable.name));
    }
}

/// Whether the op looks a member up by a name that can differ each time.
bool hasChangingName(const Activation& activation, const ir::Instruction& instruction,
                     const ir::OpInfo& row) {
    return instruction.operands.size() > 1 && !row.spelling.starts_with("element.") &&
           activation.function.literalOf(instruction.operands[1]) == nullptr;
}

llvm::Value* prepareSite(Activation& activation, const ir::Instruction& instruction,
                         const ir::OpInfo& row) {
    Builder& builder = activation.builder;
    llvm::Value* site = activation.site(instruction);
    if (hasChangingName(activation, instruction, row)) {
        for (const Field part :
             {field::siteKey, field::siteScope, field::siteData, field::siteAccepted}) {
            builder.store(site, part, builder.getInt64(0));
        }
    }
    return site;
}

void passAttributes(Activation& activation, const ir::Instruction& instruction,
                    const ir::OpInfo& row, EntryArguments& arguments) {
    if (row.hasAttribute('V')) {
        passVariable(activation, instruction, arguments);
    }
    if (row.hasAttribute('N')) {
        arguments.push_back(activation.globals.stringLiteral(instruction.name));
    }
    if (row.hasAttribute('M')) {
        arguments.push_back(activation.builder.getInt64(instruction.number));
    }
    if (row.hasAttribute('F')) {
        arguments.push_back(activation.globals.functionRecord(instruction.function));
    }
    if (row.hasAttribute('S')) {
        arguments.push_back(prepareSite(activation, instruction, row));
    }
}

/// The variable whose slot the runtime is given, as an attribute or as a place.
ir::VariableId exposedVariable(const Activation& activation, const ir::Instruction& instruction,
                               const ir::OpInfo& row) {
    if (row.hasAttribute('V')) {
        return instruction.variable;
    }
    return row.operands.starts_with('p')
               ? activation.variables.variableOfPlace(instruction.operands[0])
               : ir::VariableId{};
}

llvm::Constant* builtinRecord(Globals& globals, llvm::StringRef name) {
    if (abi::findBuiltinFunction(name) == nullptr) {
        globals.error = "There is no built-in function named " + name.str() + ".";
    }
    return globals.runtimeData(std::string(abi::builtinSymbolPrefix) + name.lower());
}

} // namespace

llvm::Value* storeArguments(Activation& activation, const ir::Instruction& instruction,
                            size_t first, size_t spareSlots) {
    Builder& builder = activation.builder;
    const size_t count = instruction.operands.size() - first;
    llvm::Value* frame = activation.outgoingFrame(count + spareSlots);
    for (size_t index = 0; index < count; ++index) {
        builder.store(builder.argumentSlot(frame, index),
                      activation.operand(instruction, first + index));
    }
    return frame;
}

Operand callEntry(Activation& activation, const ir::Instruction& instruction, Op op) {
    Builder& builder = activation.builder;
    const ir::OpInfo& row = ir::info(op);
    EntryArguments arguments;
    passOperands(activation, instruction, row, arguments);
    passAttributes(activation, instruction, row, arguments);

    const ir::VariableId exposed = exposedVariable(activation, instruction, row);
    if (exposed) {
        activation.variables.copyOut(exposed);
    }
    activation.publish(instruction);
    llvm::Value* call =
        builder.callRuntime(entryName(row), entryResultType(builder, row), arguments);
    if (exposed && op != Op::Load && op != Op::LoadQuiet && op != Op::LoadLate) {
        activation.variables.copyIn(exposed);
    }

    Operand result = builder.unit(ir::types::undefined);
    if (row.result != ir::ResultKind::None) {
        result =
            needsTag(row.type) ? builder.unpack(call, row.type) : builder.operand(row.type, call);
    }
    activation.unwindIfThrown(instruction);
    return result;
}

Operand calleeOf(Activation& activation, const ir::Instruction& instruction) {
    const Operand first = activation.operand(instruction, 0);
    if (instruction.op == Op::Call) {
        return first;
    }
    Builder& builder = activation.builder;
    llvm::Constant* record = activation.globals.functionRecord(instruction.function);
    const abi::FunctionDeclaration& target =
        activation.globals.source.program.functions[instruction.function];
    llvm::Value* self = builder.word(first);
    if (target.kind == abi::FunctionDeclaration::Kind::Method &&
        (target.modifiers & abi::modifier::isStatic) != 0) {
        self = builder.CreateOr(builder.loadWord(record, field::functionScope), 1);
    } else if (!first.is(ir::types::object)) {
        self = builder.CreateSelect(builder.hasType(first, ir::types::object), self,
                                    builder.getInt64(0));
    }
    return {ir::types::callee, record, self};
}

Operand callThroughRuntime(Activation& activation, const ir::Instruction& instruction) {
    Builder& builder = activation.builder;
    const bool isBuiltin =
        instruction.op == Op::CallBuiltin || instruction.op == Op::StringFirstByte;
    EntryArguments arguments;
    size_t first = 0;
    if (isBuiltin) {
        arguments.push_back(builtinRecord(activation.globals, instruction.op == Op::CallBuiltin
                                                                  ? instruction.name.str()
                                                                  : "ord"));
    } else {
        const Operand callee = calleeOf(activation, instruction);
        arguments.append({builder.pointer(callee), callee.tag});
        first = ir::info(instruction.op).fixedOperandCount();
    }
    arguments.append({storeArguments(activation, instruction, first, abi::spareArgumentSlots),
                      builder.getInt64(instruction.operands.size() - first),
                      builder.getInt64(instruction.number)});
    activation.publish(instruction);
    llvm::Value* call = builder.callRuntime(isBuiltin ? "hw_call_builtin" : "hw_call",
                                            activation.globals.valueType, arguments);
    return builder.unpack(call, activation.resultType(instruction));
}

} // namespace howdah::backend
