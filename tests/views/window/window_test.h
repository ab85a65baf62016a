// Tests the window through its real widgets, with the real compiler and real runs.
#pragma once

#include <QObject>
#include <QTemporaryDir>

class WindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // window_test.cpp
    void initTestCase();
    void init();
    void fitsASmallScreen();
    void namesEveryControl();
    void remembersTheThemeAndLayout();
    void savesOnlyTheBytesThatWereEdited();
    void asksBeforeLosingEdits();
    void saysWhyAFileCannotOpen();

    // editing.cpp
    void replacesText();
    void completesNames();
    void opensADroppedFileAndFollowsItsChanges();
    void restoresTheEditsOfAWindowThatDied();
    void showsTheManualOffline();

    // running.cpp
    void runsATypedProgram();
    void runsEveryExample();
    void leadsFromALeakToItsSource();
    void stopsAnEndlessProgram();
    void keepsEarlierRuns();
    void keepsTheLastGoodIrWhileThereIsAnError();
    void saysWhyAForeignTargetCannotRun();
    void runsEditedIrAnyway();
    void locatesMalformedIr();

    // exploring.cpp
    void linksThePanes();
    void stepsOverPassesThatChangeNothing();
    void holdsItsPlaceWhileStepping();
    void turnsAPassOff();
    void leavesGhostsInTheDiff();
    void showsALifetime();
    void foldsAndFilters();
    void linksTokensAndTheTree();
    void findsAndJumps();
    void drawsAndExportsTheGraph();

    // projects.cpp
    void listsTheFilesOfAProgram();
    void followsTheSelectionAcrossFiles();
    void goesToDeclarations_data();
    void goesToDeclarations();
    void runsTheUnsavedTextOfEachTab();
    void leadsFromAFindingToAnotherFile();
    void stepsThroughTheHeapAcrossFiles();
    void choosesTheEntryAndItsFolders();
    void reopensAProjectFromACase();
    void readsAStoredProjectCase();
    void recoversAnIncludedFileWithItsProgram();
    void placesANewPaneInAnOldLayout();

    // building.cpp
    void givesARunItsArgumentsAndInput();
    void countsWhatThePassesRemoved();
    void listsTheVisibleFunctionFirst();
    void showsTheProgressOfALongBuild();

    // triage.cpp
    void explainsACycle();
    void blamesAFault();
    void switchesARetainOff();
    void importsAReportWithoutRunningIt();
    void reopensACase();
    void reducesAProgram();
    void comparesOutputWithPhp();
    void endsEndlessOutputAtTheLimit();

    // teaching.cpp
    void stepsThroughTheHeap();
    void takesALesson();

private:
    QTemporaryDir folder;
};
