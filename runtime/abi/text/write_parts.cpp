// Prints constants, types, modifiers and attributes.
#include "runtime/abi/text/write_parts.h"

#include "runtime/abi/declaration_text.h"
#include "runtime/abi/text/words.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>

namespace howdah::abi {
namespace {

std::string quoteWith(char quote, std::string_view bytes) {
    constexpr std::string_view hexDigits = "0123456789abcdef";
    std::string text(1, quote);
    for (const char byte : bytes) {
        const auto code = static_cast<uint8_t>(byte);
        if (byte == quote || byte == '\\') {
            text += {'\\', byte};
        } else if (byte == '\n') {
            text += "\\n";
        } else if (byte == '\t') {
            text += "\\t";
        } else if (code < ' ' || code > '~') {
            text += {'\\', 'x', hexDigits[code >> 4], hexDigits[code & 15]};
        } else {
            text += byte;
        }
    }
    return text + quote;
}

bool isIdentifier(std::string_view name) {
    return !name.empty() && text::startsName(name.front()) &&
           std::ranges::all_of(name, text::continuesName);
}

/// Whether the parser would take the word for something else where a type or constant may stand.
bool isReservedWord(std::string_view name) {
    constexpr auto others = std::to_array<std::string_view>(
        {"public", "bits", "const", "case", "undefined", "computed", "INF", "NAN", "UNKNOWN"});
    const auto matches = [name](const text::FlagWord& flag) {
        return flag.word == name;
    };
    return std::ranges::any_of(text::typeWords, matches) ||
           std::ranges::any_of(text::modifierWords, matches) ||
           std::ranges::find(others, name) != others.end();
}

bool isBareName(std::string_view name) {
    return isIdentifier(name) && !isReservedWord(name);
}

std::string printClassName(const std::string& name) {
    return isBareName(name) ? name : quoteWith('`', name);
}

std::string printNamedConstant(std::string_view name) {
    const size_t colons = name.find("::");
    const bool isBare = isBareName(name.substr(0, colons)) &&
                        (colons == std::string_view::npos || isIdentifier(name.substr(colons + 2)));
    return isBare ? std::string(name) : quoteWith('`', name);
}

std::string printReal(double real) {
    if (std::isnan(real)) {
        return "NAN";
    }
    if (std::isinf(real)) {
        return real < 0 ? "-INF" : "INF";
    }
    std::array<char, 32> buffer{};
    const std::string text(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), real).ptr);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

bool hasListKeys(const std::vector<Constant>& elements) {
    for (size_t index = 0; index < elements.size(); index += 2) {
        const Constant& key = elements[index];
        if (key.kind != Constant::Kind::Int || key.integer != static_cast<int64_t>(index / 2)) {
            return false;
        }
    }
    return true;
}

std::string printElements(const std::vector<Constant>& elements) {
    const bool isList = hasListKeys(elements);
    std::string text = "[";
    for (size_t index = 0; index + 1 < elements.size(); index += 2) {
        text += index == 0 ? "" : ", ";
        if (!isList) {
            text += printConstant(elements[index]) + " => ";
        }
        text += printConstant(elements[index + 1]);
    }
    return text + "]";
}

std::vector<std::string> flagNames(uint32_t flags, std::span<const text::FlagWord> words) {
    std::vector<std::string> names;
    for (const auto& [word, bits] : words) {
        if ((flags & bits) == bits) {
            names.emplace_back(word);
            flags &= ~bits;
        }
    }
    if (flags != 0) {
        names.push_back("bits(" + std::to_string(flags) + ")");
    }
    return names;
}

std::string printUnion(const TypeDeclaration& type, std::string (*printOne)(const std::string&)) {
    std::vector<std::string> members;
    const bool isAlone = type.classes.size() == 1 && type.mask == 0;
    for (const std::vector<std::string>& names : type.classes) {
        const std::string member = text::printJoined(names, "&", printOne);
        members.push_back(names.size() == 1 || isAlone ? member : "(" + member + ")");
    }
    for (std::string& name : flagNames(type.mask, text::typeWords)) {
        members.push_back(std::move(name));
    }
    if (members.size() == 2 && members[1] == "null" && !members[0].starts_with('(')) {
        return "?" + members[0];
    }
    return text::printJoined(members, "|", [](const std::string& member) { return member; });
}

std::string printAttributeArgument(const Attribute::Argument& argument) {
    const std::string label = argument.name.empty() ? "" : text::printName(argument.name) + ": ";
    return label + printConstant(argument.value);
}

} // namespace

std::string printQuoted(std::string_view bytes) {
    return quoteWith('"', bytes);
}

std::string printConstant(const Constant& constant) {
    switch (constant.kind) {
    case Constant::Kind::Undefined:
        return "undefined";
    case Constant::Kind::Null:
        return "null";
    case Constant::Kind::Bool:
        return constant.integer != 0 ? "true" : "false";
    case Constant::Kind::Int:
        return std::to_string(constant.integer);
    case Constant::Kind::Float:
        return printReal(constant.real);
    case Constant::Kind::String:
        return printQuoted(constant.text);
    case Constant::Kind::Array:
        return printElements(constant.elements);
    case Constant::Kind::Named:
        return printNamedConstant(constant.text);
    case Constant::Kind::Computed:
        break;
    }
    const std::string function =
        constant.integer == noFunction ? "none" : std::to_string(constant.integer);
    return "computed(" + function + ", " + printQuoted(constant.text) + ")";
}

std::string printType(const TypeDeclaration& type) {
    return type.isDeclared() ? printUnion(type, printClassName) : "bits(0)";
}

std::string spellType(const TypeDeclaration& type) {
    TypeDeclaration spelled = type;
    if ((type.mask & TypeDeclaration::iterable) != 0) {
        spelled.mask = (type.mask & ~TypeDeclaration::iterable) | bit(Tag::Array);
        spelled.classes.push_back({"Traversable"});
    }
    // An anonymous class's name goes on after a NUL, where PHP's messages end it.
    return printUnion(spelled,
                      [](const std::string& name) { return name.substr(0, name.find('\0')); });
}

std::string text::printName(std::string_view name) {
    return isIdentifier(name) ? std::string(name) : quoteWith('`', name);
}

std::string text::printModifiers(uint32_t modifiers) {
    return printJoined(flagNames(modifiers, modifierWords), "",
                       [](const std::string& name) { return name + " "; });
}

std::string text::printAttributes(const std::vector<Attribute>& attributes) {
    std::string text;
    for (const Attribute& attribute : attributes) {
        text += "#[" + printName(attribute.name);
        if (!attribute.arguments.empty()) {
            text += "(" + printJoined(attribute.arguments, ", ", printAttributeArgument) + ")";
        }
        text += "] ";
    }
    return text;
}

} // namespace howdah::abi
