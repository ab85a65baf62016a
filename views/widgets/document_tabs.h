// A row of tabs that shows as many whole tabs as fit, and lists them all under a button.
#pragma once

#include <QWidget>

class QToolButton;

namespace howdah::views {

class Theme;

class DocumentTabs : public QWidget {
    Q_OBJECT

public:
    explicit DocumentTabs(const Theme& theme);

    /// `name` is for a screen reader. Like the next three, it emits no signal.
    void append(const QString& name);
    void remove(int index);
    void setCurrent(int index);
    /// The title is plain text, and the tip rich text.
    void setLabel(int index, QString title, const QString& tip);

Q_SIGNALS:
    void chosen(int index);
    void closeRequested(int index);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    class Bar;

    int widthOfTabs(int first, int last) const;
    void fit();
    void listAll();

    const Theme& theme;
    Bar* bar;
    QToolButton* more;
    int firstShown = 0;
};

} // namespace howdah::views
