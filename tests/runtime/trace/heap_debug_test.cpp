// Runs programs that leak, misuse memory or pass a limit, and checks what the runtime reports.
#include "runtime/abi/heap_report.h"
#include "runtime/abi/trace_format.h"

#include <QFile>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>
#include <algorithm>
#include <cstring>
#include <vector>

using namespace howdah::abi;

namespace {

QByteArray contentsOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

struct Outcome {
    int status = -1; ///< -1 after a signal.
    QString output;
    QString errors;
    HeapReport report;
};

class Workspace {
public:
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();

    QString pathOf(const QString& name) const { return folder.filePath(name); }

    Outcome howdahc(QStringList arguments, const QString& source, const QString& name = "a.php") {
        QFile file(pathOf(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(source.toUtf8()) < 0) {
            return {};
        }
        file.close();
        environment.insert(heapReportVariable, pathOf("report"));
        QProcess process;
        process.setProcessEnvironment(environment);
        process.start(qEnvironmentVariable("HOWDAH_BINARY_DIR") + "/bin/howdahc",
                      arguments << file.fileName());
        process.waitForFinished(-1);
        return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
                process.readAllStandardOutput(), process.readAllStandardError(),
                parseHeapReport(contentsOf(pathOf("report")).toStdString()).report};
    }

    Outcome debug(const QString& source) { return howdahc({"run", "-O0", "--heap-debug"}, source); }

    std::vector<TraceEvent> traceEvents() const {
        const QByteArray bytes = contentsOf(pathOf("trace")).mid(sizeof(TraceHeader));
        std::vector<TraceEvent> events(bytes.size() / sizeof(TraceEvent));
        std::memcpy(events.data(), bytes.data(), events.size() * sizeof(TraceEvent));
        return events;
    }

private:
    QTemporaryDir folder;
};

const char* const ringProgram = R"(<?php
    class Ring { public $self; public $name; }
    function ring(int $number) {
        $ring = new Ring;
        $ring->self = $ring;
        $ring->name = "ring $number";
    }
    ring(1);
    gc_collect_cycles();
    ring(2);
    $kept = ["kept $argc"];)";

} // namespace

class HeapDebugTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsTheFirstVersion() {
        const std::string text = contentsOf(qEnvironmentVariable("HOWDAH_SOURCE_DIR") +
                                            "/tests/runtime/trace/version_1.heap-report")
                                     .toStdString();
        const HeapReport report = parseHeapReport(text).report;
        QCOMPARE(report.ending, HeapReport::Ending::Finished);
        QCOMPARE(report.leaks.size(), 2U);
        QVERIFY(report.leaks[0].edges.at(0).label == "->self");
        QCOMPARE(report.leaks[1].allocatedAt.instruction, 21U);
        QVERIFY(report.reachable.at(0).preview == "\"name-0\"");
        QCOMPARE(report.collected.at(0).bytes, 480U);
        for (size_t length = 0; length < text.size(); ++length) {
            const ParsedHeapReport prefix = parseHeapReport(text.substr(0, length));
            QVERIFY(prefix.error.empty() && prefix.report.ending == HeapReport::Ending::CutShort);
        }
    }

    void refusesOtherText() {
        QVERIFY(parseHeapReport("hello\n").error == "this is not a heap report");
        QVERIFY(parseHeapReport("howdah-heap-report 2\n").error.find("version 2") !=
                std::string::npos);
        QVERIFY(parseHeapReport("howdah-heap-report 1\nedge 1 \"\"\n").error.starts_with("line 2"));
    }

    void extendsInPlaceAsAPlainRunDoes() {
        const Outcome run = Workspace().howdahc({"run", "-O2", "--heap-debug"}, R"(<?php
            function gather(int $count) {
                $text = '';
                for ($i = 0; $i < $count; $i++) {
                    $text = $text . 'ab';
                }
                return $text;
            }
            echo strlen(gather(5000 * $argc));)");
        QCOMPARE(run.output, "10000");
        QCOMPARE(run.report.summary.liveBlocks, 0U);
        QVERIFY(run.report.summary.allocations > 0 && run.report.summary.allocations < 100);
    }

    void reportsOnEveryWayOut_data() {
        QTest::addColumn<QString>("ending");
        QTest::addColumn<int>("status");
        QTest::newRow("return") << "return;" << 0;
        QTest::newRow("exit") << "exit(3);" << 3;
        QTest::newRow("uncaught") << "throw new Exception($local);" << 255;
    }

    void reportsOnEveryWayOut() {
        QFETCH(QString, ending);
        QFETCH(int, status);
        const Outcome run =
            Workspace().debug("<?php function f($n) { static $s; $s = $local = \"text $n\"; " +
                              ending + " } f($argc);");
        QCOMPARE(run.status, status);
        const QRegularExpression lines(
            R"(^HEAP DEBUG: allocs=([1-9]\d*) frees=\1 live_blocks=0 live_bytes=0 peak_live_bytes=[1-9]\d*\n)"
            "HEAP DEBUG: lost_blocks=0 cycle_blocks=0\nHEAP DEBUG: leak summary: clean\n$");
        QVERIFY2(lines.match(run.errors).hasMatch(), qPrintable(run.errors));
    }

    void tellsCyclesFromWhatWasCollected() {
        const Outcome run = Workspace().debug(ringProgram);
        QVERIFY(run.errors.contains("lost_blocks=0 cycle_blocks=2"));
        QVERIFY(run.errors.contains("cycle: string \"ring 2\""));
        QCOMPARE(run.report.leaks.size(), 2U);
        const HeapBlock& ring = run.report.leaks[0];
        QCOMPARE(ring.allocatedAt.line, 4U);
        QCOMPARE(ring.edges.at(0).target, ring.serial);
        QCOMPARE(run.report.collected.size(), 2U);
    }

    void collectsRandomGraphs() {
        const Outcome run = Workspace().debug(contentsOf(qEnvironmentVariable("HOWDAH_SOURCE_DIR") +
                                                         "/tests/runtime/trace/random_graphs.php"));
        QCOMPARE(run.output, "some before, 0 after");
        QVERIFY2(run.errors.endsWith("leak summary: clean\n"), qPrintable(run.errors));
    }

    void findsLostBlocks() {
        const Outcome run = Workspace().howdahc(
            {"run", "-O0", "--heap-debug", "--fault", "chained-read-temp"},
            "<?php function rows($n) { return [[\"cell $n\"]]; }\necho rows($argc)[0][0];");
        QCOMPARE(run.output, "cell 1");
        QCOMPARE(run.report.summary.cycleBlocks, 0U);
        const auto cause = std::ranges::find(run.report.leaks, 0, &HeapBlock::references);
        QVERIFY(cause != run.report.leaks.end() && cause->kind == Tag::Array);
        QCOMPARE(run.report.summary.lostBlocks, run.report.leaks.size());
    }

    void stopsAtADoubleRelease() {
        Workspace workspace;
        QString text = workspace
                           .howdahc({"emit", "ir", "--no-ir-opt"},
                                    "<?php $text = \"text $argc\";\nunset($text);\necho 'on';")
                           .output;
        text.replace(QRegularExpression(R"((release %\w+) ; unset)"), "\\1\n\\1 ; unset");
        const Outcome run = workspace.howdahc(
            {"run", "-O0", "--heap-debug", "--no-verify", "--no-ir-opt"}, text, "a.hir");
        QCOMPARE(run.status, heapMisuseStatus);
        QVERIFY(run.errors.contains("HEAP DEBUG: double release"));
        QVERIFY(run.report.misuse && run.report.misuse->block.preview == "\"text 1\"");
    }

    void tracesEveryChangeOfACount() {
        Workspace workspace;
        workspace.environment.insert(traceVariable, workspace.pathOf("trace"));
        const Outcome run = workspace.debug(ringProgram);
        QVERIFY(run.report.roots.at(0).label == "$kept");
        QCOMPARE(run.report.reachable.size(), 2U);
        const std::vector<TraceEvent> events = workspace.traceEvents();
        QVERIFY(events.back().kind == TraceKind::End);
        const auto countOf = [&](TraceKind kind) {
            return std::ranges::count_if(events,
                                         [=](TraceEvent event) { return event.kind == kind; });
        };
        QCOMPARE(static_cast<uint64_t>(countOf(TraceKind::Free)), run.report.summary.frees);
        QCOMPARE(countOf(TraceKind::Allocate) - countOf(TraceKind::Immortalize) -
                     countOf(TraceKind::Free),
                 2);

        workspace.environment.insert(traceLimitVariable, "100");
        QCOMPARE(workspace.debug(ringProgram).report.ending, HeapReport::Ending::Finished);
        QCOMPARE(workspace.traceEvents().size(), 5U);
    }

    void endsAtALimit_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("message");
        const QString memory = "Allowed memory size of 8388608 bytes exhausted";
        const QString stack = "Maximum call stack size";
        QTest::newRow("small blocks") << "for (;;) $list = [$list ?? 0];" << memory;
        QTest::newRow("one block") << "echo str_repeat('x', 1 << 40);" << memory;
        QTest::newRow("output buffer") << "ob_start(); for (;;) echo 'more text';" << memory;
        QTest::newRow("calls") << "function f($n) { return f($n + 1) + 1; } f(0);" << stack;
        QTest::newRow("builtins")
            << "ini_set('memory_limit', -1); function f() { array_map('f', [1]); } f();" << stack;
    }

    void endsAtALimit() {
        QFETCH(QString, code);
        QFETCH(QString, message);
        Workspace workspace;
        workspace.environment.insert(memoryLimitVariable, "8M");
        const Outcome run = workspace.debug(
            "<?php register_shutdown_function(fn() => print(\"bye $argc\"));\n" + code);
        QCOMPARE(run.status, 255);
        QVERIFY2(run.output.contains(message), qPrintable(run.output));
        QVERIFY(run.output.contains("a.php on line 2"));
        QVERIFY(run.output.contains("bye 1"));
        QVERIFY(run.report.ending != HeapReport::Ending::CutShort);
    }

    void refusesAMalformedLimit() {
        Workspace workspace;
        workspace.environment.insert(memoryLimitVariable, "lots");
        const Outcome run = workspace.debug("<?php echo 'ran';");
        QVERIFY(run.status != 0 && run.output.isEmpty() &&
                run.errors.contains(memoryLimitVariable));
    }
};

QTEST_GUILESS_MAIN(HeapDebugTest)
#include "heap_debug_test.moc"
