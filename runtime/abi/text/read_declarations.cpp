// Parses functions, classes and whole programs.
#include "runtime/abi/declaration_text.h"
#include "runtime/abi/text/read_parts.h"
#include "runtime/abi/text/scanner.h"
#include "runtime/abi/text/words.h"

#include <span>

namespace howdah::abi {
namespace {

using text::Scanner;

std::string readVariable(Scanner& scanner) {
    scanner.expect("$");
    return scanner.name();
}

std::vector<std::string> readNames(Scanner& scanner) {
    std::vector<std::string> names;
    do {
        names.push_back(scanner.name());
    } while (scanner.accept(","));
    return names;
}

template <typename Kind>
Kind readKind(Scanner& scanner, std::span<const std::string_view> words, const char* expected) {
    for (size_t index = 0; index < words.size(); ++index) {
        if (scanner.acceptWord(words[index])) {
            return static_cast<Kind>(index);
        }
    }
    scanner.fail(expected);
}

uint32_t readLine(Scanner& scanner) {
    return scanner.accept("@") ? scanner.index() : 0;
}

void readLocation(Scanner& scanner, uint32_t& file, uint32_t& line) {
    if (scanner.accept("@")) {
        file = scanner.index();
        scanner.expect(":");
        line = scanner.index();
    }
}

ParameterDeclaration readParameter(Scanner& scanner) {
    ParameterDeclaration parameter;
    parameter.attributes = text::readAttributes(scanner);
    if (scanner.atName() || scanner.peek() == '(' || scanner.peek() == '?') {
        parameter.type = text::readType(scanner);
    }
    if (scanner.accept("&")) {
        parameter.prefersReference = scanner.accept("?");
        parameter.byReference = !parameter.prefersReference || !scanner.accept("?");
    }
    parameter.isVariadic = scanner.accept("...");
    parameter.name = readVariable(scanner);
    if (scanner.accept("=")) {
        if (!scanner.acceptWord("UNKNOWN")) {
            parameter.defaultValue = text::readConstant(scanner);
        }
        parameter.isOptional = !scanner.acceptWord("required");
    }
    return parameter;
}

void readParametersAndResult(Scanner& scanner, FunctionDeclaration& function) {
    scanner.expect("(");
    text::readList(scanner, ")", [&] { function.parameters.push_back(readParameter(scanner)); });
    if (scanner.accept(":")) {
        function.returnType = text::readType(scanner);
    }
}

StaticDeclaration readStatic(Scanner& scanner) {
    StaticDeclaration variable{.name = readVariable(scanner)};
    if (scanner.accept("=")) {
        variable.initialValue = text::readConstant(scanner);
    }
    return variable;
}

FunctionDeclaration readFunction(Scanner& scanner) {
    FunctionDeclaration function;
    function.attributes = text::readAttributes(scanner);
    function.modifiers = text::readModifiers(scanner);
    function.kind = readKind<FunctionDeclaration::Kind>(scanner, text::functionKindWords,
                                                        "expected a kind of function");
    function.name = scanner.name();
    readParametersAndResult(scanner, function);
    if (scanner.accept("static(")) {
        text::readList(scanner, ")", [&] { function.statics.push_back(readStatic(scanner)); });
    }
    if (scanner.acceptWord("captures")) {
        function.captureCount = scanner.index();
    }
    readLocation(scanner, function.file, function.line);
    scanner.expect(";");
    return function;
}

/// In `const int LIMIT = 1` the first word is a type, and in `const LIMIT = 1` it is not.
bool atUntypedConstant(Scanner& scanner) {
    if (!scanner.atName()) {
        return false;
    }
    const size_t start = scanner.offset();
    scanner.name();
    const char next = scanner.peek();
    scanner.rewind(start);
    return next == '=' || next == '@' || next == ';';
}

/// Reads from the word `const` or `case` on.
ConstantDeclaration readConstantMember(Scanner& scanner, std::vector<Attribute> attributes,
                                       uint32_t modifiers) {
    ConstantDeclaration constant{.modifiers = modifiers, .attributes = std::move(attributes)};
    constant.isCase = scanner.acceptWord("case");
    if (!constant.isCase) {
        scanner.expectWord("const");
    }
    if (!atUntypedConstant(scanner)) {
        constant.type = text::readType(scanner);
    }
    constant.name = scanner.name();
    if (scanner.accept("=")) {
        constant.value = text::readConstant(scanner);
    }
    constant.line = readLine(scanner);
    return constant;
}

PropertyDeclaration readProperty(Scanner& scanner, std::vector<Attribute> attributes,
                                 uint32_t modifiers) {
    PropertyDeclaration property{.modifiers = modifiers, .attributes = std::move(attributes)};
    if (scanner.peek() != '$') {
        scanner.accept(":");
        property.type = text::readType(scanner);
    }
    property.name = readVariable(scanner);
    if (scanner.accept("=")) {
        property.defaultValue = text::readConstant(scanner);
    }
    property.getHook = scanner.acceptWord("get") ? scanner.index() : noFunction;
    property.setHook = scanner.acceptWord("set") ? scanner.index() : noFunction;
    property.line = readLine(scanner);
    return property;
}

TraitRule readTraitRule(Scanner& scanner) {
    TraitRule rule;
    rule.method = scanner.name();
    if (scanner.accept("::")) {
        rule.trait = std::move(rule.method);
        rule.method = scanner.name();
    }
    if (scanner.acceptWord("insteadof")) {
        rule.excluded = readNames(scanner);
    }
    rule.setsVisibility = scanner.acceptWord("visibility");
    rule.modifiers = text::readModifiers(scanner);
    if (scanner.acceptWord("as")) {
        rule.alias = scanner.name();
    }
    return rule;
}

void readMember(Scanner& scanner, ClassDeclaration& declaration) {
    if (scanner.acceptWord("use")) {
        declaration.traits = readNames(scanner);
    } else if (scanner.acceptWord("rule")) {
        declaration.traitRules.push_back(readTraitRule(scanner));
    } else if (scanner.acceptWord("methods")) {
        do {
            declaration.methods.push_back(scanner.index());
        } while (scanner.accept(","));
    } else {
        std::vector<Attribute> attributes = text::readAttributes(scanner);
        const uint32_t modifiers = text::readModifiers(scanner);
        if (scanner.peekWord() == "const" || scanner.peekWord() == "case") {
            declaration.constants.push_back(
                readConstantMember(scanner, std::move(attributes), modifiers));
        } else {
            declaration.properties.push_back(
                readProperty(scanner, std::move(attributes), modifiers));
        }
    }
    scanner.expect(";");
}

ClassDeclaration readClass(Scanner& scanner) {
    ClassDeclaration declaration;
    declaration.attributes = text::readAttributes(scanner);
    declaration.modifiers = text::readModifiers(scanner);
    declaration.kind = readKind<ClassDeclaration::Kind>(
        scanner, text::classKindWords, "expected `class`, `interface`, `trait` or `enum`");
    declaration.name = scanner.name();
    if (scanner.accept(":")) {
        declaration.backingType = text::readType(scanner);
    }
    const bool isInterface = declaration.kind == ClassDeclaration::Kind::Interface;
    if (scanner.acceptWord(isInterface ? "parent" : "extends")) {
        declaration.parent = scanner.name();
    }
    if (scanner.acceptWord(isInterface ? "extends" : "implements")) {
        declaration.interfaces = readNames(scanner);
    }
    readLocation(scanner, declaration.file, declaration.line);
    scanner.expect("{");
    while (!scanner.accept("}")) {
        readMember(scanner, declaration);
    }
    return declaration;
}

/// Items carry their index, so that a reader can follow a reference to one.
void expectItemNumber(Scanner& scanner, size_t expected) {
    const size_t start = scanner.offset();
    if (scanner.index() != expected) {
        scanner.rewind(start);
        scanner.fail("expected the number " + std::to_string(expected));
    }
    scanner.expect(":");
}

FileDeclaration readFile(Scanner& scanner) {
    FileDeclaration file{.path = scanner.quoted('"')};
    if (scanner.acceptWord("script")) {
        file.script = scanner.index();
    }
    scanner.expect(";");
    return file;
}

ConstantDeclaration readGlobalConstant(Scanner& scanner) {
    std::vector<Attribute> attributes = text::readAttributes(scanner);
    const uint32_t modifiers = text::readModifiers(scanner);
    ConstantDeclaration constant = readConstantMember(scanner, std::move(attributes), modifiers);
    scanner.expect(";");
    return constant;
}

Constant readArrayLiteral(Scanner& scanner) {
    if (scanner.peek() != '[') {
        scanner.fail("expected an array");
    }
    Constant array = text::readConstant(scanner);
    scanner.expect(";");
    return array;
}

template <typename Item>
void readSection(Scanner& scanner, std::string_view title, std::vector<Item>& items,
                 Item (*readItem)(Scanner&)) {
    if (!scanner.acceptWord(title)) {
        return;
    }
    scanner.expect("{");
    while (!scanner.accept("}")) {
        expectItemNumber(scanner, items.size());
        items.push_back(readItem(scanner));
    }
}

ProgramDeclaration readProgram(Scanner& scanner) {
    scanner.expectWord("program");
    const size_t versionOffset = scanner.offset();
    if (scanner.index() != text::formatVersion) {
        scanner.rewind(versionOffset);
        scanner.fail("only version " + std::to_string(text::formatVersion) + " can be read");
    }
    scanner.expect("{");
    ProgramDeclaration program;
    readSection(scanner, "files", program.files, readFile);
    readSection(scanner, "functions", program.functions, readFunction);
    readSection(scanner, "classes", program.classes, readClass);
    readSection(scanner, "constants", program.constants, readGlobalConstant);
    readSection(scanner, "arrays", program.arrays, readArrayLiteral);
    scanner.expect("}");
    return program;
}

template <typename Read>
auto parseWith(std::string_view source, size_t offset, Read read) {
    Scanner scanner(source, offset);
    Parsed<decltype(read(scanner))> parsed;
    try {
        parsed.value = read(scanner);
        parsed.offset = scanner.offset();
    } catch (text::Mistake& mistake) {
        parsed.offset = mistake.offset;
        parsed.error = std::move(mistake.message);
    }
    return parsed;
}

} // namespace

Parsed<Constant> parseConstant(std::string_view text, size_t offset) {
    return parseWith(text, offset, text::readConstant);
}

Parsed<TypeDeclaration> parseType(std::string_view text, size_t offset) {
    return parseWith(text, offset, text::readType);
}

Parsed<FunctionDeclaration> parseFunction(std::string_view text, size_t offset) {
    return parseWith(text, offset, readFunction);
}

Parsed<ClassDeclaration> parseClass(std::string_view text, size_t offset) {
    return parseWith(text, offset, readClass);
}

Parsed<ProgramDeclaration> parseProgram(std::string_view text, size_t offset) {
    return parseWith(text, offset, readProgram);
}

Parsed<FunctionDeclaration> parseSignature(FunctionDeclaration::Kind kind, std::string_view name,
                                           std::string_view text) {
    return parseWith(text, 0, [&](Scanner& scanner) {
        FunctionDeclaration function{.kind = kind, .name = std::string(name)};
        function.attributes = text::readAttributes(scanner);
        function.modifiers = text::readModifiers(scanner);
        readParametersAndResult(scanner, function);
        if (!scanner.atEnd()) {
            scanner.fail("expected the end of the signature");
        }
        return function;
    });
}

} // namespace howdah::abi
