// Tests what is asked of any desktop program: that it loses no work, and takes files as they come.
#pragma once

#include <QObject>
#include <QTemporaryDir>
#include <memory>

namespace howdah::views {
class User;
} // namespace howdah::views

class DesktopTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // desktop_test.cpp
    void init();
    void cleanup();

    // survival.cpp
    void survivesACrash_data();
    void survivesACrash();
    void survivesAHang_data();
    void survivesAHang();
    void holdsBackTheTextThatEndedIt();
    void leavesNothingBehind_data();
    void leavesNothingBehind();
    void leavesAnotherProcessAlone();
    void readsStoredCopies_data();
    void readsStoredCopies();

    // file_forms.cpp
    void keepsTheFormOfAFile_data();
    void keepsTheFormOfAFile();
    void readsIrInAnyForm_data();
    void readsIrInAnyForm();
    void namesTheCauseOfABadFile_data();
    void namesTheCauseOfABadFile();
    void savesThroughALinkWithItsPermissions();
    void keepsTheTextWhenASaveFails_data();
    void keepsTheTextWhenASaveFails();
    void followsAFileThatReturns();

    // extremes.cpp
    void showsDeepAndLongCode_data();
    void showsDeepAndLongCode();
    void stopsWhatNeverEnds_data();
    void stopsWhatNeverEnds();
    void liftsTheMemoryLimit();
    void showsMarkupAsText();

    // habits.cpp
    void remembersPreferences();
    void followsTheDesktopsScheme();
    void goesToALine();
    void tipsTheArgument_data();
    void tipsTheArgument();
    void exportsFromTheMenu();
    void givesEachKeyOneMeaning();
    void translatesEveryControl();

    // looks.cpp
    void drawsMenusLegibly_data();
    void drawsMenusLegibly();
    void showsOnlyWholeTabs();
    void returnsFromAPresentation();

private:
    QString makeFile(const QString& name, const QByteArray& bytes) const;
    static QByteArray contentsOf(const QString& path);
    /// The names in the folder for scratch files.
    QStringList scratchFiles() const;

    /// New for each test. It holds the settings, the recovery copies and the scratch files too.
    std::unique_ptr<QTemporaryDir> folder;
    QString systemScratch = QDir::tempPath();
};
