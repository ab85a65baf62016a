// The Help menu: a key to the window's marks, and the licence.
#include "views/models/wording.h"
#include "views/models/workspace.h"
#include "views/window/commands.h"
#include "views/window/manual.h"
#include "views/window/menus.h"

#include <QCoreApplication>
#include <QMessageBox>

namespace howdah::views {
namespace {

QString keyToMarks(const Theme& theme) {
    QString html = "<table cellspacing='4'>";
    const auto heading = [&](const QString& text) {
        html += "<tr><td colspan='2'><b>" + text + "</b></td></tr>";
    };
    const auto entry = [&](const QString& glyph, Theme::Color color, const QString& meaning) {
        html += QString("<tr><td align='center' style='color: %1'>%2</td><td>%3</td></tr>")
                    .arg(theme.color(color).name(), glyph, meaning);
    };
    heading(QMenu::tr("Beside the IR"));
    for (const ir::OwnershipMark mark : ownershipMarks) {
        const MarkLook look = lookOf(mark);
        entry(look.glyph, look.color, QString("<i>%1</i>. %2").arg(look.name, look.meaning));
    }
    entry("△ ▽", Theme::Muted,
          QMenu::tr("In a diff, the ghost of a retain or release that a pass removed."));
    entry("12", Theme::Comment, QMenu::tr("The source line. Its code shares its tint."));
    entry("30×", Theme::Muted,
          QMenu::tr("How often it ran. An op that a later pass removed never ran."));
    entry("✖ ↻ ↗", Theme::Warning, QMenu::tr("Blamed for a lost block, a cycle or growth."));
    heading(QMenu::tr("On the bar of a selected value"));
    entry("●", Theme::Retain, QMenu::tr("It is defined here."));
    entry("○", Theme::Borrow, QMenu::tr("It is borrowed here."));
    entry("■", Theme::Release, QMenu::tr("It is consumed here."));
    heading(QMenu::tr("Beside the source"));
    entry("▲2", Theme::Retain,
          QMenu::tr("The line's retains, and likewise its releases, after the current pass."));
    heading(QMenu::tr("In the pass list"));
    entry("● ○", Theme::Accent,
          QMenu::tr("The pass did, or did not, change the current function."));
    entry("✓", Theme::Good, QMenu::tr("The verifier accepts the pass's result."));
    return html + "</table>";
}

} // namespace

QMenu* makeHelpMenu(QWidget& window, Workspace& workspace) {
    auto& menu = *new QMenu(QMenu::tr("&Help"), &window);
    addCommand(menu, "manual", QMenu::tr("&Manual"), QMenu::tr("Shift+F1"),
               [&window, &workspace] { Manual::showFor(window, workspace.theme); });
    addCommand(menu, "key", QMenu::tr("&Key to the Marks"), QMenu::tr("F1"), [&window, &workspace] {
        QMessageBox(QMessageBox::NoIcon, QMenu::tr("Key to the Marks"), keyToMarks(workspace.theme),
                    QMessageBox::Close, &window)
            .exec();
    });
    addCommand(menu, "about", QMenu::tr("&About Howdah"), {}, [&window] {
        QMessageBox::about(
            &window, QMenu::tr("About Howdah"),
            QMenu::tr(
                "<h3>Howdah %1</h3><p>A workbench for a PHP-to-native compiler and its reference counts.</p>"
                "<p>The sources are under the MIT licence. This program links QScintilla, and so is "
                "distributed under the GNU General Public License, version 3, with no warranty.</p>")
                .arg(QCoreApplication::applicationVersion()));
    });
    return &menu;
}

} // namespace howdah::views
