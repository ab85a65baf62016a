// Tests the models that need no window: documents, offsets, diffs, lifetimes, help and tasks.
#include "views/models/definitions.h"
#include "views/models/diff.h"
#include "views/models/document.h"
#include "views/models/help.h"
#include "views/models/latest_task.h"
#include "views/models/lifetime.h"
#include "views/models/offset_map.h"
#include "views/models/styling.h"
#include "views/models/theme.h"
#include "views/models/wording.h"

#include <QMetaEnum>
#include <QRandomGenerator>
#include <QSemaphore>
#include <QTemporaryDir>
#include <QTest>
#include <cmath>

using namespace howdah;
using namespace howdah::views;

namespace {

std::vector<Line> linesWithIds(const std::vector<ir::InstructionId>& ids) {
    std::vector<Line> lines(ids.size());
    for (size_t index = 0; index < ids.size(); ++index) {
        lines[index].instruction = ids[index];
        lines[index].text = "same text";
    }
    return lines;
}

/// Such as "1 -2 +3 ~4": kept, removed, added and rewritten.
QString spell(const std::vector<DiffRow>& rows) {
    QStringList words;
    for (const DiffRow& row : rows) {
        const Line& line = row.after ? *row.after : *row.before;
        const char* sign = !row.after                       ? "-"
                           : !row.before                    ? "+"
                           : line.role == Line::Role::Added ? "~"
                                                            : "";
        words << sign + QString::number(line.instruction);
    }
    return words.join(' ');
}

/// The contrast ratio of the Web Content Accessibility Guidelines.
double contrast(QColor first, QColor second) {
    const auto linear = [](double part) {
        return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
    };
    const auto luminance = [&](QColor color) {
        return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) +
               0.0722 * linear(color.blueF()) + 0.05;
    };
    return std::max(luminance(first) / luminance(second), luminance(second) / luminance(first));
}

void writeBytes(const QString& path, const QByteArray& bytes) {
    QFile file(path);
    QVERIFY(file.open(QIODevice::WriteOnly));
    file.write(bytes);
}

} // namespace

class ModelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void refusesFilesByCause() {
        const QTemporaryDir folder;
        writeBytes(folder.filePath("wide.php"), QByteArray("\xFF\xFE<\0?\0", 6));
        const QList<std::pair<QString, QString>> cases{
            {"missing.php", "no such file"}, {".", "folder"}, {"wide.php", "UTF-16"}};
        for (const auto& [name, cause] : cases) {
            QString error;
            QVERIFY(!Document::open(folder.filePath(name), error));
            QVERIFY2(error.contains(cause), qPrintable(error));
        }
    }

    void failedSaveKeepsTheDocument() {
        const QTemporaryDir folder;
        Document document("a.php", "old");
        document.setText("new");
        QString error;
        QVERIFY(!document.saveAs(folder.filePath("missing/b.php"), error));
        QVERIFY2(error.contains("its folder does not exist"), qPrintable(error));
        QCOMPARE(document.name(), "a.php");
        QCOMPARE(document.text(), "new");
        QVERIFY(document.isModified());
    }

    void mapsOffsetsAcrossAnEdit() {
        const OffsetMap map("one two three", "one 22222 three");
        QCOMPARE(map.map(2), 2U);
        QCOMPARE(map.map(5), std::nullopt);
        QCOMPARE(map.map(8), 10U);
        QCOMPARE(map.reversed().map(10), 8U);
        QVERIFY((map.map(syntax::Span{0, 0, 13}) == syntax::Span{0, 0, 15}));
        QCOMPARE(OffsetMap("aaa", "aaaa").map(1), 1U);
    }

    void diffsByInstructionId() {
        auto before = linesWithIds({1, 2, 3, 4, 5, 6});
        auto after = linesWithIds({6, 1, 3, 7, 4, 5});
        after[4].text = "rewritten";
        QCOMPARE(spell(diffLines(before, after, Language::Ir)), "+6 1 -2 3 +7 ~4 5 -6");
    }

    void anotherUnwindTargetIsNoChange() {
        auto before = linesWithIds({1, 2});
        auto after = linesWithIds({1, 2});
        const auto unwind = [](Line& line, const std::string& label) {
            line.text += " unwind ";
            const auto begin = static_cast<uint32_t>(line.text.size());
            line.text += label;
            line.targets = {{{}, true, begin, static_cast<uint32_t>(line.text.size())}};
        };
        unwind(before[0], "^exit.2");
        unwind(after[0], "^cleanup.14");
        unwind(before[1], "^exit.2");
        QCOMPARE(spell(diffLines(before, after, Language::Ir)), "1 ~2");
    }

    void renumberingLlvmIsNoChange() {
        auto before = linesWithIds({1, 1});
        auto after = linesWithIds({1, 1});
        before[0].text = "  %4 = add i64 %3, 1";
        after[0].text = "  %12 = add i64 %9, 1";
        before[1].text = "  ret i64 1";
        after[1].text = "  ret i64 2";
        QCOMPARE(spell(diffLines(before, after, Language::Llvm)), "1 -1 +1");
    }

    void diffKeepsEveryLineInOrder() {
        QRandomGenerator random(7);
        const auto randomLines = [&] {
            std::vector<ir::InstructionId> ids(random.bounded(12));
            std::ranges::generate(ids, [&] { return random.bounded(1, 9); });
            return linesWithIds(ids);
        };
        for (int round = 0; round < 300; ++round) {
            auto before = randomLines();
            auto after = randomLines();
            const Line* nextBefore = before.data();
            const Line* nextAfter = after.data();
            for (const DiffRow& row : diffLines(before, after, Language::Ir)) {
                QVERIFY(!row.before || row.before == nextBefore++);
                QVERIFY(!row.after || row.after == nextAfter++);
                QVERIFY(!row.before || !row.after ||
                        row.before->instruction == row.after->instruction);
            }
            QVERIFY(nextBefore == before.data() + before.size() &&
                    nextAfter == after.data() + after.size());
        }
    }

    void lifetimeFollowsExceptionEdges() {
        ir::Function function;
        const ir::BlockId entry = function.addBlock("entry");
        const ir::BlockId cleanup = function.addBlock("cleanup");
        const ir::ValueId value = function.addValue(ir::types::string);
        function[entry].instructions = {{.op = ir::Op::Poll, .id = 1},
                                        {.op = ir::Op::Concat, .id = 2, .result = value},
                                        {.op = ir::Op::Poll, .id = 3, .unwind = cleanup},
                                        {.op = ir::Op::Release, .id = 4, .operands = {value}},
                                        {.op = ir::Op::Unreachable, .id = 5}};
        function[cleanup].instructions = {{.op = ir::Op::Release, .id = 6, .operands = {value}},
                                          {.op = ir::Op::Unwind, .id = 7}};
        const Lifetime lifetime = findLifetime(function, value);
        QVERIFY((lifetime.instructions == std::unordered_set<ir::InstructionId>{2, 3, 4, 6}));
        QVERIFY(lifetime.labels == std::unordered_set{cleanup.index});
    }

    void everyOpHasHelp() {
        for (const ir::OpInfo& op : ir::allOps()) {
            const QString help =
                helpForWord("  %1 = " + std::string(op.spelling) + " %0", 8, Language::Ir);
            QVERIFY2(help.contains(withQuotes(op.help).toHtmlEscaped()), op.spelling.data());
        }
    }

    void explainsMachineCode() {
        QVERIFY(helpForWord("  call hw_element_get_quiet", 12, Language::Assembly)
                    .contains("element.get_quiet"));
        QVERIFY(helpForWord("  bl _hw_destroy", 9, Language::Assembly).contains("reached zero"));
        QVERIFY(helpForWord("  leaq 8(%rsp), %rdi", 3, Language::Assembly).contains("address"));
        QVERIFY(helpForWord("  jge .L3", 3, Language::Assembly).contains("Jumps if"));
        QVERIFY(helpForWord("  %3 = phi i64 [ 0, %a ]", 8, Language::Llvm).contains("came from"));
        QCOMPARE(helpForWord("  mov rax, rbx", 7, Language::Assembly), "");
    }

    void findsDefinitionsWithinAFunction() {
        const std::string text =
            "\nfunction a\n^x.1:\n  %1 = this\nfunction b\n  jump ^x.1(%12)\n^x.1(%1):\n  keep %1\n";
        QCOMPARE(findDefinition(text, text.find("jump ^") + 7), text.find("^x.1(%1)"));
        QCOMPARE(findDefinition(text, text.rfind("%1") + 1), text.find("%1):"));
        QCOMPARE(findDefinition(text, text.find("%12") + 1), std::nullopt);
    }

    void stylesOwnershipOpsApart() {
        const std::string text = "  release %4 ; \"why\"\n  %5 = retain %4";
        const std::string styles = styleListing(text, Language::Ir);
        QCOMPARE(colorOfStyle(styles[text.find("release")]), Theme::Release);
        QCOMPARE(colorOfStyle(styles[text.find("why")]), Theme::Comment);
        QCOMPARE(colorOfStyle(styles[text.find("retain")]), Theme::Retain);
    }

    void groupsAmountsAndNothingElse() {
        QLocale::setDefault(QLocale(QLocale::English));
        QCOMPARE(withGroupedAmounts("1000 blocks (34400 bytes) in 2000 runs of line 1234"),
                 "1,000 blocks (34,400 bytes) in 2,000 runs of line 1234");
        QCOMPARE(
            withGroupedAmounts(R"(when line 1234 runs (5000 times): `add` to $a["9999 bytes"])"),
            R"(when line 1234 runs (5,000 times): “add” to $a["9999 bytes"])");
    }

    void bothThemesAreLegible() {
        Theme theme;
        for (const bool isDark : {false, true}) {
            theme.setDark(isDark);
            const QMetaEnum names = QMetaEnum::fromType<Theme::Color>();
            for (int index = 0; index < names.keyCount(); ++index) {
                const QColor color = theme.color(static_cast<Theme::Color>(index));
                const bool isInk =
                    index >= Theme::Good || index == Theme::Text || index == Theme::Muted;
                QVERIFY2(color.isValid(), names.key(index));
                QVERIFY2(!isInk || contrast(color, theme.color(Theme::Surface)) >= 4.5,
                         names.key(index));
            }
        }
    }

    void staleTaskNeitherDelaysNorDelivers() {
        QSemaphore started;
        QSemaphore mayFinish;
        QList<int> delivered;
        const auto deliver = [&](int result) {
            delivered << result;
        };
        {
            LatestTask task;
            task.start(
                [&](const driver::Cancellation&) {
                    started.release();
                    mayFinish.tryAcquire(1, 30'000);
                    return 1;
                },
                deliver);
            started.acquire();
            task.start([](const driver::Cancellation&) { return 2; }, deliver);
            QTRY_VERIFY_WITH_TIMEOUT(!task.isPending(), 20'000);
            mayFinish.release();
            QTest::qWait(50);
        }
        QCOMPARE(delivered, QList{2});
    }
};

QTEST_GUILESS_MAIN(ModelsTest)
#include "models_test.moc"
