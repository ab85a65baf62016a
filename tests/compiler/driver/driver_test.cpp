// Tests what the window needs from the driver: listings with provenance, runs, limits and leaks.
#include "compiler/driver/run.h"

#include <QTest>
#include <future>
#include <map>

using namespace howdah;
using Ending = driver::RunResult::Ending;

namespace {

const backend::CodeOptions quickCode{.optimization = backend::Optimization::O0, .heapDebug = true};

std::shared_ptr<const driver::Compilation> compilePhp(std::string text) {
    return driver::compile({"test.php", std::move(text)}, {});
}

std::map<ir::InstructionId, ir::Op> opsById(const ir::Module& module) {
    std::map<ir::InstructionId, ir::Op> ops;
    for (const ir::Function& function : module.functions) {
        for (const ir::Block& block : function.blocks) {
            for (const ir::Instruction& instruction : block.instructions) {
                ops[instruction.id] = instruction.op;
            }
        }
    }
    return ops;
}

} // namespace

class DriverTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void listingsLeadBackToInstructions() {
        const auto compilation = compilePhp("<?php echo $argv[0];");
        const auto ops = opsById(*compilation->module);
        for (const backend::TargetInfo& target : backend::allTargets()) {
            for (const auto level : {backend::Optimization::O0, backend::Optimization::O2}) {
                const auto listings =
                    driver::generateListings(*compilation, {level, target.target});
                QCOMPARE(listings->error, "");
                for (const backend::Listing* listing :
                     {&listings->llvm, &listings->optimizedLlvm, &listings->assembly}) {
                    const auto call =
                        std::ranges::find_if(listing->lines, [](const backend::CodeLine& line) {
                            return line.kind == backend::CodeLine::Kind::Instruction &&
                                   line.text.find("hw_echo") != std::string::npos;
                        });
                    QVERIFY(call != listing->lines.end());
                    QCOMPARE(call->function, 0U);
                    QVERIFY(ops.contains(call->instruction) &&
                            ops.at(call->instruction) == ir::Op::Echo);
                }
            }
        }
    }

    void runStreamsBothOutputs() {
        std::map<driver::Stream, std::string> seen;
        driver::RunOptions options{.arguments = {"one"}, .input = "two"};
        options.onOutput = [&seen](driver::Stream stream, std::string_view bytes) {
            seen[stream] += bytes;
        };
        const auto compilation =
            compilePhp("<?php echo $argv[1]; fwrite(STDERR, fgets(STDIN)); exit(7);");
        const driver::RunResult result = driver::buildAndRun(*compilation, quickCode, options);
        QCOMPARE(result.sentence(), "Exited with status 7.");
        QCOMPARE(seen[driver::Stream::Output], "one");
        QVERIFY(seen[driver::Stream::Error].starts_with("two"));
        QVERIFY(result.heap && result.heap->isClean());
    }

    void leaksAreGroupedByAllocationSite() {
        const std::string text =
            "<?php class Node { public $next; }\nfor ($i = 0; $i < 3; $i++) {\n$node = new Node;\n$node->next = $node; }";
        const auto compilation = compilePhp(text);
        const driver::RunResult result = driver::buildAndRun(*compilation, quickCode, {});
        QVERIFY(result.heap);
        QVERIFY(result.heap->sentence().starts_with("3 blocks ("));
        QVERIFY(result.heap->sentence().ends_with("held only by cycles."));
        QCOMPARE(result.heap->sites.size(), 1U);
        const driver::LeakSite& site = result.heap->sites[0];
        QCOMPARE(site.blocks, 3U);
        QCOMPARE(site.line, 3U);
        QCOMPARE(compilation->sources.text(site.span), "new Node");
    }

    void endlessProgramsAreStopped() {
        const auto compilation = compilePhp("<?php while (true) echo 'again';");
        QCOMPARE(driver::buildAndRun(*compilation, quickCode,
                                     {.timeLimit = std::chrono::milliseconds(20)})
                     .ending,
                 Ending::TimeLimit);
        QCOMPARE(driver::buildAndRun(*compilation, quickCode, {.outputLimit = 1000}).ending,
                 Ending::OutputLimit);

        const driver::Cancellation stop;
        driver::RunOptions options;
        options.onOutput = [&stop](driver::Stream, std::string_view) {
            stop.cancel();
        };
        QCOMPARE(driver::buildAndRun(*compilation, quickCode, options, stop).ending,
                 Ending::Stopped);
    }

    void cancelledCompilationGivesNoCode() {
        const driver::Cancellation stop;
        stop.cancel();
        const auto compilation = driver::compile({"test.php", "<?php echo 1;"}, {}, stop);
        QVERIFY(compilation->wasCancelled);
        QVERIFY(!compilation->canGenerateCode());
    }

    void missingExecutableIsNamed() {
        const driver::RunResult result = driver::runExecutable("/no/such/program", {});
        QCOMPARE(result.ending, Ending::NotStarted);
        QVERIFY(result.sentence().find("/no/such/program") != std::string::npos);
    }

    void threadsBuildAtOnce() {
        const auto exitWith = [](int status) {
            return driver::buildAndRun(*compilePhp("<?php exit(" + std::to_string(status) + ");"),
                                       quickCode, {})
                .status;
        };
        std::future<int> first = std::async(std::launch::async, exitWith, 4);
        QCOMPARE(exitWith(5), 5);
        QCOMPARE(first.get(), 4);
    }
};

QTEST_GUILESS_MAIN(DriverTest)
#include "driver_test.moc"
