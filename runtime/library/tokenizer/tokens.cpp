// Cuts PHP source into tokens. A stack of modes follows strings, and the code inside them.
#include "runtime/library/tokenizer/tokens.h"

#include "runtime/core/objects/names.h"
#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"
#include "runtime/library/tokenizer/token_spellings.h"

namespace howdah::runtime {
namespace {

size_t lineBreakLength(std::string_view text) {
    if (text.starts_with("\r\n")) {
        return 2;
    }
    return text.starts_with('\n') || text.starts_with('\r') ? 1 : 0;
}

bool opensInterpolation(std::string_view text) {
    return text.starts_with("{$") || text.starts_with("${") ||
           (text.starts_with('$') && startsLabel(ascii::at(text, 1)));
}

class SourceTokenizer {
public:
    explicit SourceTokenizer(std::string_view source) : rest(source) {}

    std::vector<SourceToken> run() {
        while (!rest.empty()) {
            (this->*modes.back().read)();
            if (tokensBeforeHalt == 0 && !rest.empty()) {
                emit(rest.size(), "INLINE_HTML");
            }
        }
        return std::move(tokens);
    }

private:
    struct Mode {
        void (SourceTokenizer::*read)();
        std::string_view end; ///< Of a string: a quote, or a heredoc's label.
        bool interpolates = true;
    };

    bool emit(TokenShape shape) {
        if (shape.length == 0) {
            return false;
        }
        const std::string_view text = rest.substr(0, shape.length);
        tokens.push_back({shape.id, text, line});
        for (size_t at = 0; at < text.size(); ++at) {
            line += lineBreakLength(rest.substr(at)) == 1 ? 1 : 0;
        }
        rest.remove_prefix(text.size());
        return true;
    }

    bool emit(size_t length, std::string_view name) {
        return length != 0 && emit({length, tokenNamed(name)});
    }

    bool emitSpaceOrComment() {
        return emit(ascii::skip(rest, 0, ByteSet(" \t\r\n")), "WHITESPACE") ||
               emit(commentShape(rest));
    }

    bool emitVariable() {
        const size_t name = rest.starts_with('$') ? labelLength(rest.substr(1)) : 0;
        return name != 0 && emit(name + 1, "VARIABLE");
    }

    void readMarkup() {
        emit(std::min(rest.find("<?"), rest.size()), "INLINE_HTML");
        const bool isLong = sameName(rest.substr(0, 5), "<?php") &&
                            (rest.size() == 5 || ByteSet(" \t\r\n")(rest[5]));
        if (rest.starts_with("<?=")) {
            emit(3, "OPEN_TAG_WITH_ECHO");
        } else if (!rest.empty()) {
            emit(isLong ? 5 + std::max<size_t>(lineBreakLength(rest.substr(5)), 1) : 2, "OPEN_TAG");
        }
        modes.back().read = &SourceTokenizer::readCode;
    }

    void readCode() {
        if (emitSpaceOrComment()) {
            return;
        }
        tokensBeforeHalt -= tokensBeforeHalt > 0 ? 1 : 0;
        if (rest.starts_with("?>")) {
            emit(2 + lineBreakLength(rest.substr(2)), "CLOSE_TAG");
            modes.back().read = &SourceTokenizer::readMarkup;
        } else if (openString() || emitVariable() || emit(numberShape(rest))) {
            return;
        } else if (emit(wordShape(rest))) {
            // Its parentheses and semicolon are the last tokens.
            tokensBeforeHalt = sameName(tokens.back().text, "__halt_compiler") ? 3 : -1;
        } else if (!emit(castShape(rest))) {
            readOperator();
        }
    }

    void readOperator() {
        emit(operatorShape(rest));
        const std::string_view text = tokens.back().text;
        if (text == "{") {
            modes.push_back({&SourceTokenizer::readCode});
        } else if (text == "}" && modes.size() > 1) {
            modes.pop_back();
        } else if (text.ends_with("->")) {
            // A member may be called like a keyword.
            while (emitSpaceOrComment()) {
            }
            emit(labelLength(rest), "STRING");
        }
    }

    bool openString() {
        const size_t prefix = ascii::toLower(rest.front()) == 'b' ? 1 : 0;
        const char quote = ascii::at(rest, prefix);
        if (quote == '<') {
            return openHeredoc(prefix);
        }
        if (quote != '\'' && quote != '"' && (quote != '`' || prefix != 0)) {
            return false;
        }
        const Mode mode{&SourceTokenizer::readQuoted, rest.substr(prefix, 1), quote != '\''};
        const size_t end = endOfLiteralText(mode, prefix + 1);
        if (quote != '`' && ascii::at(rest, end) == quote) {
            return emit(end + 1, "CONSTANT_ENCAPSED_STRING");
        }
        if (quote == '\'') {
            return emit(rest.size(), "ENCAPSED_AND_WHITESPACE");
        }
        modes.push_back(mode);
        return emit({prefix + 1, quote});
    }

    bool openHeredoc(size_t at) {
        if (!rest.substr(at).starts_with("<<<")) {
            return false;
        }
        at = ascii::skip(rest, at + 3, ByteSet(" \t"));
        const std::string_view quote = rest.substr(at, ByteSet("'\"")(ascii::at(rest, at)) ? 1 : 0);
        at += quote.size();
        const std::string_view label = rest.substr(at, labelLength(rest.substr(at)));
        at += label.size();
        if (label.empty() || !rest.substr(at).starts_with(quote)) {
            return false;
        }
        at += quote.size();
        const size_t lineBreak = lineBreakLength(rest.substr(at));
        if (lineBreak != 0) {
            modes.push_back({&SourceTokenizer::readHeredoc, label, quote != "'"});
        }
        return lineBreak != 0 && emit(at + lineBreak, "START_HEREDOC");
    }

    /// With its indentation, if the label closes the heredoc at `at`; or else 0.
    size_t closingLabelLength(const Mode& mode, size_t at) const {
        const char* here = rest.data() + at;
        if (here[-1] != '\n' && here[-1] != '\r') {
            return 0;
        }
        const size_t start = ascii::skip(rest, at, ByteSet(" \t"));
        const bool closes = rest.substr(start, labelLength(rest.substr(start))) == mode.end;
        return closes ? start + mode.end.size() - at : 0;
    }

    size_t endOfLiteralText(const Mode& mode, size_t at) const {
        const bool isHeredoc = mode.read == &SourceTokenizer::readHeredoc;
        for (; at < rest.size(); ++at) {
            if ((isHeredoc ? closingLabelLength(mode, at) != 0 : rest[at] == mode.end.front()) ||
                (mode.interpolates && opensInterpolation(rest.substr(at)))) {
                return at;
            }
            const bool escapes =
                !isHeredoc || (mode.interpolates && lineBreakLength(rest.substr(at + 1)) == 0);
            at += rest[at] == '\\' && escapes ? 1 : 0;
        }
        return rest.size();
    }

    void readQuoted() {
        if (rest.starts_with(modes.back().end)) {
            emit({1, rest.front()});
            modes.pop_back();
        } else {
            readStringPart();
        }
    }

    void readHeredoc() {
        if (emit(closingLabelLength(modes.back(), 0), "END_HEREDOC")) {
            modes.pop_back();
        } else {
            readStringPart();
        }
    }

    void readStringPart() {
        if (emit(endOfLiteralText(modes.back(), 0), "ENCAPSED_AND_WHITESPACE")) {
            return;
        }
        if (emitVariable()) {
            readSimpleAccess();
            return;
        }
        modes.push_back({&SourceTokenizer::readCode});
        if (rest.starts_with('{')) {
            emit(1, "CURLY_OPEN");
            return;
        }
        emit(2, "DOLLAR_OPEN_CURLY_BRACES");
        if (const size_t name = labelLength(rest); ByteSet("[}")(ascii::at(rest, name))) {
            emit(name, "STRING_VARNAME");
        }
    }

    /// The one property or offset that may follow a variable in a string.
    void readSimpleAccess() {
        const size_t arrow = rest.starts_with('?') ? 3 : 2;
        if (rest.substr(0, arrow).ends_with("->") && startsLabel(ascii::at(rest, arrow))) {
            emit(operatorShape(rest));
            emit(labelLength(rest), "STRING");
            return;
        }
        for (bool isOpen = rest.starts_with('['); isOpen && !rest.empty();) {
            isOpen = !ByteSet("] \t\r\n\\'#")(rest.front());
            if (ascii::isDigit(rest.front())) {
                emit(ascii::skip(rest, 0, continuesLabel), "NUM_STRING");
            } else if (!emitVariable() && !emit(labelLength(rest), "STRING")) {
                emit({isOpen || rest.front() == ']' ? 1U : 0U, rest.front()});
            }
        }
    }

    std::string_view rest;
    int64_t line = 1;
    int tokensBeforeHalt = -1;
    std::vector<Mode> modes{{&SourceTokenizer::readMarkup}};
    std::vector<SourceToken> tokens;
};

} // namespace

std::vector<SourceToken> tokenizeSource(std::string_view source) {
    return SourceTokenizer(source).run();
}

} // namespace howdah::runtime
