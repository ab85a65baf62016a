// Parses constants, types, modifiers and attributes.
#include "runtime/abi/text/read_parts.h"

#include "runtime/abi/declaration_text.h"
#include "runtime/abi/text/words.h"

#include <charconv>
#include <limits>
#include <span>

namespace howdah::abi::text {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

template <typename Number>
Number convertNumeral(std::string_view numeral, size_t end) {
    Number number{};
    const char* last = numeral.data() + numeral.size();
    const auto [stop, error] = std::from_chars(numeral.data(), last, number);
    if (error != std::errc() || stop != last) {
        throw Mistake{end - numeral.size(), "expected a number that fits in 64 bits"};
    }
    return number;
}

Constant readNumber(Scanner& scanner) {
    if (scanner.accept("-INF")) {
        return Constant::ofFloat(-infinity);
    }
    const std::string_view numeral = scanner.numeral();
    if (numeral.find_first_of(".e") == std::string_view::npos) {
        return Constant::ofInt(convertNumeral<int64_t>(numeral, scanner.offset()));
    }
    return Constant::ofFloat(convertNumeral<double>(numeral, scanner.offset()));
}

Constant readComputed(Scanner& scanner) {
    Constant constant{.kind = Constant::Kind::Computed};
    constant.integer =
        scanner.acceptWord("none") ? int64_t{noFunction} : readNumber(scanner).integer;
    scanner.expect(",");
    constant.text = scanner.quoted('"');
    scanner.expect(")");
    return constant;
}

Constant readWordConstant(Scanner& scanner) {
    std::string word = scanner.name();
    if (word == "undefined") {
        return {};
    }
    if (word == "null") {
        return Constant::null();
    }
    if (word == "true" || word == "false") {
        return Constant::ofBool(word == "true");
    }
    if (word == "INF" || word == "NAN") {
        return Constant::ofFloat(word == "INF" ? infinity
                                               : std::numeric_limits<double>::quiet_NaN());
    }
    if (word == "computed" && scanner.accept("(")) {
        return readComputed(scanner);
    }
    if (scanner.accept("::")) {
        word += "::" + scanner.name();
    }
    return {.kind = Constant::Kind::Named, .text = std::move(word)};
}

Constant readNested(Scanner& scanner, int depth);

Constant readArray(Scanner& scanner, int depth) {
    if (depth > maximumConstantDepth) {
        scanner.fail("the arrays are nested too deeply");
    }
    Constant array{.kind = Constant::Kind::Array};
    std::vector<Constant>& elements = array.elements;
    bool hasKeys = false;
    readList(scanner, "]", [&] {
        const size_t start = scanner.offset();
        Constant first = readNested(scanner, depth);
        const bool isKey = scanner.accept("=>");
        if (!elements.empty() && isKey != hasKeys) {
            throw Mistake{start, "either all elements have keys or none has"};
        }
        hasKeys = isKey;
        if (isKey && first.kind != Constant::Kind::Int && first.kind != Constant::Kind::String) {
            throw Mistake{start, "a key must be an int or a string"};
        }
        if (!isKey) {
            elements.push_back(Constant::ofInt(static_cast<int64_t>(elements.size() / 2)));
        }
        elements.push_back(std::move(first));
        if (isKey) {
            elements.push_back(readNested(scanner, depth));
        }
    });
    return array;
}

Constant readNested(Scanner& scanner, int depth) {
    const char first = scanner.peek();
    if (first == '"') {
        return Constant::ofString(scanner.quoted('"'));
    }
    if (first == '`') {
        return {.kind = Constant::Kind::Named, .text = scanner.name()};
    }
    if (first == '-' || isDigit(first)) {
        return readNumber(scanner);
    }
    if (scanner.accept("[")) {
        return readArray(scanner, depth + 1);
    }
    if (!scanner.atName()) {
        scanner.fail("expected a constant");
    }
    return readWordConstant(scanner);
}

/// Takes one of the words, or `bits(N)` for flags that have none, and adds it to `flags`.
bool acceptFlag(Scanner& scanner, std::span<const FlagWord> words, uint32_t& flags) {
    const std::string_view next = scanner.peekWord();
    for (const auto& [word, bits] : words) {
        if (word == next) {
            flags |= bits;
            return scanner.accept(word);
        }
    }
    if (next != "bits" || !scanner.accept("bits(")) {
        return false;
    }
    flags |= scanner.index();
    scanner.expect(")");
    return true;
}

/// An `&` that no name follows belongs to a by-reference parameter.
bool acceptIntersection(Scanner& scanner) {
    const size_t before = scanner.offset();
    if (scanner.accept("&") && scanner.atName()) {
        return true;
    }
    scanner.rewind(before);
    return false;
}

void readTypeMember(Scanner& scanner, TypeDeclaration& type) {
    if (acceptFlag(scanner, typeWords, type.mask)) {
        return;
    }
    const bool inParentheses = scanner.accept("(");
    if (!scanner.atName()) {
        scanner.fail("expected a type");
    }
    std::vector<std::string>& names = type.classes.emplace_back();
    do {
        names.push_back(scanner.name());
    } while (acceptIntersection(scanner));
    if (inParentheses) {
        scanner.expect(")");
    }
}

Attribute::Argument readAttributeArgument(Scanner& scanner) {
    const size_t start = scanner.offset();
    if (scanner.atName()) {
        std::string name = scanner.name();
        if (!scanner.accept("::") && scanner.accept(":")) {
            return {std::move(name), readConstant(scanner)};
        }
    }
    scanner.rewind(start);
    return {{}, readConstant(scanner)};
}

} // namespace

Constant readConstant(Scanner& scanner) {
    return readNested(scanner, 0);
}

TypeDeclaration readType(Scanner& scanner) {
    TypeDeclaration type;
    if (scanner.accept("?")) {
        type.mask = bit(Tag::Null);
    }
    do {
        readTypeMember(scanner, type);
    } while (scanner.accept("|"));
    return type;
}

uint32_t readModifiers(Scanner& scanner) {
    uint32_t modifiers = 0;
    while (scanner.acceptWord("public") || acceptFlag(scanner, modifierWords, modifiers)) {
    }
    return modifiers;
}

std::vector<Attribute> readAttributes(Scanner& scanner) {
    std::vector<Attribute> attributes;
    while (scanner.accept("#[")) {
        Attribute& attribute = attributes.emplace_back();
        attribute.name = scanner.name();
        if (scanner.accept("(")) {
            readList(scanner, ")",
                     [&] { attribute.arguments.push_back(readAttributeArgument(scanner)); });
        }
        scanner.expect("]");
    }
    return attributes;
}

} // namespace howdah::abi::text
