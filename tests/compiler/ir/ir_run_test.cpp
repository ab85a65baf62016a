// IR text is a complete program: after any pass it runs as the PHP did, and after an edit as edited.
#include "compiler/driver/compilation.h"
#include "compiler/driver/run.h"
#include "compiler/ir/printer.h"

#include <QTest>

using namespace howdah;

namespace {

struct Outcome {
    std::string output;
    driver::RunResult result;
};

driver::Source readProgram(const QString& name) {
    const QString path = qEnvironmentVariable("HOWDAH_SOURCE_DIR") + "/tests/programs/optimizer/" + name;
    return driver::readSource(path.toStdString()).source.value_or(driver::Source());
}

std::string emitAfter(const driver::Source& source, std::string_view pass) {
    return ir::printModule(*driver::compile(source, {.pipeline = {.stopAfter = std::string(pass)}})->module);
}

Outcome runWithHeapCheck(const driver::Source& source, const passes::PipelineOptions& pipeline = {}) {
    Outcome outcome;
    driver::RunOptions options;
    options.onOutput = [&](driver::Stream stream, std::string_view bytes) {
        outcome.output += stream == driver::Stream::Output ? bytes : "";
    };
    backend::CodeOptions code;
    code.optimization = backend::Optimization::O0;
    code.heapDebug = true;
    outcome.result = driver::buildAndRun(*driver::compile(source, {.pipeline = pipeline}), code, options);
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
        for (const char* name : {"borrowed_values.php", "small_functions.php", "suspended_values.php"}) {
            QTest::newRow(name) << name;
        }
    }

    void textAfterEachPassRunsTheSame() {
        QFETCH(const QString, name);
        const driver::Source php = readProgram(name);
        const Outcome expected = runWithHeapCheck(php);
        QVERIFY2(!expected.output.empty() && isClean(expected), expected.result.sentence().c_str());
        for (const passes::PassInfo& pass : passes::allPasses()) {
            // With the later optional passes off, it is this pass's own output that runs.
            const Outcome actual = runWithHeapCheck({"copy.hir", emitAfter(php, pass.name)}, {.optimize = false});
            QVERIFY2(actual.output == expected.output && isClean(actual), std::string(pass.name).c_str());
        }
    }

    void deletedReleaseIsRefusedOrLeaks() {
        std::string text = emitAfter({"leak.php", "<?php echo str_repeat('ab', $argc);"}, "place-ownership");
        const size_t begin = text.rfind('\n', text.find("; last use: printed"));
        text.erase(begin, text.find('\n', begin + 1) - begin);
        QVERIFY(!driver::compile({"leak.hir", text}, {})->canGenerateCode());
        const Outcome outcome = runWithHeapCheck({"leak.hir", text}, {.verification = passes::Verification::None});
        QCOMPARE(outcome.output, "ab");
        QVERIFY(outcome.result.heap && outcome.result.heap->liveBlocks == 1);
    }
};

QTEST_APPLESS_MAIN(IrRunTest)
#include "ir_run_test.moc"
