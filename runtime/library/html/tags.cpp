// strip_tags and nl2br.
#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"

#include <string>

namespace howdah::runtime {
namespace {

/// `<a>` for `<A href="x">`, `</a>` and `<a/>`.
std::string normalizeTag(std::string_view tag) {
    std::string name = "<";
    for (size_t at = ascii::skip(tag, 1, ascii::isSpace);
         tag[at] != '>' && !ascii::isSpace(tag[at]); ++at) {
        if (tag[at] != '/' || (tag[at - 1] != '<' && tag[at + 1] != '>')) {
            name += ascii::toLower(tag[at]);
        }
    }
    return name + ">";
}

class TagStripper {
public:
    TagStripper(std::string_view text, std::string_view allowed)
        : text(text), allowed(ascii::lowered(allowed)) {}

    String* run() {
        for (; at < text.size(); ++at) {
            if (text[at] != '\0') {
                (this->*state)(text[at]);
            }
        }
        return kept.take();
    }

private:
    bool follows(std::string_view before) const {
        return at >= before.size() &&
               ascii::lowered(text.substr(at - before.size(), before.size())) == before;
    }

    bool precedesSpace() const { return ascii::isSpace(ascii::at(text, at + 1)); }

    void noteQuote(char byte) {
        if ((byte == '"' || byte == '\'') && (quote == '\0' || quote == byte)) {
            quote = quote == '\0' ? byte : '\0';
        }
    }

    /// Whether a `>` is outside quotes and nested brackets.
    bool closes() {
        if (depth > 0) {
            --depth;
            return false;
        }
        return quote == '\0';
    }

    void inText(char byte) {
        if (byte == '<' && !precedesSpace()) {
            tag = "<";
            codeQuote = '\0';
            state = &TagStripper::inTag;
        } else if (byte != '>' || closes()) {
            kept.append(byte);
        }
    }

    void inTag(char byte) {
        if (byte == '<' && (quote != '\0' || !precedesSpace())) {
            depth += quote == '\0' ? 1 : 0;
        } else if (byte == '>') {
            if (closes() && !(isXml && follows("-"))) {
                endTag();
            }
        } else if ((byte == '!' || byte == '?') && follows("<")) {
            parentheses = 0;
            state = byte == '!' ? &TagStripper::inDeclaration : &TagStripper::inCode;
        } else {
            noteQuote(byte);
            tag += byte;
        }
    }

    void endTag() {
        tag += '>';
        if (allowed.find(normalizeTag(tag)) != notFound) {
            kept.append(tag);
        }
        isXml = false;
        state = &TagStripper::inText;
    }

    void inCode(char byte) {
        if ((byte == '(' || byte == ')') && codeQuote == '\0') {
            parentheses += byte == '(' ? 1 : -1;
        } else if (byte == '>' && closes() && parentheses == 0 && codeQuote != '"' &&
                   follows("?")) {
            state = &TagStripper::inText;
        } else if ((byte == '"' || byte == '\'') && !follows("\\")) {
            codeQuote = codeQuote == byte ? '\0' : byte;
            noteQuote(byte);
        } else if (ascii::toLower(byte) == 'l' && at > 4 && follows("<?xm")) {
            isXml = true;
            state = &TagStripper::inTag;
        }
    }

    void inDeclaration(char byte) {
        if (byte == '>' && closes()) {
            state = &TagStripper::inText;
        } else if (byte == '-' && follows("!-")) {
            state = &TagStripper::inComment;
        } else if (ascii::toLower(byte) == 'e' && follows("doctyp")) {
            state = &TagStripper::inTag;
        } else if (!follows("\\")) {
            noteQuote(byte);
        }
    }

    void inComment(char byte) {
        if (byte == '>' && quote == '\0' && follows("--")) {
            state = &TagStripper::inText;
        }
    }

    std::string_view text;
    std::string allowed;
    void (TagStripper::*state)(char) = &TagStripper::inText;
    StringBuilder kept;
    std::string tag;
    size_t at = 0;
    size_t depth = 0;
    int64_t parentheses = 0;
    char quote = '\0';
    char codeQuote = '\0'; ///< In PHP code: the last quote, unless it closed the one before.
    bool isXml = false;
};

} // namespace

HOWDAH_FUNCTION(strip_tags, "(string $string, array|string|null $allowed_tags = null): string") {
    std::string allowed(arguments.is(1, Tag::String) ? arguments.text(1) : "");
    if (arguments.is(1, Tag::Array)) {
        for (const auto [key, name] : entriesOf(arguments.array(1))) {
            allowed += joined('<', textOf(name), '>');
        }
    }
    return TagStripper(arguments.text(0), allowed).run();
}

HOWDAH_FUNCTION(nl2br, "pure (string $string, bool $use_xhtml = true): string") {
    const std::string_view text = arguments.text(0);
    StringBuilder result(text.size());
    for (size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\r' || text[at] == '\n') {
            result.append(arguments.boolean(1) ? "<br />" : "<br>");
        }
        if (text.substr(at, 2) == "\r\n" || text.substr(at, 2) == "\n\r") {
            result.append(text[at++]);
        }
        result.append(text[at]);
    }
    return result.take();
}

} // namespace howdah::runtime
