// The IR's text form, its verifier and the passes: on small IR files, and on every test program.
#include "compiler/ir/parser.h"
#include "compiler/ir/printer.h"
#include "compiler/passes/editing.h"
#include "compiler/passes/types/range.h"
#include "tests/compiler/passes/support.h"

#include <QFileInfo>
#include <QTest>
#include <algorithm>
#include <array>
#include <random>
#include <set>

using namespace howdah;
using namespace howdah::passes;
using namespace howdah::passes::testing;

namespace {

constexpr std::string_view expectedMarker = "==== expected ====\n";

void addFileRows(const QString& folder, const QString& pattern) {
    QTest::addColumn<QString>("path");
    const QStringList paths = findFiles(folder, pattern);
    QVERIFY(!paths.empty());
    for (const QString& path : paths) {
        QTest::newRow(qPrintable(path.mid(folder.size() + 1))) << path;
    }
}

/// `HOWDAH_PROGRAMS` names another folder of programs to put through the same checks.
QString programFolder(const QString& usual) {
    return qEnvironmentVariable("HOWDAH_PROGRAMS", sourcePath(usual));
}

ir::Module lowerSample(const char* name) {
    return lowerPhp(readFile(sourcePath("tests/programs/optimizer/") + name));
}

ir::Module placed(ir::Module module) {
    runPipeline(module, {.stopAfter = "place-ownership"});
    return module;
}

size_t countPlacedInstructions(const std::string& php) {
    const PipelineResult result = runAllPasses(lowerPhp(php));
    return result.succeeded ? result.stages[1].counts.instructions : 0;
}

Range randomRange(std::mt19937_64& random) {
    const auto bound = [&] {
        return static_cast<int64_t>(random()) >> (random() % 64);
    };
    const auto [low, high] = std::minmax({bound(), bound()});
    return Range::between(low, high);
}

int64_t randomMember(std::mt19937_64& random, Range range) {
    const int64_t inside = std::uniform_int_distribution(range.low, range.high)(random);
    return std::array{range.low, range.high, inside}[random() % 3];
}

} // namespace

class PassesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void irFile_data() { addFileRows(sourcePath("tests/compiler/passes/files"), "*.hir"); }

    void irFile() {
        QFETCH(const QString, path);
        const std::string whole = readFile(path);
        const std::string input = whole.substr(0, whole.find(expectedMarker));
        const FileOutcome outcome = runIrFile(input);
        const std::string start = QFileInfo(path).fileName().left(5).toStdString();
        const std::string prefix = start == "fail_" || start == "leak_" ? start : "";
        QVERIFY2(prefix == outcome.prefix,
                 ("the name must start with '" + outcome.prefix + "':\n" + outcome.text).c_str());
        const std::string actual = input + std::string(expectedMarker) + outcome.text;
        if (isRegenerating()) {
            writeFile(path, actual);
        }
        QVERIFY2(actual == readFile(path), outcome.text.c_str());
    }

    void everyStageVerifiesAndPrintsBack_data() {
        addFileRows(programFolder("tests/programs"), "*.php");
    }

    void everyStageVerifiesAndPrintsBack() {
        QFETCH(const QString, path);
        const PipelineResult result = runAllPasses(lowerPhp(readFile(path)));
        QVERIFY2(result.succeeded,
                 describeAll(*result.stages.back().module, result.failures).c_str());
        for (const Stage& stage : result.stages) {
            const std::string text = ir::printModule(*stage.module);
            const ir::ParseResult parsed = ir::parseModule(text);
            QVERIFY2(parsed.module, parsed.errors.empty() ? "" : parsed.errors[0].message.c_str());
            QVERIFY2(ir::printModule(*parsed.module) == text, stage.module->stage.c_str());
            for (const Change& change : stage.changes) {
                QVERIFY2(!change.why.empty(), stage.module->stage.c_str());
            }
        }
    }

    void anyOptionalPassCanBeDisabled_data() {
        addFileRows(sourcePath("tests/programs/optimizer"), "*.php");
    }

    void anyOptionalPassCanBeDisabled() {
        QFETCH(const QString, path);
        const ir::Module lowered = lowerPhp(readFile(path));
        for (const PassInfo& pass : allPasses()) {
            ir::Module module = lowered;
            const PipelineResult result =
                runPipeline(module, {.disabledPasses = {std::string(pass.name)},
                                     .verification = Verification::Each});
            QVERIFY2(result.succeeded == pass.isOptional,
                     describeAll(module, result.failures).c_str());
        }
    }

    void deletingAnyReleaseNamesItsValue_data() {
        addFileRows(programFolder("tests/programs/optimizer"), "*.php");
    }

    void deletingAnyReleaseNamesItsValue() {
        QFETCH(const QString, path);
        ir::Module module = placed(lowerPhp(readFile(path)));
        for (ir::Function& function : module.functions) {
            for (ir::Block& block : function.blocks) {
                for (ptrdiff_t index = 0; index < std::ssize(block.instructions); ++index) {
                    const ir::Instruction release = block.instructions[index];
                    if (release.op != ir::Op::Release) {
                        continue;
                    }
                    QVERIFY(!release.reason.empty());
                    block.instructions.erase(block.instructions.begin() + index);
                    const std::vector<ir::Failure> failures = ir::verify(module);
                    block.instructions.insert(block.instructions.begin() + index, release);
                    QCOMPARE(failures.size(), 1U);
                    QCOMPARE(failures[0].kind, ir::Failure::Kind::Leak);
                    QCOMPARE(failures[0].value, release.operands[0]);
                    QVERIFY(failures[0].message.starts_with(
                        ir::printValue(function, release.operands[0]) + " "));
                    QVERIFY(!failures[0].path.empty());
                }
            }
        }
    }

    void switchingOffIsReportedButCompiles() {
        const ir::Module lowered = lowerPhp("<?php $a = [rand()]; echo $a[0];");
        const ir::Module balanced = placed(lowered);
        int switched = 0;
        forEachInstruction(balanced.functions[0], [&](const ir::Instruction& instruction) {
            if (ir::info(instruction.op).has(ir::Counts)) {
                ir::Module module = lowered;
                const PipelineResult result =
                    runPipeline(module, {.switchedOff = {instruction.id}});
                QVERIFY(result.succeeded);
                QCOMPARE(result.failures.at(0).pass, "place-ownership");
                QCOMPARE(result.failures.at(0).kind, instruction.op == ir::Op::Retain
                                                         ? ir::Failure::Kind::BorrowConsumed
                                                         : ir::Failure::Kind::Leak);
                ++switched;
            }
        });
        QVERIFY(switched > 3);
    }

    void versionOneStillReads() {
        const std::string text = readFile(sourcePath("tests/compiler/passes/version_1.hir"));
        ir::ParseResult parsed = ir::parseModule(text);
        QVERIFY(parsed.module);
        QCOMPARE(ir::printModule(*parsed.module), text);
        QVERIFY(runPipeline(*parsed.module, {.verification = Verification::Each}).succeeded);
    }

    // The edits are those of a person: a line lost, repeated or moved, or a digit changed.
    void editedTextNeverCrashes() {
        const PipelineResult stages = runAllPasses(lowerSample("suspended_values.php"));
        std::mt19937 random(7);
        int refused = 0;
        constexpr int editCount = 300;
        for (int edit = 0; edit < editCount; ++edit) {
            QByteArrayList lines =
                QByteArray::fromStdString(
                    ir::printModule(*stages.stages[edit % stages.stages.size()].module))
                    .split('\n');
            const auto anyLine = [&] {
                return static_cast<qsizetype>(random() % lines.size());
            };
            const qsizetype line = anyLine();
            if (edit % 5 == 0) {
                lines.removeAt(line);
            } else if (edit % 5 == 1) {
                lines.insert(anyLine(), QByteArray(lines[line]));
            } else if (edit % 5 == 2) {
                lines.move(line, anyLine());
            } else if (!lines[line].isEmpty()) {
                lines[line][static_cast<qsizetype>(random() % lines[line].size())] =
                    "0123456789%^$ ,"[random() % 15];
            }
            const std::string text = lines.join('\n').toStdString();
            ir::ParseResult parsed = ir::parseModule(text);
            for (const ir::ParseError& error : parsed.errors) {
                QVERIFY(error.range.begin <= error.range.end && error.range.end <= text.size());
            }
            refused +=
                parsed.module &&
                        runPipeline(*parsed.module, {.verification = Verification::None}).succeeded
                    ? 0
                    : 1;
        }
        QVERIFY(refused > 0 && refused < editCount);
    }

    void cleanupGrowsLinearly() {
        const auto sizeFor = [](int count) {
            const std::string calls = QString("f($x), ").repeated(count).toStdString();
            return countPlacedInstructions(
                "<?php function f($x) { return $x; } $x = $argv; var_dump(" + calls + ");");
        };
        QVERIFY(sizeFor(50) > 0);
        QVERIFY(sizeFor(200) < 5 * sizeFor(50));
    }

    void rangesHoldEveryResult() {
        std::mt19937_64 random(11);
        for (int trial = 0; trial < 20000; ++trial) {
            const Range left = randomRange(random);
            const Range right = randomRange(random);
            const int64_t a = randomMember(random, left);
            const int64_t b = randomMember(random, right);
            int64_t result = 0;
            const auto holds = [&](bool overflows, Arithmetic known) {
                return overflows ? known.mayOverflow : known.range.contains(result);
            };
            QVERIFY(holds(__builtin_add_overflow(a, b, &result), addRanges(left, right)));
            QVERIFY(holds(__builtin_sub_overflow(a, b, &result), subtractRanges(left, right)));
            QVERIFY(holds(__builtin_mul_overflow(a, b, &result), multiplyRanges(left, right)));
            QVERIFY(andRange(left, right).contains(a & b));
            QVERIFY(orRange(left, right).contains(a | b) && orRange(left, right).contains(a ^ b));
            QVERIFY(b == 0 || b == -1 ||
                    (remainderRange(left, right).contains(a % b) &&
                     quotientRange(left, right).contains(a / b)));
            QVERIFY(b < 0 || b > 63 ||
                    (shiftLeftRange(left, right).contains(a << b) &&
                     shiftRightRange(left, right).contains(a >> b)));
            QVERIFY(left.widenedBy(right).contains(a) && left.widenedBy(right).contains(b));
        }
    }

    void everyOpAppearsInSomeProgram() {
        std::set<ir::Op> seen;
        for (const QString& path : findFiles(sourcePath("tests/programs"), "*.php")) {
            for (const Stage& stage : runAllPasses(lowerPhp(readFile(path))).stages) {
                for (const ir::Function& function : stage.module->functions) {
                    forEachInstruction(function, [&](const ir::Instruction& instruction) {
                        seen.insert(instruction.op);
                    });
                }
            }
        }
        std::string missing;
        for (const ir::OpInfo& row : ir::allOps()) {
            missing += seen.contains(row.op) ? "" : std::string(row.spelling) + " ";
        }
        QVERIFY2(missing.empty(), missing.c_str());
    }

    void generatedDocsAreCurrent_data() {
        QTest::addColumn<QString>("page");
        QTest::addColumn<QString>("table");
        QTest::newRow("ops") << "docs/ir.md" << QString::fromStdString(makeOpReference());
        QTest::newRow("passes") << "docs/passes.md" << QString::fromStdString(makePassList());
    }

    void generatedDocsAreCurrent() {
        QFETCH(const QString, page);
        QFETCH(const QString, table);
        const std::string opening = "<!-- generated -->\n";
        std::string text = readFile(sourcePath(page));
        const size_t begin = text.find(opening) + opening.size();
        text.replace(begin, text.find("<!-- end generated -->") - begin, table.toStdString());
        if (isRegenerating()) {
            writeFile(sourcePath(page), text);
        }
        QVERIFY2(text == readFile(sourcePath(page)), "run this test with HOWDAH_REGENERATE=1");
    }
};

QTEST_APPLESS_MAIN(PassesTest)
#include "passes_test.moc"
