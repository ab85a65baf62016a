// The `promote-variables` pass: finds the variables that only their own function's instructions can
// touch. Nothing that the function calls can change one, so later passes can reason about it.
#include "compiler/ir/borrows.h"
#include "compiler/ir/effects.h"
#include "compiler/passes/editing.h"
#include "compiler/passes/passes.h"
#include "runtime/abi/modes.h"

#include <algorithm>
#include <cctype>
#include <string>
#include <unordered_set>

namespace howdah::passes {

using namespace ir;

namespace {

bool accessesByName(Op op) {
    return op == Op::NamedGet || op == Op::NamedUnset || op == Op::PlaceNamed;
}

/// The instruction can reach any variable of its own function by name.
bool exposesScope(const Instruction& instruction) {
    if (instruction.op == Op::CallBuiltin || instruction.op == Op::LookupFunction) {
        const std::string& qualified = instruction.name;
        std::string name = qualified.substr(qualified.rfind('\\') + 1);
        std::ranges::transform(name, name.begin(),
                               [](unsigned char letter) { return std::tolower(letter); });
        return name == "compact" || name == "extract" || name == "get_defined_vars";
    }
    return instruction.op == Op::Include ||
           (accessesByName(instruction.op) && (instruction.number & abi::access::global) == 0);
}

/// The global variables that something other than the main script's own instructions can reach.
class ExposedGlobals {
public:
    explicit ExposedGlobals(const Module& module) {
        for (const Function& function : module.functions) {
            forEachInstruction(
                function, [&](const Instruction& instruction) { survey(function, instruction); });
        }
    }

    bool contains(const std::string& name) const {
        return areAllExposed_ || names_.contains(name) || name.starts_with('_');
    }

private:
    void survey(const Function& function, const Instruction& instruction) {
        if (instruction.op == Op::GlobalsCopy) {
            areAllExposed_ = true;
        } else if (accessesByName(instruction.op) &&
                   (instruction.number & abi::access::global) != 0) {
            const abi::Constant* name = function.literalOf(instruction.operands[0]);
            if (name != nullptr && name->kind == abi::Constant::Kind::String) {
                names_.insert(name->text);
            } else {
                areAllExposed_ = true;
            }
        }
    }

    // The runtime sets these, and the names that start with an underscore, before the script
    // starts.
    std::unordered_set<std::string> names_{"argc", "argv"};
    bool areAllExposed_ = false;
};

void markUnreachableByName(const Module& module, Function& function,
                           const ExposedGlobals& globals) {
    const abi::FunctionDeclaration& declaration = declarationOf(module, function);
    const bool isMain = indexOf(module, function) == 0;
    bool isExposed = !isMain && declaration.kind == abi::FunctionDeclaration::Kind::Script;
    forEachInstruction(function, [&](const Instruction& instruction) {
        isExposed = isExposed || exposesScope(instruction) ||
                    (!isMain && instruction.op == Op::ScopeAttach);
    });
    for (Variable& variable : function.variables) {
        const auto slot = static_cast<size_t>(variable.parameter);
        const bool isByReference =
            slot < declaration.parameters.size() && declaration.parameters[slot].byReference;
        const bool isNamed =
            !variable.isHidden() && (isExposed || (isMain && globals.contains(variable.name)));
        variable.isPrivate = !isByReference && !isNamed;
    }
}

void share(Variable& variable) {
    variable.isPrivate = false;
    variable.type = types::raw;
}

void unmarkReferences(Function& function) {
    const ControlFlow flow(function);
    const Uses uses(function, flow);
    forEachInstruction(function, [&](const Instruction& instruction) {
        if (instruction.op == Op::MakeReference ||
            (instruction.op == Op::Bind &&
             function.typeOf(instruction.operands[0]).mayBe(types::reference))) {
            share(function[instruction.variable]);
        } else if (info(instruction.op).operands.starts_with('p')) {
            const PlaceOrigin origin = originOfPlace(uses, instruction.operands[0]);
            const bool binds =
                instruction.op == Op::PlaceReference || instruction.op == Op::PlaceBind;
            if (!origin.isKnown) {
                std::ranges::for_each(function.variables, share);
            } else if (binds && origin.variable && origin.depth == 0) {
                share(function[origin.variable]);
            }
        }
    });
}

void simplifyStores(Context& context, Function& function) {
    for (Variable& variable : function.variables) {
        variable.type = variable.isPrivate ? variable.type & types::stored : types::raw;
    }
    forEachInstruction(function, [&](Instruction& instruction) {
        if (instruction.op == Op::Store && function[instruction.variable].isPrivate &&
            function.typeOf(instruction.operands[0])
                .isWithin(function[instruction.variable].type)) {
            instruction.op = Op::Bind;
            instruction.number = 0;
            instruction.unwind = {};
            context.explain(instruction,
                            "the variable is never a reference, so storing cannot fail");
        }
    });
    removeUnreachableBlocks(context, function);
}

} // namespace

void promoteVariables(Context& context) {
    Module& module = context.module();
    const ExposedGlobals globals(module);
    for (Function& function : module.functions) {
        markUnreachableByName(module, function, globals);
        unmarkReferences(function);
        simplifyStores(context, function);
    }
}

} // namespace howdah::passes
