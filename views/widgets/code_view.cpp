// Sets Scintilla up, paints over it, and turns input into picks and help.
#include "views/widgets/code_view.h"

#include "views/models/styling.h"

#include <QHelpEvent>
#include <QMetaEnum>
#include <QMimeData>
#include <QPainter>
#include <QToolTip>

namespace howdah::views {
namespace {

constexpr int numberMargin = 0;
constexpr int gutterMargin = 1;
constexpr auto exactBytesFormat = "application/x-howdah-bytes";

} // namespace

CodeView::CodeView(Theme& theme) : theme(theme) {
    setUtf8(true);
    setFrameShape(NoFrame);
    setTabWidth(4);
    setScrollWidth(1);
    setScrollWidthTracking(true);
    setExtraAscent(1);
    setExtraDescent(1);
    send(SCI_SETMARGINTYPEN, gutterMargin, SC_MARGIN_BACK);
    send(SCI_SETMARGINLEFT, 0, 4);
    send(SCI_SETLAYOUTCACHE, SC_CACHE_PAGE);
    // The window has its own use for these commands' keys.
    for (const auto command :
         {QsciCommand::SelectionDuplicate, QsciCommand::LineCut, QsciCommand::LineTranspose,
          QsciCommand::ZoomIn, QsciCommand::ZoomOut}) {
        standardCommands()->find(command)->setKey(0);
    }
    CodeView::applyTheme();
    connect(&theme, &Theme::changed, this, &CodeView::applyTheme);
    connect(this, &QsciScintilla::linesChanged, this, &CodeView::fitMargins);
    connect(this, &QsciScintillaBase::SCN_MODIFIED, this,
            [this](int position, int change, const char* /*text*/, int size) {
                if ((change & SC_MOD_INSERTTEXT) != 0) {
                    splitInsertion(position, size);
                }
            });
}

long CodeView::send(unsigned int message, long first, long second) const {
    return SendScintilla(message, static_cast<unsigned long>(first), second);
}

std::string_view CodeView::bytes() const {
    return {static_cast<const char*>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)),
            static_cast<size_t>(length())};
}

int CodeView::caret() const {
    return static_cast<int>(send(SCI_GETCURRENTPOS));
}

int CodeView::lineOf(int position) const {
    return static_cast<int>(send(SCI_LINEFROMPOSITION, position));
}

int CodeView::startOf(int line) const {
    return static_cast<int>(send(SCI_POSITIONFROMLINE, line));
}

std::string_view CodeView::bytesOfLine(int line) const {
    return bytes().substr(startOf(line), send(SCI_GETLINEENDPOSITION, line) - startOf(line));
}

QPoint CodeView::pointOf(int position) const {
    return {static_cast<int>(send(SCI_POINTXFROMPOSITION, 0, position)),
            static_cast<int>(send(SCI_POINTYFROMPOSITION, 0, position))};
}

int CodeView::lineHeight() const {
    return static_cast<int>(send(SCI_TEXTHEIGHT));
}

int CodeView::visibleLineCount() const {
    return static_cast<int>(send(SCI_LINESONSCREEN));
}

bool CodeView::isLineVisible(int line) const {
    return line >= firstVisibleLine() && line < firstVisibleLine() + visibleLineCount();
}

void CodeView::revealLine(int line) {
    if (!isLineVisible(line)) {
        setFirstVisibleLine(std::max(0, line - visibleLineCount() / 3));
    }
}

void CodeView::appendBytes(std::string_view text) {
    const bool wasReadOnly = isReadOnly();
    send(SCI_SETREADONLY, false);
    SendScintilla(SCI_APPENDTEXT, uintptr_t{text.size()}, text.data());
    send(SCI_SETREADONLY, wasReadOnly);
}

void CodeView::replaceBytes(const QByteArray& text) {
    const int top = firstVisibleLine();
    const int caretLine = lineOf(caret());
    send(SCI_SETTARGETRANGE, 0, length());
    SendScintilla(SCI_REPLACETARGET, static_cast<uintptr_t>(text.size()), text.constData());
    // The caller may have blocked the signals that lead to these.
    splitInsertion(0, length());
    fitMargins();
    send(SCI_SETEMPTYSELECTION, startOf(std::min(caretLine, lines() - 1)));
    setFirstVisibleLine(top);
}

/// New text can be laid out before its colours arrive, and a long line without any takes seconds.
void CodeView::splitInsertion(int position, size_t size) {
    if (size > longestPlainLine) {
        applyStyles(position, std::string(size, Theme::Text));
    }
}

void CodeView::applyStyles(int position, std::string_view styles) {
    std::string split(styles.substr(0, length() - position));
    splitLongLines(bytes().substr(position, split.size()), split);
    send(SCI_STARTSTYLING, position);
    SendScintilla(SCI_SETSTYLINGEX, uintptr_t{split.size()}, split.data());
    viewport()->update();
}

QString CodeView::helpAt(int /*position*/) const {
    return {};
}

QString CodeView::helpInGutter(int /*line*/) const {
    return {};
}

void CodeView::applyTheme() {
    const QFont font = theme.codeFont();
    SendScintilla(SCI_STYLESETFONT, uintptr_t{STYLE_DEFAULT}, font.family().toUtf8().constData());
    send(SCI_STYLESETSIZE, STYLE_DEFAULT, font.pointSize());
    SendScintilla(SCI_STYLESETBACK, STYLE_DEFAULT, theme.color(Theme::Surface));
    SendScintilla(SCI_STYLESETFORE, STYLE_DEFAULT, theme.color(Theme::Text));
    send(SCI_STYLECLEARALL);
    for (int color = 0; color < QMetaEnum::fromType<Theme::Color>().keyCount(); ++color) {
        for (const int style : {color, color | boldStyle, color | italicStyle, color | twinStyle}) {
            SendScintilla(SCI_STYLESETFORE, style, theme.color(static_cast<Theme::Color>(color)));
        }
        send(SCI_STYLESETBOLD, color | boldStyle, true);
        send(SCI_STYLESETITALIC, color | italicStyle, true);
    }
    setMarginsBackgroundColor(theme.color(Theme::Surface));
    setMarginsForegroundColor(theme.color(Theme::Comment));
    setCaretForegroundColor(theme.color(Theme::Text));
    setSelectionBackgroundColor(theme.color(Theme::Selection));
    resetSelectionForegroundColor();
    setMatchedBraceBackgroundColor(theme.color(Theme::Border));
    setMatchedBraceForegroundColor(theme.color(Theme::Text));
    setUnmatchedBraceForegroundColor(theme.color(Theme::Error));
    fitMargins();
}

void CodeView::setGutterColumns(double columns) {
    gutterColumns = columns;
    fitMargins();
}

void CodeView::setLineNumbersShown(bool areShown) {
    showsLineNumbers = areShown;
    fitMargins();
}

void CodeView::fitMargins() {
    const double column = QFontMetricsF(theme.codeFont()).horizontalAdvance('0');
    const auto digits = std::max<qsizetype>(2, QString::number(lines()).size());
    setMarginWidth(numberMargin,
                   showsLineNumbers ? qRound(column * static_cast<double>(digits + 1)) : 0);
    setMarginWidth(gutterMargin, qRound(column * gutterColumns));
}

QRect CodeView::gutterArea() const {
    return {marginWidth(numberMargin), 0, marginWidth(gutterMargin), viewport()->height()};
}

void CodeView::paintLine(QPainter& /*painter*/, int /*line*/, QRect /*gutter*/, QRect /*body*/) {}

void CodeView::shade(QPainter& painter, QRect area, QColor color) const {
    painter.setCompositionMode(theme.isDark() ? QPainter::CompositionMode_Screen
                                              : QPainter::CompositionMode_Multiply);
    painter.fillRect(area, color);
    painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
}

void CodeView::shade(QPainter& painter, QRect area, Theme::Color color, float strength) const {
    QColor translucent = theme.color(color);
    translucent.setAlphaF(strength);
    shade(painter, area, translucent);
}

/// Text that is not UTF-8 would not survive the clipboard, so its bytes go along.
QMimeData* CodeView::toMimeData(const QByteArray& text, bool isRectangle) const {
    QMimeData* data = QsciScintilla::toMimeData(text, isRectangle);
    data->setData(exactBytesFormat, text);
    return data;
}

QByteArray CodeView::fromMimeData(const QMimeData* source, bool& isRectangle) const {
    const QByteArray text = QsciScintilla::fromMimeData(source, isRectangle);
    return source->hasFormat(exactBytesFormat) ? source->data(exactBytesFormat) : text;
}

void CodeView::paintEvent(QPaintEvent* event) {
    QsciScintilla::paintEvent(event);
    QPainter painter(viewport());
    painter.setFont(theme.codeFont());
    const QRect gutter = gutterArea();
    const int height = lineHeight();
    const int first = firstVisibleLine();
    for (int line = first; line < std::min(lines(), first + visibleLineCount() + 1); ++line) {
        const int top = (line - first) * height;
        painter.save();
        paintLine(painter, line, {gutter.left(), top, gutter.width(), height},
                  {gutter.right() + 1, top, viewport()->width(), height});
        painter.restore();
    }
}

void CodeView::mouseReleaseEvent(QMouseEvent* event) {
    QsciScintilla::mouseReleaseEvent(event);
    if (event->button() != Qt::LeftButton) {
        return;
    }
    Q_EMIT picked();
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        goToDefinition();
    }
}

void CodeView::keyPressEvent(QKeyEvent* event) {
    const int caretBefore = caret();
    const int lengthBefore = length();
    QsciScintilla::keyPressEvent(event);
    if (caret() != caretBefore && length() == lengthBefore) {
        Q_EMIT picked();
    }
}

void CodeView::wheelEvent(QWheelEvent* event) {
    if (event->modifiers().testFlag(Qt::ControlModifier) && event->angleDelta().y() != 0) {
        theme.setZoom(theme.zoom() + (event->angleDelta().y() > 0 ? 1 : -1));
    } else {
        QsciScintilla::wheelEvent(event);
    }
}

bool CodeView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QsciScintilla::viewportEvent(event);
    }
    const auto* request = static_cast<QHelpEvent*>(event);
    const long position = send(SCI_CHARPOSITIONFROMPOINTCLOSE, request->x(), request->y());
    const int line = firstVisibleLine() + request->y() / lineHeight();
    QString help;
    if (gutterArea().contains(request->pos()) && line < lines()) {
        help = helpInGutter(line);
    } else if (position >= 0) {
        help = helpAt(static_cast<int>(position));
    }
    QToolTip::showText(request->globalPos(), help, viewport(),
                       QRect(request->pos(), QSize(1, 1)).adjusted(-12, -6, 12, 6));
    return true;
}

} // namespace howdah::views
