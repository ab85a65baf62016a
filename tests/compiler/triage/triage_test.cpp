// Checks the reducer with predicates on text, and the import of bug reports.
#include "compiler/driver/cancellation.h"
#include "compiler/triage/reduce.h"
#include "compiler/triage/report_import.h"

#include <QObject>
#include <QString>
#include <QStringList>
#include <QTest>
#include <cstddef>
#include <set>
#include <string>

namespace howdah::triage {
namespace {

constexpr const char* programWithACycle = R"(<?php
// Builds a tree.
class Node {
    public const LIMIT = 3;
    public ?Node $parent = null;
    public function label(): string { return "node {$this->parent}"; }
}
function unused($a) { return $a * 2; }
for ($i = 0; $i < Node::LIMIT; $i++) {
    $child = new Node;
    if ($i % 2 === 0) {
        echo describe($i, [1, 2, $child->parent = $child], 'even');
    } else {
        echo 'odd';
    }
}
)";

bool closesTheCycleOnLine12(const std::string& text) {
    const QStringList lines = QString::fromStdString(text).split('\n');
    return lines.value(11).contains("$child->parent = $child") &&
           lines.value(4).contains("$parent");
}

} // namespace

class TriageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void reducesToWhatThePredicateNeeds() {
        std::set<std::string> candidates;
        size_t reports = 0;
        const Reduction reduction =
            reduce(programWithACycle, {.isInteresting =
                                           [&](const std::string& text) {
                                               candidates.insert(text);
                                               return closesTheCycleOnLine12(text);
                                           },
                                       .onProgress =
                                           [&](const ReduceProgress&) {
                                               ++reports;
                                           }});
        QCOMPARE(
            reduction.text.c_str(),
            "<?php\nclass Node {\n    public ?Node $parent = null;\n}\n$child->parent = $child;\n");
        QCOMPARE(reduction.progress.originalLines, 16U);
        QCOMPARE(reduction.progress.lines, 5U);
        QCOMPARE(reduction.progress.attempts, candidates.size());
        QCOMPARE(reports, candidates.size());
    }

    static void movesABodyOutOfItsFunction() {
        const auto runsTheStore = [](const std::string& text) {
            const QString code = QString::fromStdString(text);
            return code.contains("class A") && code.contains("$a->b = $a") &&
                   code.contains("function") == code.contains("f();");
        };
        const Reduction reduction = reduce(
            "<?php\nclass A\n{\n}\nfunction f()\n{\n  $a->b = $a;\n}\nf();\n", {runsTheStore});
        QCOMPARE(reduction.text.c_str(), "<?php\nclass A {}\n$a->b = $a;\n");
    }

    static void keepsTheBestSoFarWhenCancelled() {
        driver::Cancellation cancellation;
        const auto cancelOnProgress = [&](const ReduceProgress& progress) {
            if (progress.lines < progress.originalLines) {
                cancellation.cancel();
            }
        };
        const Reduction reduction =
            reduce(programWithACycle, {closesTheCycleOnLine12, cancelOnProgress}, cancellation);
        QVERIFY(reduction.wasCancelled);
        QVERIFY(reduction.progress.lines > 5 && reduction.progress.lines < 16);
        QVERIFY(reduction.text.find("$child->parent = $child") != std::string::npos);
    }

    static void saysWhyItCannotReduce() {
        QVERIFY(reduce("<?php break;", {closesTheCycleOnLine12}).error.find("compile") !=
                std::string::npos);
        QVERIFY(reduce("<?php f();", {closesTheCycleOnLine12}).error.find("show") !=
                std::string::npos);
    }

    static void importsMarkdown() {
        QCOMPARE(importReport("# Old\r```php\r<?php echo 1;\r```\r").programs.size(), 1U);
        const ImportedReport report = importReport(
            "# Rows leak\r\nThe line\r\n```\r\necho $r[1];\r\n```\r\nleaks in:\r\n\r\n  ```PHP\r\n  $r = f();\r\n"
            "  if ($r) {\r\n      echo $r[1];\r\n  }\r\n  ```\r\n### Expected behaviour\r\nAs in PHP.\r\n"
            "~~~\r\nnew\r\n~~~\r\n### Actual\r\n```console\r\n$ ./rows\r\nold\r\n"
            "HEAP DEBUG: allocs=35 live_blocks=4\r\n```\r\nWith a fix, `HEAP DEBUG: live_blocks=0`.\r\n");
        QCOMPARE(report.title.c_str(), "Rows leak");
        QCOMPARE(report.programs.size(), 2U);
        QCOMPARE(report.programs.front().c_str(),
                 "<?php\n$r = f();\nif ($r) {\n    echo $r[1];\n}\n");
        QCOMPARE(report.expectedOutput.value_or("").c_str(), "new\n");
        QCOMPARE(report.reportedOutput.value_or("").c_str(), "old\n");
        QCOMPARE(report.heapLines.back().c_str(), "HEAP DEBUG: live_blocks=0");
        QCOMPARE(report.heapFigures.at("live_blocks"), 4U);
        QCOMPARE(report.heapFigures.at("allocs"), 35U);
    }

    static void importsPlainText() {
        const std::string code =
            "function f()\n{\n    return <<<A\nplain words\nA;\n}\n\necho f(); // prints\n";
        for (const std::string tag : {"", "<?php\n"}) {
            const ImportedReport report =
                importReport("Hello, this leaks:\n\n" + tag + code +
                             "\nThanks. Expected output:\nplain words\n\nRegards\n");
            QCOMPARE(report.programs.size(), 1U);
            QCOMPARE(report.programs.front().c_str(), ("<?php\n" + code).c_str());
            QCOMPARE(report.expectedOutput.value_or("").c_str(), "plain words\n");
        }
    }

    static void importsATestFile() {
        const ImportedReport report = importReport(
            "--TEST--\nCounts\n--INI--\na=1\n--FILE--\n<?php\necho 1;\n?>\n--EXPECTF--\n%d\n");
        QCOMPARE(report.title.c_str(), "Counts");
        QCOMPARE(report.programs.at(0).c_str(), "<?php\necho 1;\n?>\n");
        QCOMPARE(report.expectedOutput.value_or("").c_str(), "%d\n");
        QVERIFY(report.expectedIsPattern);
    }

    static void saysWhenAReportHasNoProgram() {
        for (const char* text :
             {"", "It leaks.\n```\nHEAP DEBUG: frees=1\n```", "```", "--FILE--"}) {
            const ImportedReport report = importReport(text);
            QVERIFY(report.programs.empty());
            QVERIFY(!report.error.empty());
        }
    }
};

} // namespace howdah::triage

QTEST_APPLESS_MAIN(howdah::triage::TriageTest)
#include "triage_test.moc"
