// Tables of words, and sets of them joined by `|`.
#include "compiler/ir/spelling.h"

#include "runtime/abi/modes.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <span>

namespace howdah::ir {

namespace {

struct Word {
    std::string_view text;
    int64_t number;
};

// Wider sets come first, so that they are preferred.
constexpr Word typeWords[] = {
    {"any", types::raw.bits},
    {"mixed", types::mixed.bits},
    {"int", types::integer.bits},
    {"float", types::real.bits},
    {"string", types::string.bits},
    {"array", types::array.bits},
    {"object", types::object.bits},
    {"resource", types::resource.bits},
    {"bool", types::boolean.bits},
    {"null", types::null.bits},
    {"reference", types::reference.bits},
    {"undefined", types::undefined.bits},
    {"place", types::place.bits},
    {"class", types::classType.bits},
    {"callee", types::callee.bits},
};

constexpr Word accessWords[] = {
    {"reads", abi::access::reads},
    {"unsets", abi::access::unsets},
    {"for_property", abi::access::forProperty},
    {"for_reference", abi::access::forReference},
    {"for_binding", abi::access::forBinding},
    {"global", abi::access::global},
    {"quiet", abi::access::quiet},
};

constexpr Word callWords[] = {
    {"discarded", abi::call::discarded},
    {"keeps_reference", abi::call::keepsReference},
};

// In the order of the enumerations in runtime/abi/modes.h.
constexpr std::string_view updateWords[] = {
    "none",           "add",           "subtract",    "multiply",      "divide",
    "modulo",         "power",         "concat",      "bit_and",       "bit_or",
    "bit_xor",        "shift_left",    "shift_right", "pre_increment", "pre_decrement",
    "post_increment", "post_decrement"};
constexpr std::string_view raiseWords[] = {"error",       "type_error",      "parse_error",
                                           "fatal_error", "compile_warning", "warning",
                                           "notice",      "deprecated"};
constexpr std::string_view includeWords[] = {"include", "include_once", "require", "require_once"};

std::span<const Word> flagWordsOf(Op op) {
    switch (op) {
    case Op::HasType:
    case Op::ElementGet:
    case Op::ElementDestructure:
    case Op::ElementSet:
    case Op::ElementAssign:
        return typeWords;
    case Op::NamedGet:
    case Op::NamedUnset:
    case Op::PlaceVariable:
    case Op::PlaceNamed:
    case Op::PlaceProperty:
    case Op::PlaceStatic:
    case Op::PlaceElement:
        return accessWords;
    case Op::Call:
    case Op::CallArray:
    case Op::CallDirect:
    case Op::CallBuiltin:
        return callWords;
    default:
        return {};
    }
}

std::span<const std::string_view> choiceWordsOf(Op op) {
    switch (op) {
    case Op::Store:
    case Op::PlaceUpdate:
    case Op::ElementUpdate:
    case Op::PropertyUpdate:
    case Op::StaticUpdate:
        return updateWords;
    case Op::Raise:
        return raiseWords;
    case Op::Include:
        return includeWords;
    default:
        return {};
    }
}

std::string spellFlags(std::span<const Word> words, int64_t flags) {
    std::string text;
    for (const Word& word : words) {
        if ((flags & word.number) == word.number) {
            flags &= ~word.number;
            text += text.empty() ? "" : "|";
            text += word.text;
        }
    }
    if (flags != 0 || text.empty()) {
        text += text.empty() ? "" : "|";
        text += std::to_string(flags);
    }
    return text;
}

std::optional<int64_t> readFlag(std::span<const Word> words, std::string_view text) {
    if (const auto word = std::ranges::find(words, text, &Word::text); word != words.end()) {
        return word->number;
    }
    int64_t number = 0;
    const char* end = text.data() + text.size();
    const auto outcome = std::from_chars(text.data(), end, number);
    return outcome.ec == std::errc() && outcome.ptr == end ? std::optional(number) : std::nullopt;
}

std::optional<int64_t> readFlags(std::span<const Word> words, std::string_view text) {
    int64_t flags = 0;
    while (true) {
        const size_t bar = text.find('|');
        const auto flag = readFlag(words, text.substr(0, bar));
        if (!flag) {
            return std::nullopt;
        }
        flags |= *flag;
        if (bar == std::string_view::npos) {
            return flags;
        }
        text.remove_prefix(bar + 1);
    }
}

} // namespace

std::string spellType(Type type) {
    return spellFlags(typeWords, type.bits);
}

std::optional<Type> readType(std::string_view text) {
    const auto bits = readFlags(typeWords, text);
    if (!bits || *bits < 0 || *bits >= int64_t{types::callee.bits} * 2) {
        return std::nullopt;
    }
    return Type{static_cast<uint16_t>(*bits)};
}

std::string spellNumber(Op op, int64_t number) {
    const auto choices = choiceWordsOf(op);
    if (static_cast<uint64_t>(number) < choices.size()) {
        return std::string(choices[number]);
    }
    return spellFlags(flagWordsOf(op), number);
}

std::optional<int64_t> readNumber(Op op, std::string_view text) {
    const auto choices = choiceWordsOf(op);
    if (const auto choice = std::ranges::find(choices, text); choice != choices.end()) {
        return choice - choices.begin();
    }
    return readFlags(flagWordsOf(op), text);
}

bool showsNumber(Op op, int64_t number) {
    switch (op) {
    case Op::Raise:
    case Op::Include:
    case Op::StaticIsBound:
    case Op::StaticInitialize:
    case Op::StaticCell:
    case Op::Capture:
    case Op::DeclareClass:
    case Op::DeclareClassEarly:
        return true;
    default:
        return number != 0;
    }
}

bool isMeaningfulNumber(Op op, int64_t number) {
    const auto choices = choiceWordsOf(op);
    return (number >= 0 || op == Op::Suspend) &&
           (choices.empty() || static_cast<uint64_t>(number) < choices.size());
}

bool isNameCharacter(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_' || character == '.';
}

bool isSymbolCharacter(char character) {
    return isNameCharacter(character) || character == ':' || character == '\\';
}

} // namespace howdah::ir
