// The base of every text pane: Scintilla in the theme's colours, with a gutter and line tints.
#pragma once

#include "views/models/theme.h"
#include "views/widgets/scintilla.h"
#include "views/widgets/searchable.h"

#include <string_view>

namespace howdah::views {

/// Positions are byte offsets, as in spans, and lines count from 0. Tints and the gutter are
/// painted from the model for the visible lines only, so their cost does not grow with the text.
class CodeView : public QsciScintilla, public Searchable {
    Q_OBJECT

public:
    explicit CodeView(Theme& theme);

    /// Valid until the text changes.
    std::string_view bytes() const;
    int caret() const;
    int lineOf(int position) const;
    int startOf(int line) const;
    /// Without the line's ending.
    std::string_view bytesOfLine(int line) const;
    /// The top left corner of the character, in the viewport.
    QPoint pointOf(int position) const;
    bool isLineVisible(int line) const;
    /// Scrolls only if the line is out of sight.
    void revealLine(int line);

    bool findText(const QString& text, FindStep step) override;
    /// Replaces the selection if it is exactly the text, and finds the next match.
    void replaceOne(const QString& text, const QString& replacement);
    /// Unlike finding, replacing heeds case. Gives the number replaced.
    int replaceAll(const QString& text, const QString& replacement);
    /// Goes to the definition of the label or value at the caret.
    virtual void goToDefinition();
    /// Rich text for a tooltip, or empty.
    virtual QString helpAt(int position) const;

Q_SIGNALS:
    /// The user put the caret somewhere, with the mouse, a key or a search.
    void picked();

protected:
    long send(unsigned int message, long first = 0, long second = 0) const;
    void appendBytes(std::string_view text);
    /// Replaces all the text in one step that can be undone, and stays at the same lines.
    void replaceBytes(const QByteArray& text);
    void applyStyles(int position, std::string_view styles);
    void setGutterColumns(double columns);
    void setLineNumbersShown(bool areShown);
    int lineHeight() const;
    int visibleLineCount() const;

    /// `gutter` and `body` are the two parts of the line in the viewport.
    virtual void paintLine(QPainter& painter, int line, QRect gutter, QRect body);
    virtual QString helpInGutter(int line) const;
    virtual void applyTheme();
    /// Colours the background and leaves the text on it as crisp as it was.
    void shade(QPainter& painter, QRect area, QColor color) const;
    void shade(QPainter& painter, QRect area, Theme::Color color, float strength) const;

    QMimeData* toMimeData(const QByteArray& text, bool isRectangle) const override;
    QByteArray fromMimeData(const QMimeData* source, bool& isRectangle) const override;
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool viewportEvent(QEvent* event) override;

    Theme& theme;

private:
    void splitInsertion(int position, size_t size);
    void fitMargins();
    QRect gutterArea() const;

    double gutterColumns = 0;
    bool showsLineNumbers = false;
};

} // namespace howdah::views
