// Words what went wrong in the background, and times the compiler.
#include "views/window/notice_bar.h"

#include "views/models/crash_guard.h"
#include "views/models/workspace.h"
#include "views/widgets/banner.h"

#include <QAction>

namespace howdah::views {

NoticeBar::NoticeBar(Workspace& workspace)
    : QToolBar(tr("Notices")), workspace(workspace), banner(new Banner(workspace.theme)) {
    constexpr std::chrono::seconds longestCompilation{10};
    setObjectName("notices");
    setMovable(false);
    toggleViewAction()->setVisible(false);
    banner->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(banner)->setVisible(true);
    connect(banner, &Banner::buttonClicked, this, [this] { say(Theme::Muted, {}); });

    connect(&CrashGuard::instance(), &CrashGuard::crashed, this,
            [this](uint32_t /*job*/, const QString& cause) {
                say(Theme::Error,
                    tr("The compiler crashed: %1. Your text is safe. Save it, and restart Howdah "
                       "when you can.")
                        .arg(cause));
            });
    patience.setSingleShot(true);
    patience.setInterval(longestCompilation);
    connect(&patience, &QTimer::timeout, this, [this, longestCompilation] {
        if (!isCompilerBusy()) {
            return;
        }
        say(Theme::Warning,
            tr("The compiler has not answered for %1 s, and may be stuck. Your text "
               "is safe: you can edit, save and close as usual.")
                .arg(longestCompilation.count()));
        tellsOfDelay = true;
    });
    connect(&workspace.build, &Build::busyChanged, this, &NoticeBar::watchCompiler);
    connect(&workspace.runs, &Runs::changed, this, &NoticeBar::watchCompiler);
}

void NoticeBar::say(Theme::Color tone, const QString& sentence) {
    tellsOfDelay = false;
    banner->say(tone, sentence, tr("Dismiss"));
    setHidden(sentence.isEmpty());
    fitHeight();
}

void NoticeBar::resizeEvent(QResizeEvent* event) {
    QToolBar::resizeEvent(event);
    fitHeight();
}

/// A tool bar asks for no height for its width, and would leave room for a narrow column of text.
void NoticeBar::fitHeight() {
    banner->setFixedHeight(std::max(0, banner->heightForWidth(window()->width())));
}

bool NoticeBar::isCompilerBusy() const {
    return workspace.build.isCompiling() || workspace.runs.isBuilding();
}

void NoticeBar::watchCompiler() {
    if (isCompilerBusy()) {
        patience.start();
        return;
    }
    patience.stop();
    if (tellsOfDelay) {
        say(Theme::Muted, {});
    }
}

} // namespace howdah::views
