// Runs each NAME.php that has a NAME.out, in several modes, and checks its output and its heap.
//
// HOWDAH_PROGRAMS, a regular expression, picks rows by their names: `classes/enums.php -O2`.
#include "tests/app/cli/command.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QTest>
#include <QThreadPool>
#include <vector>

using namespace howdah::tests;

namespace {

struct ProgramRun {
    QString name;
    QFileInfo program;
    QStringList options;
    Outcome outcome;
};

QString expectedOutputPath(const QFileInfo& program) {
    return program.dir().filePath(program.completeBaseName() + ".out");
}

std::vector<ProgramRun> findRuns() {
    // Heap debugging leaves counting to the runtime, so only the last mode tests the inline form.
    const QStringList modes{"-O0 --heap-debug", "-O2 --heap-debug", "-O0 --no-ir-opt --heap-debug",
                            "-O2"};
    const QRegularExpression wanted(qEnvironmentVariable("HOWDAH_PROGRAMS"));
    const QDir root(qEnvironmentVariable("HOWDAH_SOURCE_DIR") + "/tests/programs");
    std::vector<ProgramRun> runs;
    for (QDirIterator files(root.path(), {"*.php"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        const QFileInfo program = files.nextFileInfo();
        for (const QString& mode : modes) {
            const QString name = root.relativeFilePath(program.filePath()) + " " + mode;
            if (QFile::exists(expectedOutputPath(program)) && name.contains(wanted)) {
                runs.push_back({name, program, mode.split(' ')});
            }
        }
    }
    std::ranges::sort(runs, {}, &ProgramRun::name);
    return runs;
}

void compareLines(const QByteArray& actual, const QByteArray& expected) {
    const QByteArrayList actualLines = actual.split('\n');
    const QByteArrayList expectedLines = expected.split('\n');
    for (qsizetype line = 0; line < std::min(actualLines.size(), expectedLines.size()); ++line) {
        const QByteArray number = QByteArray::number(line + 1) + ": ";
        QCOMPARE(number + actualLines[line], number + expectedLines[line]);
    }
    QCOMPARE(actualLines.size(), expectedLines.size());
}

} // namespace

class ProgramsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        runs = findRuns();
        QVERIFY(!runs.empty());
        QThreadPool pool;
        for (ProgramRun& run : runs) {
            pool.start([&run] {
                run.outcome = runCommand(compilerPath(),
                                         QStringList{"run", run.program.fileName()} + run.options,
                                         run.program.path());
            });
        }
    }

    void behavesAsPhp_data() {
        QTest::addColumn<int>("index");
        for (size_t index = 0; index < runs.size(); ++index) {
            QTest::newRow(qPrintable(runs[index].name)) << static_cast<int>(index);
        }
    }

    void behavesAsPhp() {
        QFETCH(int, index);
        auto& [name, program, options, outcome] = runs[index];
        QFile file(expectedOutputPath(program));
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QByteArray expected = file.readAll();

        QVERIFY2(outcome.status >= 0, "It crashed or hung. " + outcome.errors);
        QVERIFY2(!outcome.errors.contains("howdahc: "), outcome.errors);
        compareLines(outcome.output.replace(program.canonicalPath().toUtf8() + "/", ""), expected);

        // A fatal error other than an uncaught exception unwinds nothing.
        static const QRegularExpression endsAtOnce("Parse error: |Fatal error: (?!Uncaught)");
        if (!options.contains("--heap-debug") || QString::fromUtf8(expected).contains(endsAtOnce)) {
            return;
        }
        QVERIFY2(outcome.errors.contains("HEAP DEBUG: lost_blocks=0 "), outcome.errors);
        const bool isClean = outcome.errors.endsWith("HEAP DEBUG: leak summary: clean\n");
        QVERIFY2(isClean != program.fileName().startsWith("leak_"), outcome.errors);
    }

private:
    std::vector<ProgramRun> runs;
};

QTEST_GUILESS_MAIN(ProgramsTest)
#include "programs_test.moc"
