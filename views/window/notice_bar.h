// The strip above the panes that tells of a crash, a stuck compiler or restored edits.
#pragma once

#include "views/models/theme.h"

#include <QTimer>
#include <QToolBar>

namespace howdah::views {

class Banner;
struct Workspace;

class NoticeBar : public QToolBar {
    Q_OBJECT

public:
    explicit NoticeBar(Workspace& workspace);

    /// The sentence stays until it is dismissed. An empty one hides the bar.
    void say(Theme::Color tone, const QString& sentence);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitHeight();
    bool isCompilerBusy() const;
    void watchCompiler();

    Workspace& workspace;
    Banner* banner;
    QTimer patience;
    bool tellsOfDelay = false;
};

} // namespace howdah::views
