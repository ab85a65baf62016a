// IR text is a complete program: after any pass it runs as the PHP did, and after an edit as
// edited.
#include "compiler/driver/compilation.h"
#include "compiler/driver/run.h"
#include "compiler/ir/printer.h"
#include "compiler/triage/investigation.h"
#include "compiler/triage/savings.h"

#include <QTest>

using namespace howdah;

namespace {

struct Outcome {
    std::string output;
    driver::RunResult result;
};

driver::Source readProgram(const QString& name) {
    const QString path = qEnvironmentVariable("HOWDAH_SOURCE_DIR") + "/tests/" + name;
    return driver::readSource(path.toStdString()).source.value_or(driver::Source());
}

/// The retains and releases that run. It is zero if the program fails.
uint64_t countExecuted(const driver::Source& source, const std::string& argument, bool optimizes) {
    const auto compilation = driver::compile(source, {.pipeline = {.optimize = optimizes}});
    const triage::Investigation run =
        triage::investigate(*compilation, {.optimization = backend::Optimization::O0},
                            {.arguments = {argument}}, {.time = {}});
    return run.run.status == 0 ? triage::executedCounting(*compilation->module, run.analysis) : 0;
}

std::string emitAfter(const driver::Source& source, std::string_view pass) {
    return ir::printModule(
        *driver::compile(source, {.pipeline = {.stopAfter = std::string(pass)}})->module);
}

Outcome runWithHeapCheck(const driver::Source& source,
                         const passes::PipelineOptions& pipeline = {}) {
    Outcome outcome;
    driver::RunOptions options;
    options.onOutput = [&](driver::Stream stream, std::string_view bytes) {
        outcome.output += stream == driver::Stream::Output ? bytes : "";
    };
    backend::CodeOptions code;
    code.optimization = backend::Optimization::O0;
    code.heapDebug = true;
    outcome.result =
        driver::buildAndRun(*driver::compile(source, {.pipeline = pipeline}), code, options);
    return outcome;
}

bool isClean(const Outcome& outcome) {
    return outcome.result.heap && outcome.result.heap->isClean();
}

} // namespace

class IrRunTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void textAfterEachPassRunsTheSame_data() {
        QTest::addColumn<QString>("name");
        for (const char* name :
             {"borrowed_values.php", "small_functions.php", "suspended_values.php"}) {
            QTest::newRow(name) << name;
        }
    }

    void textAfterEachPassRunsTheSame() {
        QFETCH(const QString, name);
        const driver::Source php = readProgram("programs/optimizer/" + name);
        const Outcome expected = runWithHeapCheck(php);
        QVERIFY2(!expected.output.empty() && isClean(expected), expected.result.sentence().c_str());
        for (const passes::PassInfo& pass : passes::allPasses()) {
            // With the later optional passes off, it is this pass's own output that runs.
            const Outcome actual =
                runWithHeapCheck({"copy.hir", emitAfter(php, pass.name)}, {.optimize = false});
            QVERIFY2(actual.output == expected.output && isClean(actual),
                     std::string(pass.name).c_str());
        }
    }

    void mostCountingIsRemoved() {
        const std::pair<QString, std::string> runs[] = {
            {"closures_generators", "500"}, {"fannkuch", "1"},
            {"matrix_multiply", "20"},      {"nbody", "100"},
            {"polymorphic_eval", "1"},      {"string_build", "2"}};
        triage::Savings total;
        for (const auto& [name, size] : runs) {
            const driver::Source source = readProgram("benchmarks/" + name + ".php");
            const triage::Savings savings{countExecuted(source, size, false),
                                          countExecuted(source, size, true)};
            QVERIFY(savings.after > 0 && savings.after < savings.before);
            qInfo() << name << savings.percent() << "% of" << savings.before;
            total = {total.before + savings.before, total.after + savings.after};
        }
        QVERIFY2(total.percent() >= 70, std::to_string(total.percent()).c_str());
    }

    void deletedReleaseIsRefusedOrLeaks() {
        std::string text =
            emitAfter({"leak.php", "<?php echo str_repeat('ab', $argc);"}, "place-ownership");
        const size_t begin = text.rfind('\n', text.find("; last use: printed"));
        text.erase(begin, text.find('\n', begin + 1) - begin);
        QVERIFY(!driver::compile({"leak.hir", text}, {})->canGenerateCode());
        const Outcome outcome =
            runWithHeapCheck({"leak.hir", text}, {.verification = passes::Verification::None});
        QCOMPARE(outcome.output, "ab");
        QVERIFY(outcome.result.heap && outcome.result.heap->liveBlocks == 1);
    }
};

QTEST_APPLESS_MAIN(IrRunTest)
#include "ir_run_test.moc"
