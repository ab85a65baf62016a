// The Lessons menu, and the panes that an opened lesson asks for.
#include "views/models/workspace.h"
#include "views/panes/pane.h"
#include "views/window/commands.h"
#include "views/window/docks.h"
#include "views/window/menus.h"

#include <QFileDialog>

namespace howdah::views {
namespace {

void fillLessonMenu(QMenu& menu, QWidget& window, Course& course) {
    menu.clear();
    int position = 0;
    for (const Course::Entry& entry : course.entries()) {
        const QString title = QString(entry.title).replace('&', "&&");
        addCommand(menu, "lesson", QMenu::tr("%1. %2").arg(position + 1).arg(title), {},
                   [&course, position] { course.open(position); });
        ++position;
    }
    const auto openFolder = [&window, &course](const QString& folder) {
        if (const QString error = course.openFolder(folder); error.isEmpty()) {
            course.open(0);
        } else {
            complain(window, error);
        }
    };
    menu.addSeparator();
    addCommand(menu, "openLessons", QMenu::tr("&Open a Folder of Lessons…"), {},
               [&window, openFolder] {
                   const QString folder =
                       QFileDialog::getExistingDirectory(&window, QMenu::tr("Open Lessons"));
                   if (!folder.isEmpty()) {
                       openFolder(folder);
                   }
               });
    addCommand(menu, "builtInLessons", QMenu::tr("&Howdah's Own Lessons"), {},
               [openFolder] { openFolder(Course::builtInFolder); });
}

} // namespace

QMenu* makeLessonMenu(QWidget& window, Workspace& workspace, Docks& docks) {
    auto* menu = new QMenu(QMenu::tr("&Lessons"), &window);
    Course& course = workspace.course;
    std::vector<std::string> paneNames;
    for (const Pane* pane : docks.panes()) {
        paneNames.push_back(pane->objectName().toStdString());
    }
    course.setPaneNames(std::move(paneNames));
    course.openFolder(Course::builtInFolder);
    fillLessonMenu(*menu, window, course);
    // Queued, because one of the menu's own commands changes the entries.
    QObject::connect(
        &course, &Course::entriesChanged, menu,
        [menu, &window, &course] { fillLessonMenu(*menu, window, course); }, Qt::QueuedConnection);
    QObject::connect(&course, &Course::opened, menu,
                     [&docks](const QStringList& panes) { docks.arrange(planOfLesson(panes)); });
    return menu;
}

} // namespace howdah::views
