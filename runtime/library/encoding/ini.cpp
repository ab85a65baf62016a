// Reads settings in the syntax of php.ini.
#include "runtime/core/operators/ascii.h"
#include "runtime/core/process/program.h"
#include "runtime/library/encoding/file_contents.h"
#include "runtime/library/strings/pieces.h"

#include <cstdlib>
#include <string>

namespace howdah::runtime {
namespace {

enum class IniMode : uint8_t { Normal, Raw, Typed };

struct IniMistake {
    std::string unexpected;
    size_t offset;
};

constexpr ByteSet isIniBlank(" \t");
constexpr ByteSet endsIniLine({"\r\n;\0", 4});
constexpr ByteSet isIniOperator("|&^~!()=");

std::string_view withoutIniBlanks(std::string_view text) {
    text.remove_prefix(ascii::skip(text, 0, isIniBlank));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// The value of a word such as `on` or `null`, and Undefined for any other text.
Value valueOfKeyword(std::string_view text) {
    const std::string word = ascii::lowered(text);
    if (word == "true" || word == "on" || word == "yes") {
        return boolValue(true);
    }
    if (word == "false" || word == "off" || word == "no" || word == "none") {
        return boolValue(false);
    }
    return word == "null" ? nullValue() : undefinedValue();
}

/// What the typed mode makes of bare text: a decimal number, or else Undefined.
Value valueOfNumeral(std::string_view text) {
    const NumericPrefix prefix = parseNumericPrefix(text);
    const bool isInt = prefix.number.tag == Tag::Int;
    const bool isPlain = std::ranges::all_of(text, ByteSet(isInt ? "-0123456789" : ".0123456789"));
    const bool isOctal = isInt && text.size() > 1 && text.front() == '0';
    return prefix.isWhole && isPlain && !isOctal && !prefix.overflowed ? prefix.number
                                                                       : undefinedValue();
}

class IniReader {
public:
    IniReader(std::string_view text, bool keepsSections, IniMode mode)
        : text(text), keepsSections(keepsSections), mode(mode) {}

    ArrayHandle read() {
        while ((at = ascii::skip(text, at, ascii::isSpace)) < text.size()) {
            if (next() == ';') {
                readUntil(ByteSet("\r\n"));
            } else if (accept('[')) {
                readSection();
            } else {
                readSetting();
            }
        }
        return settings;
    }

private:
    char next() const { return ascii::at(text, at); }

    bool accept(char byte) {
        at = ascii::skip(text, at, isIniBlank);
        const bool matches = next() == byte;
        at += matches ? 1 : 0;
        return matches;
    }

    [[noreturn]] void fail(std::string_view expected = "") const {
        if (endsIniLine(next())) {
            throw IniMistake{joined(at < text.size() ? "END_OF_LINE" : "end of file",
                                    expected.empty() ? "" : ", expecting ", expected),
                             at};
        }
        throw IniMistake{joined('\'', next(), '\''), at};
    }

    void expect(char byte, std::string_view expected = "") {
        if (!accept(byte)) {
            fail(expected);
        }
    }

    template <typename Test>
    std::string_view readUntil(Test ends) {
        const size_t start = at;
        at = ascii::skip(text, at, [&](char byte) { return !ends(byte); });
        return text.substr(start, at - start);
    }

    /// `${NAME}` or `${NAME:-fallback}`, from the environment.
    std::string readVariable() {
        at += 2;
        const std::string inside(readUntil(ByteSet("}")));
        expect('}', "TC_FALLBACK or '}'");
        const size_t fallback = inside.find(":-");
        if (const char* value = std::getenv(inside.substr(0, fallback).c_str())) {
            return value;
        }
        return fallback != notFound ? inside.substr(fallback + 2) : "";
    }

    bool atVariable() const { return text.substr(at).starts_with("${"); }

    std::string readQuoted() {
        const char quote = text[at++];
        std::string bytes;
        while (at < text.size() && next() != quote) {
            if (quote == '"' && atVariable()) {
                bytes += readVariable();
                continue;
            }
            // A Windows path may end in a backslash.
            const bool endsPath =
                ascii::at(text, at + 1) == '"' && ByteSet({"\r\n\0", 3})(ascii::at(text, at + 2));
            const bool isEscape = next() == '\\' && ByteSet("\"\\$")(ascii::at(text, at + 1));
            at += quote == '"' && isEscape && !endsPath ? 1 : 0;
            bytes += text[at++];
        }
        expect(quote, "TC_DOLLAR_CURLY or TC_QUOTED_STRING or '\"'");
        return bytes;
    }

    /// Joins quoted text, variables and bare words. Only blanks between bare words are kept.
    std::string readText(const ByteSet& ends, bool readsConstants) {
        const auto endsWord = [&](char byte) {
            return ends(byte) || endsIniLine(byte) || ByteSet(" \t\"'$")(byte);
        };
        std::string bytes;
        for (bool keepsBlanks = false;;) {
            const std::string_view blanks = readUntil([](char byte) { return !isIniBlank(byte); });
            if (ends(next()) || endsIniLine(next())) {
                return bytes.append(keepsBlanks && at == text.size() ? blanks : "");
            }
            bytes += keepsBlanks && next() != '"' ? blanks : "";
            keepsBlanks = next() != '"';
            if (next() == '"' || next() == '\'' || atVariable()) {
                bytes += atVariable() ? readVariable() : readQuoted();
                continue;
            }
            const std::string_view word =
                next() == '$' ? text.substr(at++, 1) : readUntil(endsWord);
            const Value* constant = readsConstants ? findConstant(word, true) : nullptr;
            bytes += constant != nullptr ? view(textOf(*constant)) : word;
        }
    }

    std::string readOperand() {
        checkStack();
        if (accept('~')) {
            return joined(~stringToInt(readOperand()));
        }
        if (accept('!')) {
            return stringToInt(readOperand()) == 0 ? "1" : "0";
        }
        if (!accept('(')) {
            return readText(isIniOperator, true);
        }
        std::string inner = readExpression();
        expect(')');
        return inner;
    }

    /// The three operators have one precedence.
    std::string readExpression() {
        std::string value = readOperand();
        while (accept('|') || accept('&') || accept('^')) {
            const char symbol = text[at - 1];
            const int64_t left = stringToInt(value);
            const int64_t right = stringToInt(readOperand());
            const int64_t either = symbol == '|' ? left | right : left ^ right;
            value = joined(symbol == '&' ? left & right : either);
        }
        return value;
    }

    Value readRawValue() {
        std::string_view line = withoutIniBlanks(readUntil(ByteSet("\r\n")));
        line = withoutIniBlanks(
            line.substr(0, line.find(';', line.starts_with('"') ? line.rfind('"') : 0)));
        const bool isQuoted = line.size() > 1 && line.starts_with('"') && line.ends_with('"');
        return newStringValue(isQuoted ? line.substr(1, line.size() - 2) : line);
    }

    Value readValue() {
        if (mode == IniMode::Raw) {
            return readRawValue();
        }
        const size_t start = at;
        const std::string_view bare = withoutIniBlanks(readUntil(endsIniLine));
        if (const Value word = valueOfKeyword(bare); word.tag != Tag::Undefined) {
            return mode == IniMode::Typed ? word : stringValue(toString(word));
        }
        if (const Value number = valueOfNumeral(bare);
            mode == IniMode::Typed && number.tag != Tag::Undefined) {
            return number;
        }
        at = start;
        const std::string value = readExpression();
        if (!endsIniLine(next())) {
            fail();
        }
        const bool isComputed =
            std::ranges::any_of(bare, ByteSet("|&^~!")) && bare.find_first_of("\"'$") == notFound;
        return mode == IniMode::Typed && isComputed ? intValue(stringToInt(value))
                                                    : newStringValue(value);
    }

    void readSection() {
        const std::string name = readText(ByteSet("]"), false);
        expect(']');
        if (keepsSections) {
            section = newList();
            arraySet(settings.get(), name, arrayValue(section));
        }
    }

    void readSetting() {
        const std::string_view name = withoutIniBlanks(readUntil(ByteSet("=\r\n\t;&|^$~(){}!\"[")));
        if (name.empty()) {
            fail();
        }
        if (const Value word = valueOfKeyword(name); word.tag != Tag::Undefined && next() != '[') {
            const char* truth = word.integer != 0 ? "BOOL_TRUE" : "BOOL_FALSE";
            throw IniMistake{word.tag == Tag::Null ? "NULL_NULL" : truth, at};
        }
        if (!accept('[')) {
            if (accept('=')) {
                arraySet(section, name, readValue());
            }
            return;
        }
        const std::string key = readText(ByteSet("]"), true);
        expect(']');
        expect('=');
        Value& list = *arraySlot(section, Key::ofString(adopt(newString(name)).get()));
        if (list.tag != Tag::Array) {
            replace(list, arrayValue(newList()));
        }
        if (key.empty()) {
            arrayAppend(list.array, readValue());
        } else {
            arraySet(list.array, key, readValue());
        }
    }

    std::string_view text;
    bool keepsSections;
    IniMode mode;
    size_t at = 0;
    ArrayHandle settings = adopt(newList());
    Array* section = settings.get();
};

Result parseSettings(Arguments arguments, std::string_view text, std::string_view file) {
    if (arguments.integer(2) < 0 || arguments.integer(2) > static_cast<int64_t>(IniMode::Typed)) {
        warn("Invalid scanner mode");
        return false;
    }
    IniMistake mistake;
    try {
        return IniReader(text, arguments.boolean(1), static_cast<IniMode>(arguments.integer(2)))
            .read();
    } catch (IniMistake& caught) {
        mistake = std::move(caught);
    }
    warn("syntax error, unexpected ", mistake.unexpected, " in ", file, " on line ",
         std::ranges::count(text.substr(0, mistake.offset), '\n') + 1, '\n');
    return false;
}

} // namespace

HOWDAH_CONSTANT(INI_SCANNER_NORMAL, "0")
HOWDAH_CONSTANT(INI_SCANNER_RAW, "1")
HOWDAH_CONSTANT(INI_SCANNER_TYPED, "2")

HOWDAH_FUNCTION(parse_ini_string, "(string $ini_string, bool $process_sections = false, "
                                  "int $scanner_mode = 0): array|false") {
    return parseSettings(arguments, bytesOf(arguments.string(0)), "Unknown");
}

HOWDAH_FUNCTION(parse_ini_file, "(string $filename, bool $process_sections = false, "
                                "int $scanner_mode = 0): array|false") {
    nonEmptyArgument(arguments, 0);
    const StringHandle text = fileArgument(arguments, 0);
    return text ? parseSettings(arguments, bytesOf(text.get()), arguments.text(0)) : Result(false);
}

} // namespace howdah::runtime
