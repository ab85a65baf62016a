// Appends a program's output as it arrives.
#include "views/widgets/output_view.h"

#include "views/models/styling.h"

namespace howdah::views {

OutputView::OutputView(Theme& theme) : CodeView(theme) {
    setReadOnly(true);
    setGutterColumns(0.6);
    // A scroll bar that came and went would cover the last line.
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    send(SCI_SETUNDOCOLLECTION, false);
    send(SCI_SETMODEVENTMASK, 0);
}

void OutputView::clearOutput() {
    send(SCI_SETREADONLY, false);
    send(SCI_CLEARALL);
    send(SCI_SETREADONLY, true);
    setScrollWidth(1);
    lastLineLength = 0;
}

void OutputView::appendOutput(std::string_view output, Theme::Color color) {
    // Scintilla lays out a whole line to draw any of it, so an endless line is broken up.
    constexpr size_t longestLine = 1000;
    std::string text;
    text.reserve(output.size());
    for (const char byte : output) {
        const bool continuesCharacter = (byte & 0xC0) == 0x80 && lastLineLength < longestLine + 4;
        if (lastLineLength >= longestLine && byte != '\n' && !continuesCharacter) {
            text += '\n';
            lastLineLength = 0;
        }
        text += byte;
        lastLineLength = byte == '\n' ? 0 : lastLineLength + 1;
    }
    appendStyled(text, color);
}

void OutputView::appendRemark(const QString& sentence) {
    const std::string text = (lastLineLength > 0 ? "\n" : "") + sentence.toStdString();
    appendStyled(text, Theme::Comment | italicStyle);
}

void OutputView::appendStyled(std::string_view text, uint8_t style) {
    const bool followsEnd = length() == 0 || lines() - 1 <= firstVisibleLine() + visibleLineCount();
    const int start = length();
    appendBytes(text);
    applyStyles(start, std::string(text.size(), static_cast<char>(style)));
    if (followsEnd) {
        setFirstVisibleLine(lines());
    }
}

} // namespace howdah::views
