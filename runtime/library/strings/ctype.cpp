// Classes of characters, and the one locale that there is.
#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"

namespace howdah::runtime {
namespace {

bool isGraphic(char byte) {
    return ascii::isPrintable(byte) && byte != ' ';
}

bool isPunctuation(char byte) {
    return isGraphic(byte) && !ascii::isAlphanumeric(byte);
}

bool isControl(char byte) {
    return static_cast<uint8_t>(byte) < ' ' || byte == '\x7f';
}

/// An int stands for a byte if it can, and otherwise for its digits.
template <bool (*belongs)(char)>
bool consistsOf(Arguments arguments) {
    if (arguments.is(0, Tag::String)) {
        return !arguments.text(0).empty() && std::ranges::all_of(arguments.text(0), belongs);
    }
    arguments.deprecate("Argument of type ", typeName(arguments[0]),
                        " will be interpreted as string in the future");
    if (!arguments.is(0, Tag::Int)) {
        return false;
    }
    const int64_t number = arguments.integer(0);
    if (number >= -128 && number <= 255) {
        return belongs(static_cast<char>(number));
    }
    return std::ranges::all_of(joined(number), belongs);
}

bool namesPlainLocale(Value names) {
    if (names.tag != Tag::Array) {
        const StringHandle name = textOf(names);
        return name->length == 0 || view(name) == "0" || view(name) == "C" || view(name) == "POSIX";
    }
    for (const auto [key, name] : entriesOf(names.array)) {
        if (namesPlainLocale(textOf(name).value())) {
            return true;
        }
    }
    return false;
}

} // namespace

HOWDAH_FUNCTION(ctype_alnum, "(mixed $text): bool") {
    return consistsOf<ascii::isAlphanumeric>(arguments);
}

HOWDAH_FUNCTION(ctype_alpha, "(mixed $text): bool") {
    return consistsOf<ascii::isLetter>(arguments);
}

HOWDAH_FUNCTION(ctype_cntrl, "(mixed $text): bool") {
    return consistsOf<isControl>(arguments);
}

HOWDAH_FUNCTION(ctype_digit, "(mixed $text): bool") {
    return consistsOf<ascii::isDigit>(arguments);
}

HOWDAH_FUNCTION(ctype_graph, "(mixed $text): bool") {
    return consistsOf<isGraphic>(arguments);
}

HOWDAH_FUNCTION(ctype_lower, "(mixed $text): bool") {
    return consistsOf<ascii::isLower>(arguments);
}

HOWDAH_FUNCTION(ctype_print, "(mixed $text): bool") {
    return consistsOf<ascii::isPrintable>(arguments);
}

HOWDAH_FUNCTION(ctype_punct, "(mixed $text): bool") {
    return consistsOf<isPunctuation>(arguments);
}

HOWDAH_FUNCTION(ctype_space, "(mixed $text): bool") {
    return consistsOf<ascii::isSpace>(arguments);
}

HOWDAH_FUNCTION(ctype_upper, "(mixed $text): bool") {
    return consistsOf<ascii::isUpper>(arguments);
}

HOWDAH_FUNCTION(ctype_xdigit, "(mixed $text): bool") {
    return consistsOf<ascii::isHexDigit>(arguments);
}

HOWDAH_CONSTANT(LC_CTYPE, "0")
HOWDAH_CONSTANT(LC_NUMERIC, "1")
HOWDAH_CONSTANT(LC_TIME, "2")
HOWDAH_CONSTANT(LC_COLLATE, "3")
HOWDAH_CONSTANT(LC_MONETARY, "4")
HOWDAH_CONSTANT(LC_MESSAGES, "5")
HOWDAH_CONSTANT(LC_ALL, "6")

// As on a system with no other locale installed, any but "C" is refused.
HOWDAH_FUNCTION(setlocale, "(int $category, $locales, ...$rest): string|false") {
    const bool isKnown =
        namesPlainLocale(arguments[1]) || std::ranges::any_of(arguments.rest(), namesPlainLocale);
    return isKnown ? Result("C") : Result(false);
}

HOWDAH_CONSTANT(CHAR_MAX, "127")

HOWDAH_FUNCTION(localeconv, "(): array") {
    constexpr int64_t unspecified = 127;
    Array* conventions = newHash();
    arraySet(conventions, "decimal_point", newStringValue("."));
    for (const std::string_view name :
         {"thousands_sep", "int_curr_symbol", "currency_symbol", "mon_decimal_point",
          "mon_thousands_sep", "positive_sign", "negative_sign"}) {
        arraySet(conventions, name, newStringValue(""));
    }
    for (const std::string_view name :
         {"int_frac_digits", "frac_digits", "p_cs_precedes", "p_sep_by_space", "n_cs_precedes",
          "n_sep_by_space", "p_sign_posn", "n_sign_posn"}) {
        arraySet(conventions, name, intValue(unspecified));
    }
    for (const std::string_view name : {"grouping", "mon_grouping"}) {
        arraySet(conventions, name, valueOf(emptyArray()));
    }
    return conventions;
}

} // namespace howdah::runtime
