// Gives lessons and the manual the theme's look, which Qt's Markdown takes from no style sheet.
#pragma once

class QTextDocument;

namespace howdah::views {

class Theme;

/// Spaces paragraphs, colours code, rules tables, and makes each heading a target for links.
void styleMarkdown(QTextDocument& document, const Theme& theme);

} // namespace howdah::views
