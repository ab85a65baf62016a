// Collects the names of classes from a program's code and declarations.
#include "compiler/backend/analysis/class_families.h"

#include "runtime/abi/builtins.h"
#include "runtime/abi/class_families.h"

#include <algorithm>
#include <array>

namespace howdah::backend {
namespace {

constexpr auto findersOfClasses = std::to_array<std::string_view>({"class_exists",
                                                                   "class_implements",
                                                                   "class_parents",
                                                                   "class_uses",
                                                                   "constant",
                                                                   "defined",
                                                                   "enum_exists",
                                                                   "get_class_methods",
                                                                   "get_class_vars",
                                                                   "get_declared_classes",
                                                                   "get_declared_interfaces",
                                                                   "get_parent_class",
                                                                   "interface_exists",
                                                                   "is_a",
                                                                   "is_subclass_of",
                                                                   "method_exists",
                                                                   "property_exists",
                                                                   "spl_autoload_call",
                                                                   "spl_classes",
                                                                   "trait_exists"});

class FamilyCollector {
public:
    std::set<std::string_view> families;
    bool findsClassesByName = false;

    void note(std::string_view className) {
        if (const std::string_view family = abi::familyOfClass(className); !family.empty()) {
            families.insert(family);
        }
    }

    void note(const std::vector<std::string>& classNames) {
        for (const std::string& name : classNames) {
            note(name);
        }
    }

    void note(const abi::TypeDeclaration& type) {
        for (const std::vector<std::string>& intersection : type.classes) {
            note(intersection);
        }
    }

    void note(const abi::FunctionDeclaration& function) {
        note(function.returnType);
        for (const abi::ParameterDeclaration& parameter : function.parameters) {
            note(parameter.type);
        }
    }

    void note(const abi::ClassDeclaration& declaration) {
        note(declaration.name);
        note(declaration.parent);
        note(declaration.interfaces);
        note(declaration.traits);
        for (const abi::PropertyDeclaration& property : declaration.properties) {
            note(property.type);
        }
        for (const abi::ConstantDeclaration& constant : declaration.constants) {
            note(constant.type);
        }
    }

    void note(const ir::Instruction& instruction) {
        if (instruction.op == ir::Op::ClassLookup) {
            note(instruction.name);
        } else if (instruction.op == ir::Op::CallBuiltin) {
            noteBuiltinCall(instruction.name);
        }
    }

private:
    void noteBuiltinCall(std::string_view name) {
        if (std::ranges::find(findersOfClasses, name) != findersOfClasses.end()) {
            findsClassesByName = true;
        } else if (const abi::FunctionDeclaration* builtin = abi::findBuiltinFunction(name)) {
            note(*builtin);
        }
    }
};

} // namespace

std::optional<std::set<std::string_view>> namedClassFamilies(const ir::Module& module) {
    FamilyCollector collector;
    for (const abi::FunctionDeclaration& function : module.program.functions) {
        collector.note(function);
    }
    for (const abi::ClassDeclaration& declaration : module.program.classes) {
        collector.note(declaration);
    }
    for (const ir::Function& function : module.functions) {
        for (const ir::Block& block : function.blocks) {
            for (const ir::Instruction& instruction : block.instructions) {
                collector.note(instruction);
            }
        }
    }
    return collector.findsClassesByName ? std::nullopt : std::optional(collector.families);
}

} // namespace howdah::backend
