// Runs leaking programs, and checks their findings and what is made of them.
#include "compiler/driver/confinement.h"
#include "compiler/driver/files.h"
#include "compiler/driver/scratch_folder.h"
#include "compiler/triage/analysis.h"
#include "compiler/triage/comparison.h"
#include "compiler/triage/export.h"
#include "compiler/triage/history.h"
#include "compiler/triage/investigation.h"

#include <QTest>
#include <filesystem>

using namespace howdah;
using namespace howdah::triage;

namespace {

std::string testFile(const QString& path) {
    std::string text;
    driver::readFile((qEnvironmentVariable("HOWDAH_SOURCE_DIR") + "/tests/" + path).toStdString(),
                     1 << 20, text);
    return text;
}

struct Trial {
    explicit Trial(const std::string& text, passes::PipelineOptions pipeline = {},
                   std::vector<std::string> arguments = {}, const Limits& limits = {}) {
        pipeline.optimize = false;
        compilation = driver::compile({"trial.php", text}, {pipeline});
        const auto collect = [this](driver::Stream stream, std::string_view bytes) {
            output += stream == driver::Stream::Output ? bytes : "";
        };
        found = investigate(*compilation, {.optimization = backend::Optimization::O0},
                            {.arguments = std::move(arguments), .onOutput = collect}, limits);
    }

    /// "cycle 10, growth 4": each verdict with its first blamed line.
    QString verdicts() const {
        QStringList parts;
        for (const Finding& finding : found.analysis.findings) {
            parts
                << QString("%1 %2").arg(nameOf(finding.verdict).data()).arg(finding.blame[0].line);
        }
        return parts.join(", ");
    }

    RunRecord record() const {
        RunRecord run = recordRun(found.analysis, *compilation->module, compilation->sources);
        run.output = output;
        return run;
    }

    std::shared_ptr<const driver::Compilation> compilation;
    std::string output;
    Investigation found;
};

const std::string twoCycles =
    "<?php class N { public $n; public $s; }\n"
    "function one() { $a = new N; $a->s = str_repeat('x', 9); $a->n = $a; }\n"
    "function two() { $a = [1];\n$a[] = &$a; }\n"
    "for ($i = 0; $i < 30; $i++) { one(); two(); }\n";

} // namespace

class FindingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void blamesTheRightLine_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("verdicts");
        const auto addFile = [](const char* name, const char* verdicts) {
            QTest::newRow(name) << testFile(QString("programs/leaks/%1.php").arg(name)).c_str()
                                << verdicts;
        };
        addFile("leak_parent_child_cycle", "cycle 10");
        addFile("leak_closure_captures_this", "cycle 8");
        addFile("leak_self_referencing_array", "cycle 10");
        addFile("listener_never_unsubscribed", "growth 8");
        addFile("unbounded_static_cache", "growth 15");
        addFile("object_storage_registry", "growth 18");
        addFile("weak_back_pointer", "");

        const auto addLoop =
            [](const char* name, const QString& body, const char* verdicts) {
                QTest::newRow(name)
                    << "<?php class N { public $n; function __construct(public $v = 0) {} }\n"
                       "function work($i) { static $kept = null;\n" +
                           body +
                           "\nreturn \"done $i\"; }\nfor ($i = 0; $i < 100; $i++) { work($i); }"
                    << verdicts;
            };
        addLoop("ints", "$kept[] = $i;", "growth 3");
        addLoop("keys", "$kept[\"key $i\"] = true;", "growth 3");
        addLoop("buckets", "$kept[$i % 20][] = new N;", "growth 3");
        addLoop("array_push", "$kept ?\?= [];\narray_push($kept, \"text $i\");", "growth 4");
        addLoop("queue", "$kept ?\?= new SplQueue;\n$kept->enqueue(new N);", "growth 4");
        addLoop("list", "$node = new N;\n$node->n = $kept;\n$kept = $node;", "growth 4");
        addLoop("log", "$kept .= \"a line of the log, number $i\\n\";", "growth 3");
        addLoop("bounded", "$kept[$i] = new N; unset($kept[$i - 30]);", "");
        addLoop("replaced", "$kept ?\?= range(0, 99); $kept[$i] = \"text $i\";", "");
        addLoop("by reference", "$f = function () use (&$f) {};", "cycle 3");
        addLoop("neighbours", "$a = new N; $b = new N;\n$a->n = $b;\n$b->n = $a;", "cycle 5");
        addLoop("dynamic", "$a = new stdClass;\n$a->self = $a;", "cycle 4");
    }

    void blamesTheRightLine() {
        QFETCH(const QString, program);
        QFETCH(const QString, verdicts);
        QCOMPARE(Trial(program.toStdString()).verdicts(), verdicts);
    }

    void explainsEachFault_data() {
        QTest::addColumn<QString>("verdicts");
        QTest::newRow("coercion-source") << "lost 7";
        QTest::newRow("chained-read-temp") << "lost 8";
        QTest::newRow("detached-nested-write") << "lost 7";
    }

    void explainsEachFault() {
        QFETCH(const QString, verdicts);
        const std::string fault = QTest::currentDataTag();
        const std::string program = testFile(("compiler/triage/faults/" + fault + ".php").c_str());
        QCOMPARE(Trial(program, {}, {"20"}).verdicts(), "");
        const Trial small(program, {.faults = {fault}}, {"4"});
        const Trial large(program, {.faults = {fault}}, {"20"});
        QCOMPARE(small.verdicts(), verdicts);
        QCOMPARE(large.verdicts(), verdicts);
        const Finding& finding = large.found.analysis.findings[0];
        QCOMPARE(finding.blocks, 5 * small.found.analysis.findings[0].blocks);
        QVERIFY2(QString(finding.sentence.c_str()).contains("each time line"),
                 finding.sentence.c_str());
        QCOMPARE(small.output == "old-0\n", fault == "detached-nested-write");

        const History history =
            historyOf(finding.example, large.found.tracePath, *large.compilation->module);
        QCOMPARE(std::ranges::count(history.entries, true, &HistoryEntry::isUnmatched), 1);
        QCOMPARE(history.entries.back().count, 1);
    }

    void separatesCausesThatAddUp() {
        const Trial trial(twoCycles);
        QCOMPARE(trial.verdicts(), "cycle 2, cycle 4");
        const std::vector<Finding>& findings = trial.found.analysis.findings;
        QCOMPARE(findings[0].heldBlocks, 30U);
        QCOMPARE(findings[0].blocks + findings[1].blocks,
                 trial.found.run.heap.value_or(driver::HeapSummary()).liveBlocks);
    }

    void listsCollectedCyclesApart() {
        const Trial trial(twoCycles + "gc_collect_cycles();");
        QCOMPARE(trial.verdicts(), "");
        QVERIFY(!trial.found.analysis.collected.empty());
    }

    void reportsADroppedRetainAsMisuse() {
        const std::string program = "<?php\n$a = range(1, 3);\n$b = $a;\n$b = 1;\necho count($a);";
        ir::InstructionId retain = 0;
        const Trial sound(program);
        for (const ir::Instruction& instruction :
             sound.compilation->module->functions[0].blocks[0].instructions) {
            retain = retain == 0 && instruction.op == ir::Op::Retain ? instruction.id : retain;
        }
        const Misuse misuse =
            Trial(program, {.switchedOff = {retain}}).found.analysis.misuse.value_or(Misuse());
        QCOMPARE(misuse.freedAt.line, 4U);
        QCOMPARE(misuse.at.line, 5U);
    }

    void keepsWhatWasRecordedAtALimit() {
        const Trial cut(twoCycles, {}, {}, {.traceBytes = 1000});
        uint64_t blocks = 0;
        for (const Finding& finding : cut.found.analysis.findings) {
            blocks += finding.blocks;
        }
        QCOMPARE(blocks, 120U);
        QVERIFY(QString(cut.found.analysis.caveat.c_str()).contains("size limit"));
        const Trial endless("<?php while (true) { echo str_repeat('x', 999); }", {}, {},
                            {.outputBytes = 1 << 22});
        QCOMPARE(endless.found.run.ending, driver::RunResult::Ending::OutputLimit);
        QVERIFY(endless.found.analysis.events > 0);
    }

    void refusesAFileThatIsNoTrace() {
        const driver::ScratchFolder folder;
        driver::writeFile(folder.pathOf("newer"), std::string("howdah-trace\2\0\0\0", 16));
        QVERIFY(
            QString(analyze(folder.pathOf("newer"), {}, {}).caveat.c_str()).contains("version 2"));
    }

    void confinesWritesUnlessLifted() {
        if (const std::string gap = driver::confinementGap(); !gap.empty()) {
            QSKIP(gap.c_str());
        }
        const driver::ScratchFolder outside;
        const std::string program =
            "<?php echo @file_put_contents($argv[1], 'x') ? 'wrote' : 'refused';";
        QCOMPARE(Trial(program, {}, {outside.pathOf("file")}).output, "refused");
        QVERIFY(!std::filesystem::exists(outside.pathOf("file")));
        QCOMPARE(Trial(program, {}, {"in-its-own-folder"}).output, "wrote");
        QCOMPARE(Trial(program, {}, {outside.pathOf("file")}, {.isConfined = false}).output,
                 "wrote");
    }

    void comparesRunsWhoseLinesMoved() {
        const QString edited =
            QString(twoCycles.c_str()).replace("<?php", "<?php\n\necho 1;").remove("$a[] = &$a;");
        const Comparison comparison =
            compareRuns(Trial(twoCycles).record(), Trial(edited.toStdString()).record());
        QCOMPARE(comparison.sentence(), "1 fixed, 0 new, 1 unchanged. The output differs.");
        QString diff;
        for (const DiffLine& line : diffLines("a\nb\nc\nd\n", "a\nc\nx\nd\n")) {
            diff += QString(" -+")[static_cast<int>(line.kind)] + QString(line.text.c_str());
        }
        QCOMPARE(diff, " a-b c+x d");
    }

    void opensAndExportsAStoredCase() {
        const Case stored = parseCase(testFile("compiler/triage/findings/version1.howdah"))
                                .contents.value_or(Case());
        QCOMPARE(stored.sources.at(0).text, "<?php \xe9");
        QCOMPARE(stored.runs.at(0).findings.at(0).blame.at(0).line, 7U);
        QVERIFY(parseCase(printCase(stored)).contents == stored);

        const QString page = exportHtml(stored).c_str();
        QVERIFY(!page.contains("<script>") && !page.contains("<b>") &&
                page.contains("&#60;script"));
        const QString markdown = exportMarkdown(stored).c_str();
        QVERIFY(markdown.contains("``````text\n<script>```\n``````"));
        QVERIFY(markdown.contains("\\<b\\>it"));
    }

    void refusesABadCase_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        const QString good = testFile("compiler/triage/findings/version1.howdah").c_str();
        QTest::newRow("cut") << good.left(200) << "damaged";
        QTest::newRow("other") << "[]" << "not a Howdah case";
        QTest::newRow("newer") << QString(good).replace("\"version\": 1", "\"version\": 2")
                               << "newer Howdah";
        QTest::newRow("up") << QString(good).replace("rows.php", "a/../../b.php") << "outside";
        QTest::newRow("absolute") << QString(good).replace("rows.php", "/b.php") << "outside";
        for (const QString number : {"3e35", "-1", "1.5", "4294967296"}) {
            QTest::newRow(qPrintable(number))
                << QString(good).replace("\"line\": ", "\"line\": " + number + ", \"x\": ")
                << "not a whole number";
        }
        QTest::newRow("deep") << QString(100'000, '[') << "nested";
    }

    void refusesABadCase() {
        QFETCH(const QString, text);
        QFETCH(const QString, cause);
        const QString error = parseCase(text.toStdString()).error.c_str();
        QVERIFY2(error.contains(cause), qPrintable(error));
    }
};

QTEST_GUILESS_MAIN(FindingsTest)
#include "findings_test.moc"
