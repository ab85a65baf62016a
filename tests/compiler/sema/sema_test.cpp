// Checks the front end's diagnostics against what PHP prints (see record.py), and what sema
// rewrites.
#include "compiler/sema/sema.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/diagnostic.h"
#include "compiler/syntax/dump.h"
#include "compiler/syntax/parser.h"
#include "compiler/syntax/source.h"
#include "tests/compiler/syntax/test_files.h"

#include <QDir>
#include <QFileInfo>
#include <QObject>
#include <QRegularExpression>
#include <QString>
#include <QStringList>
#include <QTest>
#include <algorithm>
#include <string>

namespace howdah::sema {
namespace {

using namespace syntax;

struct Analysis {
    explicit Analysis(const std::string& text)
        : ast(parse(sources, sources.add("case.php", text), diagnostics)) {
        if (!diagnostics.hasErrors()) {
            analyze(ast, sources, diagnostics);
        }
    }

    SourceSet sources;
    Diagnostics diagnostics;
    Ast ast;
};

void addCases(const QString& folder, const QString& pattern) {
    QTest::addColumn<QString>("code");
    QTest::addColumn<QStringList>("expected");
    for (const QFileInfo& file : filesIn(folder, pattern)) {
        int number = 0;
        for (const QString& paragraph : readText(file.filePath()).trimmed().split("\n\n")) {
            QStringList parts = paragraph.split(QRegularExpression("\n#> ?"));
            const QString code = parts.takeFirst();
            QTest::addRow("%s %d", qPrintable(file.baseName()), ++number) << code << parts;
        }
    }
}

// PHP stops at the first error.
QStringList printedDiagnostics(const Analysis& analysis, bool withHowdahOnly) {
    QStringList lines;
    for (const Diagnostic& diagnostic : analysis.diagnostics.all()) {
        if (diagnostic.level != PhpLevel::None) {
            lines << QString::fromStdString(renderAsPhp(diagnostic, analysis.sources)).trimmed();
        } else if (withHowdahOnly) {
            lines << "Howdah: " + QString::fromStdString(diagnostic.message);
        }
        if (diagnostic.severity == Severity::Error) {
            break;
        }
    }
    return lines;
}

// The pieces between the placeholders of each string literal, if they read like a sentence.
QStringList messageFragments(QString source) {
    static const QRegularExpression comment("/{2}.*");
    static const QRegularExpression literal(
        R"(R\x22(x?)\((.*?)\)\1\x22|'\x22'|\x22((?:[^\x22\\\n]|\\.)*)\x22)");
    static const QRegularExpression placeholder(R"(\{(\d|:\w)?\}|\{\{|\}\})");
    constexpr int shortestFragment = 12;
    QStringList fragments;
    for (const QRegularExpressionMatch& match : literal.globalMatch(source.remove(comment))) {
        const QString text = match.captured(2) + match.captured(3).replace("\\\"", "\"");
        for (const QString& fragment : text.split(placeholder)) {
            if (fragment.size() >= shortestFragment && fragment.trimmed().contains(' ')) {
                fragments << fragment;
            }
        }
    }
    return fragments;
}

} // namespace

class SemaTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void diagnostics_data() { addCases("tests/compiler/sema/diagnostics", "*.txt"); }

    static void diagnostics() {
        QFETCH(const QString, code);
        QFETCH(const QStringList, expected);
        const bool isHowdahOnly = QString(QTest::currentDataTag()).startsWith("howdah_only");
        const QStringList printed =
            printedDiagnostics(Analysis("<?php " + code.toStdString()), isHowdahOnly);
        QVERIFY2(printed == expected, qPrintable(code + "\nprinted: " + printed.join('\n') +
                                                 "\nexpected: " + expected.join('\n')));
    }

    static void everyMessageHasACase() {
        QString expectations;
        for (const QFileInfo& file : filesIn("tests/compiler/sema/diagnostics", "*.txt")) {
            expectations += readText(file.filePath());
        }
        QStringList fragments;
        for (const QFileInfo& file : filesIn("compiler/sema", "*.cpp") +
                                         filesIn("compiler/syntax", "parse_*.cpp") +
                                         filesIn("compiler/syntax", "token_stream.cpp") +
                                         filesIn("compiler/syntax", "literals.cpp")) {
            fragments += messageFragments(readText(file.filePath()));
        }
        QVERIFY(fragments.size() > 200);
        fragments.removeIf(
            [&](const QString& fragment) { return expectations.contains(fragment); });
        QVERIFY2(fragments.isEmpty(), qPrintable(fragments.join('\n')));
    }

    static void assertionMessages_data() { addCases("tests/compiler/sema", "assertions.txt"); }

    static void assertionMessages() {
        QFETCH(const QString, code);
        QFETCH(const QStringList, expected);
        const Analysis analysis("<?php assert(0 && " + code.toStdString() + ");");
        const auto& statement = analysis.ast.root().statements.at(0)->as<ExpressionStatement>();
        const Argument& description = *statement.expression->as<Call>().arguments.items.at(1);
        QCOMPARE(QString::fromStdString(*stringLiteral(*description.value)).split('\n'), expected);
    }

    static void rewritesTheTree() {
        const QString path = sourcePath("tests/compiler/sema/resolved/names.php");
        const Analysis analysis(readText(path).toStdString());
        QVERIFY(!analysis.diagnostics.hasErrors());
        compareWithDump(path + ".ast", dumpAst(analysis.ast, analysis.sources));
    }

    static void hoistsWhatPhpHoists() {
        const Analysis analysis(
            "<?php { function a() { function b() {} } } class A {} class B extends A {} "
            "class C implements I {} enum D {} if (1) { class E {} } "
            "class F { function __toString() {} } class G { use T; }");
        const File& file = analysis.ast.root();
        std::string hoisted;
        for (const Function* function : file.functions) {
            hoisted += function->isHoisted ? function->name : "-";
        }
        for (const Class* declaration : file.classes) {
            hoisted += declaration->isHoisted ? declaration->name : "-";
        }
        QCOMPARE(hoisted, "a-AB-----");
    }

    static void goesOnAfterAnError() {
        const Analysis analysis("<?php\nbreak;\nclass A { function f(); }\n$this = 1;");
        QCOMPARE(
            std::ranges::count(analysis.diagnostics.all(), Severity::Error, &Diagnostic::severity),
            3);
    }
};

} // namespace howdah::sema

QTEST_APPLESS_MAIN(howdah::sema::SemaTest)
#include "sema_test.moc"
