// Replays real runs step by step, and checks the lessons against them.
#include "compiler/driver/files.h"
#include "compiler/teach/answer.h"
#include "compiler/teach/census.h"
#include "compiler/teach/narration.h"
#include "compiler/teach/record.h"
#include "compiler/teach/scene.h"

#include <QDir>
#include <QTest>
#include <sstream>

using namespace howdah;
using namespace howdah::teach;

namespace {

const std::vector<std::string> lessonPanes{"passes", "stage"};

QString projectPath(const QString& path) {
    return qEnvironmentVariable("HOWDAH_SOURCE_DIR") + "/" + path;
}

std::string contentsOf(const QString& path) {
    std::string text;
    driver::readFile(path.toStdString(), 1 << 20, text);
    return text;
}

void addProgramRows(const QString& folder) {
    const QFileInfoList files = QDir(projectPath(folder)).entryInfoList({"*.php"});
    QVERIFY(files.size() > 10);
    for (const QFileInfo& file : files) {
        if (!file.baseName().contains("_bug_")) {
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
        }
    }
}

std::shared_ptr<Timeline> record(const std::string& text, std::vector<std::string> faults = {}) {
    return recordRun({"test.php", text}, {.pipeline = {.faults = std::move(faults)}}, {}, {})
        .timeline;
}

QString narrationOfRun(Timeline& timeline, bool byStatement) {
    std::string all;
    while (timeline.position() < timeline.lastPosition()) {
        timeline.seek(byStatement ? timeline.nextStatement(Direction::Forward)
                                  : timeline.nextEvent(Direction::Forward));
        all += (byStatement ? narrateStatement(timeline) : narrateStep(timeline)) + "\n";
    }
    return QString::fromStdString(all);
}

} // namespace

class TeachTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void badgesEqualArrows_data() {
        QTest::addColumn<QString>("path");
        addProgramRows("resources/lessons");
        addProgramRows("tests/programs/ownership");
    }

    void badgesEqualArrows() {
        QFETCH(const QString, path);
        const auto timeline = record(contentsOf(path));
        QVERIFY(timeline && timeline->recording().isWhole);
        std::vector<std::pair<size_t, Scene>> seen;
        const SceneOptions whole{.mostRows = 1000, .mostBlocks = 100'000};
        do {
            timeline->seek(timeline->nextStatement(Direction::Forward));
            const Census census(*timeline);
            for (const NodeId block : census.blocks) {
                const NodeHeader header = timeline->state().header(block);
                // Only an operation that is waiting for user code may hold counts of its own.
                const bool matches = census.isInOperation ? header.count >= census.arrows[block]
                                                          : header.count == census.arrows[block];
                QVERIFY2(matches || header.count == abi::immortalNodeCount,
                         qPrintable(QString("%1 has count %2 and %3 arrows after: %4")
                                        .arg(timeline->text(header.label).c_str())
                                        .arg(header.count)
                                        .arg(census.arrows[block])
                                        .arg(narrateStatement(*timeline).c_str())));
            }
            seen.emplace_back(timeline->position(), sceneOf(*timeline, whole));
        } while (timeline->position() < timeline->lastPosition());

        for (; !seen.empty(); seen.pop_back()) {
            QCOMPARE(timeline->position(), seen.back().first);
            QVERIFY(sceneOf(*timeline, whole) == seen.back().second);
            timeline->seek(timeline->nextStatement(Direction::Back));
        }
    }

    void lessonsAreAnsweredByTheirRuns_data() {
        QTest::addColumn<QString>("answer");
        const std::vector<std::pair<const char*, const char*>> rows{
            {"01_counts", "3"},
            {"02_copy_on_write", "2"},
            {"03_references", "82"},
            {"04_arguments", "3"},
            {"05_temporaries", "abB"},
            {"06_foreach", "2420"},
            {"07_nested_writes", "2"},
            {"08_destructors", "a1cb2d"},
            {"09_exceptions", "local caught argument end"},
            {"10_closures", "3"},
            {"11_cycles", "2"},
            {"12_weak_references", "1"},
            {"13_optimizer", "90"},
            {"14_bug_conversion", "8"},
            {"15_bug_chained_read", "6"},
            {"16_bug_nested_write", "old"}};
        for (const auto& [name, answer] : rows) {
            QTest::newRow(name) << answer;
        }
        QCOMPARE(QDir(projectPath("resources/lessons")).entryList({"*.md"}).size(),
                 std::ssize(rows));
    }

    void lessonsAreAnsweredByTheirRuns() {
        QFETCH(const QString, answer);
        const QString name = QTest::currentDataTag();
        const QString stem = projectPath("resources/lessons/" + name);
        const ParsedLesson parsed = parseLesson(contentsOf(stem + ".md"), "lesson.md", lessonPanes);
        QVERIFY2(parsed.lesson, parsed.error.c_str());
        const Lesson lesson = parsed.lesson.value_or(Lesson());
        const Answer found = answerOf(lesson, {"lesson.php", contentsOf(stem + ".php")}, {});
        QVERIFY2(found.accepts(answer.toStdString()), (found.value + found.error).c_str());
        QVERIFY(!found.accepts("41"));
        if (lesson.fault.empty()) {
            QCOMPARE(
                record(contentsOf(stem + ".php"))->recording().output,
                contentsOf(projectPath("tests/compiler/teach/lesson_output/" + name + ".out")));
        }
    }

    void lessonMistakesAreLocated_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("error");
        const QString start = "---\r\nhowdah-lesson: 1\r\ntitle: T\r\n";
        QTest::newRow("no header") << "# Title\n" << "a.md:1: A lesson starts";
        QTest::newRow("newer") << "---\nhowdah-lesson: 2\n---\n" << "a.md:2: This Howdah reads";
        QTest::newRow("key") << start + "colour: red\n---\n" << "a.md:4: `colour` is no key";
        QTest::newRow("pass") << start + "pass: fold\n---\n" << "a.md:4: There is no pass `fold`";
        QTest::newRow("pane") << start + "panes: stage, x\n---\n" << "a.md:4: There is no pane `x`";
        QTest::newRow("answer") << start + "answer: count a\n---\n"
                                << "a.md:4: `count a` is no kind";
        QTest::newRow("lacks") << start + "---\n" << "a.md:4: The header lacks `answer`";
        QTest::newRow("open") << start << "a.md:4: The header has no closing";
        QTest::newRow("question") << start + "answer: output\n---\nText"
                                  << "a.md:6: The lesson has no";
    }

    void lessonMistakesAreLocated() {
        QFETCH(const QString, text);
        QFETCH(const QString, error);
        const std::string found = parseLesson(text.toStdString(), "a.md", lessonPanes).error;
        QVERIFY2(found.starts_with(error.toStdString()), found.c_str());
    }

    void narrates_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<bool>("byStatement");
        QTest::addColumn<QString>("sentence");
        const QString shared = "$a = range(1, 3); $b = $a; $b[] = 4;";
        const QString split =
            "`$b[] = 4` writes to an array that `$a` shares (count 2), so it is copied first";
        QTest::newRow("split") << shared << true << split;
        QTest::newRow("split event") << shared << false << split;
        QTest::newRow("nested split")
            << "$a = [range(1, 2)]; $b = $a; $a[0][0] = 3;" << true
            << "`$b` shares (count 2), so it is copied first; it then reaches an array that the "
               "element `[0]` shares (count 2), and copies that too";
        QTest::newRow("share") << shared << true
                               << "the array is now held by `$b` too (count 1 → 2)";
        QTest::newRow("destructor") << "class A { function __destruct() {} } $a = new A; $a = 1;"
                                    << true << "A #1 is about to go, so its destructor runs";
        QTest::newRow("unwinding")
            << "function f() { $a = range(1, 2); throw new Error; } try { f(); } catch (Error) {}"
            << false << "an exception is unwinding the frame";
        QTest::newRow("collector") << "$a = [1]; $a[] = &$a; unset($a); gc_collect_cycles();"
                                   << true << "the cycle collector frees 2 blocks";
    }

    void narrates() {
        QFETCH(const QString, program);
        QFETCH(const bool, byStatement);
        QFETCH(const QString, sentence);
        const QString told = narrationOfRun(*record("<?php " + program.toStdString()), byStatement);
        QVERIFY2(told.contains(sentence), qPrintable(told));
    }

    void flagsACycleWhenItIsCutOff() {
        const auto timeline = record("<?php\n$a = new stdClass;\n$a->a = $a;\n$a = 1;\n$b = 2;\n");
        const auto unreachableAfter = [&](uint32_t line) {
            timeline->seek(timeline->nextOnLine(0, line).value_or(0));
            return std::ranges::count(sceneOf(*timeline).blocks, true, &Box::isUnreachable);
        };
        QCOMPARE(unreachableAfter(3), 0);
        QCOMPARE(unreachableAfter(4), 2); // The object and its table of properties.
    }

    void showsTheCountThatAFaultLoses() {
        const auto timeline =
            record("<?php\n$row = [str_repeat('a', 2)];\necho $row[0] . '!';\n$b = 2;\n$c = 3;\n",
                   {"coercion-source"});
        timeline->seek(timeline->nextOnLine(0, 4).value_or(0));
        const Scene scene = sceneOf(*timeline);
        const auto lost = std::ranges::find(scene.blocks, true, &Box::isLost);
        QVERIFY(lost != scene.blocks.end());
        QCOMPARE(lost->count, 2);
        QCOMPARE(lost->arrows, 1);
    }

    void foldsALargeHeap() {
        const auto timeline = record(
            "<?php\nfor ($i = 0; $i < 900; $i++) { $all[] = new stdClass; }\n$done = true;\n");
        timeline->seek(timeline->nextOnLine(0, 3).value_or(0));
        const Scene scene = sceneOf(*timeline);
        size_t represented = scene.foldedBlocks;
        for (const Box& box : scene.blocks) {
            represented += 1 + box.foldedBoxes;
            QCOMPARE(box.count, box.arrows);
        }
        QCOMPARE(represented, 901U);
        QCOMPARE(scene.blocks.size(), 6U);
        const auto list = std::ranges::find(scene.blocks, "array(900)", &Box::title);
        QVERIFY(list != scene.blocks.end());
        QCOMPARE(list->foldedRows, 892U);
        QCOMPARE(sceneOf(*timeline, {.focus = scene.blocks.back().node}).blocks.size(), 2U);
    }

    void readsAStoredRecordingThatIsCutShort() {
        std::istringstream text(
            "howdah-steps\t1\nn\t4\t7\t1\t1\tarray\nc\t4\t0\t0\t'0\t'7\ns\t1\nn\t4");
        Timeline timeline(readRecording(text, driver::compile({"a.php", "<?php echo 1;"}, {})));
        QCOMPARE(timeline.state().header(4).kind, abi::NodeKind::Array);
        QCOMPARE(timeline.text(timeline.state().cells(4).front().value.index), "7");
        QVERIFY(!timeline.recording().isWhole);
    }
};

QTEST_GUILESS_MAIN(TeachTest)
#include "teach_test.moc"
