// Shows each token's kind and the start of its text.
#include "views/models/token_lines.h"

#include "compiler/syntax/lexer.h"
#include "views/models/wording.h"

#include <fmt/core.h>

namespace howdah::views {

std::vector<Line> tokenLines(const syntax::SourceFile& source, uint32_t file) {
    constexpr uint32_t longest = 80;
    std::vector<Line> lines;
    for (const syntax::Token& token : syntax::tokenize(source.text())) {
        const syntax::Span span{file, token.begin, token.end};
        QString text = toQString(
            std::string_view(source.text()).substr(span.begin, std::min(span.size(), longest)));
        if (text.trimmed().isEmpty() && syntax::isTrivia(token.kind)) {
            continue;
        }
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('\r', "\\r");
        Line& line = lines.emplace_back();
        line.span = span;
        line.line = source.line(span.begin);
        line.text = fmt::format(" {:<20} \"{}\"{}", syntax::kindName(token.kind),
                                text.toStdString(), span.size() > longest ? "..." : "");
    }
    return lines;
}

} // namespace howdah::views
