// Walks a document's blocks and tables, and changes their formats.
#include "views/widgets/markdown_style.h"

#include "views/models/theme.h"

#include <QRegularExpression>
#include <QTextBlock>
#include <QTextTable>

namespace howdah::views {
namespace {

constexpr int paragraphGap = 8;

void formatRange(const QTextBlock& block, int start, int length, const QTextCharFormat& format) {
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + start);
    cursor.setPosition(cursor.position() + length, QTextCursor::KeepAnchor);
    cursor.mergeCharFormat(format);
}

void styleCode(const QTextBlock& block, const Theme& theme) {
    QTextCharFormat code;
    code.setFontFamilies({theme.codeFont().family()});
    code.setFontPointSize(block.document()->defaultFont().pointSizeF() * 0.95);
    code.setForeground(theme.color(Theme::Variable));
    const bool isListing = block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        if (isListing || range.format.fontFixedPitch()) {
            formatRange(block, range.start, range.length, code);
        }
    }
}

/// Links name a heading as GitHub does.
void anchorHeading(const QTextBlock& block) {
    static const QRegularExpression punctuation(R"([^\w -])");
    QTextCharFormat target;
    target.setAnchor(true);
    target.setAnchorNames({block.text().toLower().remove(punctuation).replace(' ', '-')});
    formatRange(block, 0, block.length() - 1, target);
}

void styleBlock(const QTextBlock& block, const Theme& theme) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
        format.setLeftMargin(2 * paragraphGap);
    } else if (cursor.currentTable() == nullptr) {
        format.setBottomMargin(paragraphGap);
    }
    if (format.headingLevel() == 2 || format.headingLevel() == 3) {
        format.setTopMargin(2 * paragraphGap);
        anchorHeading(block);
    }
    cursor.setBlockFormat(format);
    styleCode(block, theme);
}

void styleTable(QTextTable& table, const Theme& theme) {
    QTextTableFormat format = table.format();
    format.setBorder(0);
    format.setBorderCollapse(true);
    format.setCellSpacing(0);
    format.setCellPadding(4);
    format.setTopMargin(paragraphGap);
    format.setBottomMargin(paragraphGap);
    table.setFormat(format);
    for (int row = 0; row < table.rows(); ++row) {
        for (int column = 0; column < table.columns(); ++column) {
            QTextTableCell cell = table.cellAt(row, column);
            QTextTableCellFormat rule = cell.format().toTableCellFormat();
            rule.setRightPadding(2 * paragraphGap);
            rule.setBottomBorder(1);
            rule.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            rule.setBottomBorderBrush(theme.color(Theme::Border));
            cell.setFormat(rule);
        }
    }
}

/// A bar inside a table's code is written with a backslash, which Qt leaves in.
void unescapeBars(QTextDocument& document) {
    const QString escaped = R"(\|)";
    for (QTextCursor bar = document.find(escaped); !bar.isNull();
         bar = document.find(escaped, bar)) {
        if (bar.currentTable() != nullptr) {
            bar.insertText("|");
        }
    }
}

} // namespace

void styleMarkdown(QTextDocument& document, const Theme& theme) {
    QTextCursor batch(&document); // So that the text is laid out once, not after each change.
    batch.beginEditBlock();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        styleBlock(block, theme);
    }
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            styleTable(*table, theme);
        }
    }
    unescapeBars(document);
    batch.endEditBlock();
}

} // namespace howdah::views
