// sscanf.
#include "runtime/core/operators/ascii.h"
#include "runtime/core/values/reference.h"
#include "runtime/library/strings/format.h"
#include "runtime/library/strings/pieces.h"

#include <cstdlib>
#include <vector>

namespace howdah::runtime {
namespace {

constexpr size_t mostScannedValues = 255;
constexpr size_t longestNumeral = 63;

/// One step of a format: a conversion, a space for any white space, or `=` for one literal byte.
struct Directive {
    char kind = '=';
    char literal = '\0';
    size_t width = notFound;
    std::optional<size_t> target;
    ByteSet members{""};
    bool isNegated = false;
};

class FormatReader {
public:
    FormatReader(std::string_view format, size_t variableCount)
        : format(format), variableCount(variableCount), uses(variableCount) {}

    std::vector<Directive> read() {
        std::vector<Directive> directives;
        while (at < format.size()) {
            const char byte = format[at++];
            if (byte == '%' && !accept('%')) {
                directives.push_back(readConversion());
            } else {
                directives.push_back({.kind = ascii::isSpace(byte) ? ' ' : '=', .literal = byte});
            }
        }
        for (const int count : uses) {
            if (count > 1) {
                throwValueError("Variable is assigned by multiple \"%n$\" conversion specifiers");
            }
            if (count == 0 && variableCount > 0) {
                throwValueError("Variable is not assigned by any conversion specifiers");
            }
        }
        return directives;
    }

    size_t targetCount() const { return uses.size(); }

private:
    bool accept(char byte) {
        const bool matches = ascii::at(format, at) == byte;
        at += matches ? 1 : 0;
        return matches;
    }

    size_t readNumber() {
        const size_t start = std::exchange(at, ascii::skip(format, at, ascii::isDigit));
        return static_cast<size_t>(stringToInt(format.substr(start, at - start)));
    }

    size_t readTarget() {
        const size_t digitsEnd = ascii::skip(format, at, ascii::isDigit);
        const bool isNumbered = digitsEnd > at && ascii::at(format, digitsEnd) == '$';
        if (usesNumbers.value_or(isNumbered) != isNumbered) {
            throwValueError(R"(cannot mix "%" and "%n$" conversion specifiers)");
        }
        usesNumbers = isNumbered;
        const size_t target = isNumbered ? readNumber() - 1 : nextTarget++;
        if (isNumbered && accept('$') &&
            target >= (variableCount > 0 ? variableCount : mostScannedValues)) {
            throwValueError("\"%n$\" argument index out of range");
        }
        if (variableCount > 0 && target >= variableCount) {
            throwValueError("Different numbers of variable names and field specifiers");
        }
        uses.resize(std::max(uses.size(), target + 1));
        ++uses[target];
        return target;
    }

    void readMembers(Directive& directive) {
        directive.isNegated = accept('^');
        const size_t end = format.find(']', at + 1);
        if (end == notFound) {
            throwValueError("Unmatched [ in format string");
        }
        for (; at < end; ++at) {
            const auto first = static_cast<uint8_t>(format[at]);
            at += format[at + 1] == '-' && at + 2 < end ? 2 : 0;
            const auto last = static_cast<uint8_t>(format[at]);
            for (int byte = std::min(first, last); byte <= std::max(first, last); ++byte) {
                directive.members.add(static_cast<uint8_t>(byte));
            }
        }
        ++at;
    }

    Directive readConversion() {
        Directive directive;
        if (!accept('*')) {
            directive.target = readTarget();
        }
        const size_t width = readNumber();
        at += ByteSet("lLh")(ascii::at(format, at)) ? 1 : 0;
        directive.kind = ascii::at(format, at++);
        directive.width = width > 0 ? width : notFound;
        if (directive.kind == '[') {
            readMembers(directive);
        } else if (!ByteSet("ndDioxXufeEgsc")(directive.kind)) {
            throwValueError("Bad scan conversion character \"",
                            directive.kind != '\0' ? std::string(1, directive.kind) : "\\0", '"');
        }
        return directive;
    }

    std::string_view format;
    size_t variableCount;
    std::vector<int> uses;
    size_t at = 0;
    size_t nextTarget = 0;
    std::optional<bool> usesNumbers;
};

/// What a conversion read, and how many bytes. The value is Undefined if it failed.
struct Field {
    Value value = undefinedValue();
    size_t length = 0;
};

int baseOfField(char kind, std::string_view digits) {
    if (kind == 'i' && digits.starts_with('0')) {
        return ascii::toLower(ascii::at(digits, 1)) == 'x' ? 16 : 8;
    }
    if (kind == 'x' || kind == 'X') {
        return 16;
    }
    return kind == 'o' ? 8 : 10;
}

Field scanInteger(char kind, std::string_view field) {
    size_t start = field.starts_with('-') || field.starts_with('+') ? 1 : 0;
    const int base = baseOfField(kind, field.substr(start));
    if (base == 16 && ascii::lowered(field.substr(start, 2)) == "0x" &&
        ascii::isHexDigit(ascii::at(field, start + 2))) {
        start += 2;
    }
    const size_t end =
        ascii::skip(field, start, [base](char byte) { return ascii::digitValue(byte) < base; });
    if (end == start) {
        return {.length = start};
    }
    const std::string numeral(field.substr(0, end));
    if (kind != 'u') {
        return {intValue(std::strtoll(numeral.c_str(), nullptr, base)), end};
    }
    const uint64_t bits = std::strtoull(numeral.c_str(), nullptr, base);
    const auto number = static_cast<int64_t>(bits);
    return {number < 0 ? newStringValue(std::to_string(bits)) : intValue(number), end};
}

Field scanFloat(std::string_view field) {
    const NumericPrefix prefix = parseNumericPrefix(field);
    if (prefix.number.tag == Tag::Undefined) {
        return {.length = ascii::skip(field, 0, ByteSet("+-."))};
    }
    return {floatValue(stringToFloat(field)), prefix.length};
}

Field scanField(const Directive& directive, std::string_view rest) {
    const char kind = directive.kind;
    const std::string_view field =
        rest.substr(0, kind == 'c' && directive.width == notFound ? 1 : directive.width);
    if (ByteSet("feEg")(kind)) {
        return scanFloat(field.substr(0, longestNumeral));
    }
    if (!ByteSet("sc[")(kind)) {
        return scanInteger(kind, field.substr(0, longestNumeral));
    }
    const size_t length = ascii::skip(field, 0, [&](char byte) {
        return kind == '[' ? directive.members(byte) != directive.isNegated : !ascii::isSpace(byte);
    });
    if (kind == '[' && length == 0) {
        return {};
    }
    return {newStringValue(field.substr(0, length)), length};
}

/// Hands each value to `store`, and says whether the input ran out.
template <typename Store>
bool scanInput(std::string_view input, const std::vector<Directive>& directives, Store store) {
    size_t at = 0;
    for (const Directive& directive : directives) {
        if (!ByteSet("=c[n")(directive.kind)) {
            at = ascii::skip(input, at, ascii::isSpace);
        }
        if (directive.kind == 'n') {
            store(directive, intValue(static_cast<int64_t>(at)));
        } else if (directive.kind == ' ') {
            continue;
        } else if (at == input.size()) {
            return true;
        } else if (directive.kind == '=') {
            if (input[at++] != directive.literal) {
                return false;
            }
        } else {
            const Field field = scanField(directive, input.substr(at));
            at += field.length;
            if (field.value.tag == Tag::Undefined) {
                return at == input.size();
            }
            store(directive, field.value);
        }
    }
    return false;
}

} // namespace

Value scanValues(std::string_view input, std::string_view format,
                 std::span<const Value> variables) {
    FormatReader reader(format.substr(0, format.find('\0')), variables.size());
    const std::vector<Directive> directives = reader.read();
    ArrayHandle list = adopt(newList(reader.targetCount()));
    for (size_t index = 0; index < reader.targetCount(); ++index) {
        arrayAppend(list.get(), nullValue());
    }
    int64_t count = 0;
    const auto store = [&](const Directive& directive, Value value) {
        ++count;
        if (!directive.target) {
            release(value);
        } else if (variables.empty()) {
            replace(list->values[*directive.target], value);
        } else {
            assignReference(variables[*directive.target].reference, value);
        }
    };
    if (scanInput(input.substr(0, input.find('\0')), directives, store) && count == 0) {
        return variables.empty() ? nullValue() : intValue(-1);
    }
    return variables.empty() ? list.takeValue() : intValue(count);
}

HOWDAH_FUNCTION(sscanf, "(string $string, string $format, mixed &...$vars): array|int|null") {
    return scanValues(arguments.text(0), arguments.text(1), arguments.rest());
}

} // namespace howdah::runtime
