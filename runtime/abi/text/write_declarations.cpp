// Prints functions, classes and whole programs.
#include "runtime/abi/declaration_text.h"
#include "runtime/abi/text/words.h"
#include "runtime/abi/text/write_parts.h"

namespace howdah::abi {
namespace {

using text::printJoined;
using text::printName;

std::string printVariable(const std::string& name) {
    return "$" + printName(name);
}

std::string printNames(std::string_view introduction, const std::vector<std::string>& names) {
    return names.empty() ? "" : std::string(introduction) + printJoined(names, ", ", printName);
}

std::string printTypeBefore(const TypeDeclaration& type) {
    return type.isDeclared() ? printType(type) + " " : "";
}

std::string printTypeAfter(const TypeDeclaration& type) {
    return type.isDeclared() ? ": " + printType(type) : "";
}

std::string printInitializer(const Constant& value) {
    return value.kind == Constant::Kind::Undefined ? "" : " = " + printConstant(value);
}

std::string printStatic(const StaticDeclaration& variable) {
    return printVariable(variable.name) + printInitializer(variable.initialValue);
}

std::string printFunctionIndex(std::string_view label, uint32_t function) {
    return function == noFunction ? "" : std::string(label) + std::to_string(function);
}

std::string printLine(uint32_t line) {
    return line == 0 ? "" : " @" + std::to_string(line);
}

std::string printLocation(uint32_t file, uint32_t line) {
    return file == 0 && line == 0 ? "" : " @" + std::to_string(file) + ":" + std::to_string(line);
}

std::string printParameter(const ParameterDeclaration& parameter) {
    std::string text =
        text::printAttributes(parameter.attributes) + printTypeBefore(parameter.type);
    if (parameter.prefersReference) {
        text += parameter.byReference ? "&?" : "&??";
    } else if (parameter.byReference) {
        text += "&";
    }
    text += (parameter.isVariadic ? "..." : "") + printVariable(parameter.name);
    if (parameter.defaultValue.kind == Constant::Kind::Undefined) {
        return text + (parameter.isOptional ? " = UNKNOWN" : "");
    }
    return text + printInitializer(parameter.defaultValue) +
           (parameter.isOptional ? "" : " required");
}

std::string printConstantMember(const ConstantDeclaration& constant) {
    return text::printAttributes(constant.attributes) + text::printModifiers(constant.modifiers) +
           (constant.isCase ? "case " : "const ") + printTypeBefore(constant.type) +
           printName(constant.name) + printInitializer(constant.value) + printLine(constant.line) +
           ";";
}

std::string printProperty(const PropertyDeclaration& property) {
    const bool isPublic = (property.modifiers & (modifier::isProtected | modifier::isPrivate)) == 0;
    const std::string type = printTypeBefore(property.type);
    const bool readsAsModifier = type.starts_with("static") || type.starts_with("bits(");
    return text::printAttributes(property.attributes) + (isPublic ? "public " : "") +
           text::printModifiers(property.modifiers) + (readsAsModifier ? ": " : "") + type +
           printVariable(property.name) + printInitializer(property.defaultValue) +
           printFunctionIndex(" get ", property.getHook) +
           printFunctionIndex(" set ", property.setHook) + printLine(property.line) + ";";
}

std::string printTraitRule(const TraitRule& rule) {
    std::string text = "rule " + (rule.trait.empty() ? "" : printName(rule.trait) + "::") +
                       printName(rule.method) + printNames(" insteadof ", rule.excluded) + " " +
                       (rule.setsVisibility ? "visibility " : "") +
                       text::printModifiers(rule.modifiers);
    if (rule.alias.empty()) {
        text.pop_back();
        return text + ";";
    }
    return text + "as " + printName(rule.alias) + ";";
}

std::string printClassHeading(const ClassDeclaration& declaration) {
    const bool isInterface = declaration.kind == ClassDeclaration::Kind::Interface;
    std::string text =
        text::printAttributes(declaration.attributes) + text::printModifiers(declaration.modifiers);
    text += text::classKindWords.at(static_cast<size_t>(declaration.kind));
    text += " " + printName(declaration.name) + printTypeAfter(declaration.backingType);
    if (!declaration.parent.empty()) {
        text += (isInterface ? " parent " : " extends ") + printName(declaration.parent);
    }
    return text + printNames(isInterface ? " extends " : " implements ", declaration.interfaces) +
           printLocation(declaration.file, declaration.line);
}

std::string printIndentedClass(const ClassDeclaration& declaration, const std::string& indent) {
    std::string body;
    const auto addLine = [&](const std::string& line) {
        body += "\n  " + indent + line;
    };
    if (!declaration.traits.empty()) {
        addLine(printNames("use ", declaration.traits) + ";");
    }
    for (const TraitRule& rule : declaration.traitRules) {
        addLine(printTraitRule(rule));
    }
    for (const ConstantDeclaration& constant : declaration.constants) {
        addLine(printConstantMember(constant));
    }
    for (const PropertyDeclaration& property : declaration.properties) {
        addLine(printProperty(property));
    }
    if (!declaration.methods.empty()) {
        const auto printIndex = [](uint32_t method) {
            return std::to_string(method);
        };
        addLine("methods " + printJoined(declaration.methods, ", ", printIndex) + ";");
    }
    return printClassHeading(declaration) + " {" + body + (body.empty() ? "" : "\n" + indent) + "}";
}

std::string printFile(const FileDeclaration& file) {
    return printQuoted(file.path) + printFunctionIndex(" script ", file.script) + ";";
}

template <typename Item, typename Print>
std::string printSection(const std::string& title, const std::vector<Item>& items, Print print) {
    if (items.empty()) {
        return "";
    }
    std::string text = "  " + title + " {\n";
    for (size_t index = 0; index < items.size(); ++index) {
        text += "    " + std::to_string(index) + ": " + print(items[index]) + "\n";
    }
    return text + "  }\n";
}

} // namespace

std::string printFunction(const FunctionDeclaration& function) {
    std::string text =
        text::printAttributes(function.attributes) + text::printModifiers(function.modifiers);
    text += text::functionKindWords.at(static_cast<size_t>(function.kind));
    text += " " + printName(function.name) + "(" +
            printJoined(function.parameters, ", ", printParameter) + ")" +
            printTypeAfter(function.returnType);
    if (!function.statics.empty()) {
        text += " static(" + printJoined(function.statics, ", ", printStatic) + ")";
    }
    if (function.captureCount != 0) {
        text += " captures " + std::to_string(function.captureCount);
    }
    return text + printLocation(function.file, function.line) + ";";
}

std::string printClass(const ClassDeclaration& declaration) {
    return printIndentedClass(declaration, "");
}

std::string printProgram(const ProgramDeclaration& program) {
    const auto printListedClass = [](const ClassDeclaration& declaration) {
        return printIndentedClass(declaration, "    ");
    };
    const auto printListedArray = [](const Constant& array) {
        return printConstant(array) + ";";
    };
    return "program " + std::to_string(text::formatVersion) + " {\n" +
           printSection("files", program.files, printFile) +
           printSection("functions", program.functions, printFunction) +
           printSection("classes", program.classes, printListedClass) +
           printSection("constants", program.constants, printConstantMember) +
           printSection("arrays", program.arrays, printListedArray) + "}\n";
}

} // namespace howdah::abi
