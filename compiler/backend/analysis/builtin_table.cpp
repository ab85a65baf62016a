// Looks for anything that can take a function's name as a callable.
#include "compiler/backend/analysis/builtin_table.h"

#include "runtime/abi/builtins.h"
#include "runtime/abi/callback_routes.h"

#include <algorithm>

namespace howdah::backend {
namespace {

using ir::Op;

/// As `usort($list, fn ...)` does. It is false for a builtin whose signature has no `callable`.
bool passesOnlyObjectsAsCallables(const ir::Function& function, const ir::Instruction& call) {
    const auto& parameters = abi::findBuiltinFunction(call.name)->parameters;
    bool takesCallable = false;
    for (size_t index = 0; index < parameters.size(); ++index) {
        if ((parameters[index].type.mask & abi::TypeDeclaration::callable) == 0) {
            continue;
        }
        takesCallable = true;
        if (index < call.operands.size() &&
            !function.typeOf(call.operands[index]).isWithin(ir::types::objectOrNull)) {
            return false;
        }
    }
    return takesCallable;
}

bool mayFindFunction(const ir::Function& function, const ir::Instruction& instruction) {
    const auto findsFunctions = [](const abi::FunctionDeclaration* builtin) {
        return builtin != nullptr && abi::findsFunctionsByName(*builtin);
    };
    switch (instruction.op) {
    case Op::LookupFunction:
    case Op::LookupCallable:
    case Op::ClassOf:
        return true;
    case Op::ClassLookup:
        return abi::classFindsFunctionsByName(instruction.name);
    case Op::CallBuiltin:
        return findsFunctions(abi::findBuiltinFunction(instruction.name)) &&
               !passesOnlyObjectsAsCallables(function, instruction);
    case Op::LookupMethod:
    case Op::LookupStatic: {
        const abi::Constant* name = function.literalOf(instruction.operands[1]);
        return name == nullptr ||
               (name->text != "__construct" &&
                std::ranges::any_of(abi::findBuiltinMethods(name->text), findsFunctions));
    }
    default:
        return false;
    }
}

} // namespace

bool needsBuiltinTable(const ir::Module& module) {
    if (std::ranges::any_of(module.program.functions, abi::findsFunctionsByName) ||
        std::ranges::any_of(module.program.classes, abi::classFindsFunctionsByName,
                            &abi::ClassDeclaration::parent)) {
        return true;
    }
    for (const ir::Function& function : module.functions) {
        for (const ir::Block& block : function.blocks) {
            for (const ir::Instruction& instruction : block.instructions) {
                if (mayFindFunction(function, instruction)) {
                    return true;
                }
            }
        }
    }
    return false;
}

} // namespace howdah::backend
