// Colours PHP with the compiler's lexer, and listings with a small scanner of their shared shape.
#include "views/models/styling.h"

#include "compiler/syntax/highlight.h"

#include <algorithm>

namespace howdah::views {
namespace {

uint8_t styleOfHighlight(syntax::Highlight highlight) {
    using enum syntax::Highlight;
    switch (highlight) {
    case InlineHtml:
        return Theme::Muted;
    case Tag:
    case Keyword:
        return Theme::Keyword;
    case Comment:
        return Theme::Comment | italicStyle;
    case Name:
        return Theme::Name;
    case Variable:
        return Theme::Variable;
    case Number:
        return Theme::Number;
    case String:
        return Theme::String;
    case Invalid:
        return Theme::Error;
    case Plain:
    case Operator:
        break;
    }
    return Theme::Text;
}

bool isDigit(char character) {
    return character >= '0' && character <= '9';
}

bool isWordCharacter(char character) {
    const auto byte = static_cast<unsigned char>(character);
    const bool isLetter = (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
    return isLetter || isDigit(character) || byte >= 0x80 || byte == '_' || byte == '.' ||
           byte == '\\' || byte == '%' || byte == '$' || byte == '^' || byte == '@';
}

size_t endOfWord(std::string_view text, size_t at) {
    while (at < text.size()) {
        if (isWordCharacter(text[at])) {
            ++at;
        } else if (text.substr(at).starts_with("::")) {
            at += 2;
        } else {
            break;
        }
    }
    return at;
}

size_t endOfString(std::string_view line, size_t quote) {
    size_t at = quote + 1;
    while (at < line.size() && line[at] != '"') {
        at += line[at] == '\\' ? 2 : 1;
    }
    return std::min(at + 1, line.size());
}

bool startsComment(std::string_view rest, Language language) {
    if (language == Language::Assembly && (rest.starts_with("# ") || rest.starts_with("//"))) {
        return true;
    }
    const bool isProvenance = language == Language::Ir && rest.starts_with("!{");
    return isProvenance || (language != Language::Tokens && rest.starts_with(';'));
}

uint8_t styleOfOpcode(std::string_view opcode) {
    if (opcode == "retain") {
        return Theme::Retain | boldStyle;
    }
    if (opcode == "release") {
        return Theme::Release | boldStyle;
    }
    return opcode.starts_with('.') ? Theme::Muted : Theme::Keyword;
}

uint8_t styleOfOperand(std::string_view word, Language language) {
    if (isDigit(word.front())) {
        return Theme::Number;
    }
    if (language != Language::Ir && word.find("hw_") != word.npos) {
        const bool retains = word.find("_retain") != word.npos;
        const bool releases = word.find("_release") != word.npos;
        return retains    ? Theme::Retain | boldStyle
               : releases ? Theme::Release | boldStyle
                          : +Theme::Name;
    }
    switch (word.front()) {
    case '%':
        return Theme::Text;
    case '$':
        return language == Language::Assembly ? Theme::Number : Theme::Variable;
    case '^':
    case '@':
    case '.':
        return Theme::Name;
    default:
        return language == Language::Assembly ? Theme::Text : Theme::Type;
    }
}

void styleLine(std::string_view line, Language language, char* styles) {
    const Word opcode = opcodeOf(line);
    for (size_t at = 0; at < line.size();) {
        size_t end = at + 1;
        uint8_t style = Theme::Muted;
        if (startsComment(line.substr(at), language)) {
            end = line.size();
            style = Theme::Comment | italicStyle;
        } else if (line[at] == '"') {
            end = endOfString(line, at);
            style = Theme::String;
        } else if (isWordCharacter(line[at])) {
            end = endOfWord(line, at);
            const std::string_view word = line.substr(at, end - at);
            if (language == Language::Ir && word == "unwind" && at != opcode.begin) {
                end = endOfWord(
                    line,
                    std::min(end + 1, line.size())); // Nearly every op has one, so it recedes.
                style = Theme::Comment;
            } else if (at == 0 && !line.starts_with('%') && language != Language::Tokens) {
                style = Theme::Name | boldStyle;
            } else {
                style = at == opcode.begin && !opcode.text.empty() ? styleOfOpcode(word)
                                                                   : styleOfOperand(word, language);
            }
        }
        std::fill(styles + at, styles + end, static_cast<char>(style));
        at = end;
    }
}

} // namespace

std::string stylePhp(std::string_view text) {
    std::string styles(text.size(), Theme::Text);
    for (const syntax::HighlightRun& run : syntax::highlight(text)) {
        std::fill(styles.begin() + run.begin, styles.begin() + run.end,
                  styleOfHighlight(run.style));
    }
    return styles;
}

std::string styleListing(std::string_view text, Language language) {
    std::string styles(text.size(), Theme::Text);
    for (size_t begin = 0; begin < text.size();) {
        const size_t end = std::min(text.find('\n', begin), text.size());
        styleLine(text.substr(begin, end - begin), language, styles.data() + begin);
        begin = end + 1;
    }
    return styles;
}

void splitLongLines(std::string_view text, std::string& styles) {
    for (size_t begin = 0; begin < text.size();) {
        const size_t end = std::min(text.find('\n', begin), text.size());
        uint8_t twin = 0;
        for (size_t at = begin; end - begin > longestPlainLine && at < end; ++at) {
            const bool continuesCharacter = (text[at] & 0xC0) == 0x80;
            twin ^= continuesCharacter ? 0 : twinStyle;
            styles[at] = static_cast<char>(colorOfStyle(styles[at]) | twin);
        }
        begin = end + 1;
    }
}

Word wordAt(std::string_view text, size_t offset) {
    size_t begin = std::min(offset, text.size());
    while (begin > 0) {
        if (isWordCharacter(text[begin - 1])) {
            --begin;
        } else if (text.substr(0, begin).ends_with("::")) {
            begin -= 2;
        } else {
            break;
        }
    }
    return {begin, text.substr(begin, endOfWord(text, begin) - begin)};
}

Word opcodeOf(std::string_view line) {
    size_t begin = line.find_first_not_of(" \t");
    if (begin == line.npos || (begin == 0 && !line.starts_with('%'))) {
        return {};
    }
    if (line[begin] == '%') {
        const size_t equals = line.find("= ", begin);
        if (equals == line.npos) {
            return {};
        }
        begin = equals + 2;
    }
    return {begin, line.substr(begin, endOfWord(line, begin) - begin)};
}

} // namespace howdah::views
