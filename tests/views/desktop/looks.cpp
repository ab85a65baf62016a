// Tests what is drawn: menus in both themes, tabs on a small screen, and the size of the text.
#include "tests/views/desktop/desktop_test.h"
#include "tests/views/window/user.h"

#include <QMenu>
#include <QTabBar>
#include <QToolButton>

using namespace howdah::views;

namespace {

/// The difference between the lightest and the darkest pixel, from 0 to 255.
int rangeOfLightness(const QImage& image, QRect area) {
    int darkest = 255;
    int lightest = 0;
    for (int y = area.top(); y <= area.bottom(); ++y) {
        for (int x = area.left(); x <= area.right(); ++x) {
            darkest = std::min(darkest, qGray(image.pixel(x, y)));
            lightest = std::max(lightest, qGray(image.pixel(x, y)));
        }
    }
    return lightest - darkest;
}

} // namespace

void DesktopTest::drawsMenusLegibly_data() {
    QTest::addColumn<QString>("theme");
    QTest::newRow("light") << "lightTheme";
    QTest::newRow("dark") << "darkTheme";
}

void DesktopTest::drawsMenusLegibly() {
    QFETCH(QString, theme);
    User user;
    user.trigger(theme);
    QMenu menu(&user.window);
    QAction* unchecked = menu.addAction("     ");
    unchecked->setCheckable(true);
    const QImage image = menu.grab().toImage();
    QCOMPARE_GT(rangeOfLightness(image, menu.actionGeometry(unchecked).adjusted(2, 2, -2, -2)), 80);
    const int surface = qGray(user.workspace.theme.color(Theme::Surface).rgb());
    QCOMPARE_GT(std::abs(qGray(image.pixel(0, image.height() / 2)) - surface), 60);
}

void DesktopTest::showsOnlyWholeTabs() {
    constexpr int count = 8;
    User user;
    const auto& more = user.find<QToolButton>("moreTabs");
    auto& tabs = *more.parent()->findChild<QTabBar*>();
    QVERIFY(more.isHidden());
    for (int number = 0; number < count; ++number) {
        user.window.openFile(makeFile(QString("program_%1.php").arg(number), "<?php"));
    }
    for (int step = 0; step < count; ++step) {
        user.trigger("nextTab");
        QVERIFY(tabs.currentIndex() == step && tabs.isTabVisible(step));
        for (int tab = 0; tab < count; ++tab) {
            QVERIFY(!tabs.isTabVisible(tab) ||
                    (tabs.rect().contains(tabs.tabRect(tab)) && tabs.tabRect(tab).width() > 100));
        }
    }
    QVERIFY(more.isVisible() && !tabs.isTabVisible(2));
    Q_EMIT more.menu()->aboutToShow();
    more.menu()->actions().at(2)->trigger();
    QCOMPARE(user.editor().document().name(), "program_2.php");
    QTest::mouseClick(tabs.tabButton(2, QTabBar::RightSide), Qt::LeftButton);
    EVENTUALLY(tabs.count() == count - 1);
    QVERIFY(user.workspace.documents.findByPath(folder->filePath("program_2.php")) == nullptr);
}

void DesktopTest::returnsFromAPresentation() {
    const User user;
    const QList<QWidget*> widgets = user.window.findChildren<QWidget*>();
    const auto enlarged = [&widgets] {
        return std::ranges::count_if(
            widgets, [](const QWidget* widget) { return widget->font().pointSize() == 13; });
    };
    user.trigger("present");
    QCOMPARE_GT(enlarged(), 100);
    user.trigger("present");
    QCOMPARE(enlarged(), 0);
}
