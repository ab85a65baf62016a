// Uses `howdahc` as a person would: each command, its options and its mistakes.
#include "runtime/abi/sanitizer.h"
#include "tests/app/cli/command.h"

#include <QDir>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTest>

using namespace howdah::tests;

class CliTest : public QObject {
    Q_OBJECT

    void write(const QString& name, const QByteArray& text) {
        QFile file(folder.filePath(name));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(text);
    }

    Outcome howdahc(const QString& command, const QByteArray& input = {}) {
        return runCommand(compilerPath(), QProcess::splitCommand(command), folder.path(), input);
    }

    QTemporaryDir folder;

private Q_SLOTS:
    void initTestCase() {
        write(
            "greet.php",
            "<?php\nfunction greet($name) {\n    $text = \"Hello, $name\";\n    return $text . \"\\n\";\n}\necho greet($argv[1] ?? 'you');\n");
        write("exit.php", "<?php echo fgets(STDIN), $argc; exit(3);");
        write("name.php", "<?php echo '[', $argv[0], ' ', $_SERVER['SCRIPT_NAME'], ']';");
        write("broken.php", "<?php\necho 'first';\n$x = ;\n");
        write("cycle.php", "<?php\n$a = new stdClass;\n$a->self = $a;\n");
        write("options.php",
              "<?php echo json_encode(getopt('ab:c::', ['all', 'name:'], $rest)), $rest;");
        write("nonsense.hir", "not IR\n");
        write("unmarked.php", QByteArray("<\0\0\0?\0\0\0", 8));
        write("untagged.php", "echo 1;");
        write("cut.howdah", "{");
        write("newer.howdah", R"({"format":"howdah-case","version":99})");
        write("wide.php", QByteArray("\xff\xfe<\0?\0", 6));
    }

    void answers_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("inOutput");
        QTest::addColumn<QString>("inErrors");
        const auto row = [](const char* command, int status, QString inOutput, QString inErrors) {
            QTest::newRow(command) << QString(command) << status << inOutput << inErrors;
        };
        row("--help", 0, "emit", "");
        row("--version", 0, "howdahc 0.", "");
        row("passes", 0, "lower\nplace-ownership\n", "");
        row("builtins", 0, "function strlen\n", "");
        row("run greet.php -- -O0", 0, "Hello, -O0\n", "");
        row("run -O0 ./name.php", 0, "[./name.php ./name.php]", "");
        row("run -O0 greet.php --no-ir-opt", 0, "Hello, you\n", "");
        row("run -O0 --disable-pass simplify greet.php", 0, "Hello, you\n", "");
        row("run -O0 greet.php --timings", 0, "Hello", "link");
        row("run -O0 greet.php --heap-debug", 0, "Hello", "HEAP DEBUG: leak summary: clean\n");
        row("run -O0 cycle.php --heap-debug", 0, "", "lost_blocks=0 cycle_blocks=");
        row("run -O0 broken.php", 255, "Parse error: syntax error, unexpected token \";\"", "");
        row("run -O0 options.php -- -azab x -b=y -c rest -a", 0,
            R"({"a":[false,false],"b":["x","y"],"c":false}5)", "");
        row("run -O0 options.php -- --all --name x --other --name=y=z -c1 -b", 0,
            R"({"all":false,"name":["x","y=z"],"c":"1"}8)", "");
        row("reduce cycle.php", 0, "$a->self = $a;", "");
        row("reduce greet.php", 1, "", "no finding");
        row("check greet.php", 0, "", "");
        row("check broken.php", 1, "", "broken.php:3:6: error: ");
        row("check nonsense.hir", 1, "", "nonsense.hir:1:1: error: ");
        row("build broken.php", 1, "", "$x = ;");
        row("emit tokens greet.php", 0, "$name", "");
        row("emit ast greet.php", 0, "greet", "");
        row("emit ir greet.php --after place-ownership", 0, " release %", "");
        row("emit llvm greet.php", 0, "@php.greet(", "");
        row("emit asm -O0 greet.php", 0, "qword ptr [r", "");
        row("emit asm -O0 greet.php --syntax att", 0, "(%rsp)", "");
        row("emit asm -O0 greet.php --directives", 0, ".p2align", "");
        row("emit asm greet.php --target aarch64-unknown-linux-gnu", 0, "bl      hw_", "");
        row("emit asm greet.php --target arm64-apple-darwin", 0, "_php.greet:", "");

        row("--timings", 2, "", "--help");
        row("run", 2, "", "FILE is required");
        row("run greet.php -O1", 2, "", "{0,2}");
        row("run greet.php --disable-pass nothing", 2, "", "nothing");
        row("run greet.php --fault nothing", 2, "", "nothing");
        row("emit asm greet.php --after lower", 2, "", "only to `emit ir`");
        row("emit asm greet.php --target vax", 2, "", "aarch64-linux-gnu");
        row("run greet.php --target arm64-apple-macos", 1, "", "not linked or run");
        row("run missing.php", 1, "", "missing.php: No such file");
        row("run .", 1, "", "Is a directory");
        row("run wide.php", 1, "", "UTF-16");
        row("run unmarked.php", 1, "", "UTF-32");
        row("run -O0 untagged.php", 0, "echo 1;", "no <?php tag");
        row("run cut.howdah", 1, "", "case file is damaged");
        row("run newer.howdah", 1, "", "newer Howdah");
        row("build greet.php -o greet.php", 1, "", "would overwrite");
        row("build -O0 greet.php -o missing/greet", 1, "", "missing/greet");
    }

    void answers() {
        QFETCH(QString, command);
        QFETCH(int, status);
        QFETCH(QString, inOutput);
        QFETCH(QString, inErrors);
        const Outcome outcome = howdahc(command);
        QVERIFY2(outcome.status == status,
                 QByteArray::number(outcome.status) + ": " + outcome.errors);
        // An empty expectation means silence.
        QVERIFY2(inOutput.isEmpty() ? outcome.output.isEmpty()
                                    : outcome.output.contains(inOutput.toUtf8()),
                 outcome.output);
        QVERIFY2(inErrors.isEmpty() ? outcome.errors.isEmpty()
                                    : outcome.errors.contains(inErrors.toUtf8()),
                 outcome.errors);
    }

    void runPassesOnInputAndStatus() {
        const Outcome outcome = howdahc("run -O0 exit.php -- a b", "typed\n");
        QCOMPARE(outcome.output, "typed\n3");
        QCOMPARE(outcome.status, 3);
    }

    void buildMakesProgramThatStandsAlone() {
        QCOMPARE(howdahc("build greet.php").status, 0);
        QCOMPARE(runCommand(folder.filePath("greet"), {"Ada"}, "/").output, "Hello, Ada\n");

        if (howdah::abi::isSanitized) {
            QSKIP("A sanitized program loads the sanitizers' libraries.");
        }
        const QByteArray libraries = runCommand("ldd", {folder.filePath("greet")}, "/").output;
        QVERIFY(libraries.contains("libc.so"));
        for (const QByteArray& line : libraries.trimmed().split('\n')) {
            QVERIFY2(line.contains("libc.so") || line.contains("libm.so") ||
                         line.contains("ld-linux") || line.contains("vdso"),
                     line);
        }
        QFile program(folder.filePath("greet"));
        QVERIFY(program.open(QIODevice::ReadOnly));
        QVERIFY(!program.readAll().contains("hw_builtin_str_repeat"));
    }

    void assemblyHasNoDirectivesUnlessAsked() {
        const QByteArray assembly = howdahc("emit asm greet.php").output;
        QVERIFY(assembly.contains("php.main:"));
        QVERIFY2(!assembly.contains("\n    ."), assembly);
    }

    void irTextContinuesFromItsStage() {
        const QByteArray text = howdahc("emit ir greet.php --after place-ownership").output;
        write("greet.hir", text);
        QCOMPARE(howdahc("run -O0 greet.hir").output, "Hello, you\n");

        QByteArrayList lines = text.split('\n');
        const auto isRelease = [](const QByteArray& line) {
            return line.trimmed().startsWith("release ");
        };
        lines.erase(std::remove_if(lines.begin(), lines.end(), isRelease), lines.end());
        write("leaky.hir", lines.join('\n'));
        const Outcome checked = howdahc("check leaky.hir");
        QCOMPARE(checked.status, 1);
        QVERIFY2(checked.errors.contains("never released"), checked.errors);
        QCOMPARE(howdahc("run -O0 leaky.hir").status, 1);

        const Outcome anyway = howdahc("run -O0 leaky.hir --no-verify --heap-debug");
        QCOMPARE(anyway.output, "Hello, you\n");
        QVERIFY2(anyway.errors.contains("leak summary: live_blocks="), anyway.errors);
    }

    void largeProgramsAreReusedBetweenRuns() {
        write("long.php", "<?php function show($text) {" +
                              QByteArray("echo $text[0];").repeated(3000) + "} show('x');");
        const auto reuseWith = [this](const QString& option) {
            const QStringList command{"HOWDAH_NO_CACHE=",
                                      "XDG_CACHE_HOME=" + folder.filePath("cache"),
                                      compilerPath(),
                                      "run",
                                      "long.php",
                                      "--timings",
                                      "-O0",
                                      option};
            const Outcome outcome = runCommand("env", command, folder.path());
            return outcome.output.size() == 3000 ? outcome.errors.trimmed().split('\n').last()
                                                 : outcome.errors;
        };
        QCOMPARE(reuseWith("--no-cache"), "reused 0 of 2 functions");
        QCOMPARE(reuseWith("-j1"), "reused 0 of 2 functions");
        QCOMPARE(reuseWith("-j2"), "reused 2 of 2 functions");
        QCOMPARE(reuseWith("--no-cache"), "reused 0 of 2 functions");
    }

    void debuggerStepsThroughPhpLines() {
        if (QStandardPaths::findExecutable("gdb").isEmpty()) {
            QSKIP("gdb is not installed.");
        }
        QCOMPARE(howdahc("build -O0 -g --no-ir-opt greet.php -o debugged").status, 0);
        const QStringList script{"-nx", "-batch", "-ex", "break greet.php:3", "-ex",       "run",
                                 "-ex", "next",   "-ex", "backtrace",         "./debugged"};
        const Outcome outcome = runCommand("gdb", script, folder.path());
        QVERIFY2(outcome.output.contains("4\t    return $text"), outcome.output + outcome.errors);
        QVERIFY2(outcome.output.contains("greet.php:6"), outcome.output);
    }
};

QTEST_GUILESS_MAIN(CliTest)
#include "cli_test.moc"
