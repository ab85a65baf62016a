// Checks tokens, trees, spans, recovery and limits. Error messages are in ../sema/diagnostics.
#include "compiler/syntax/ast.h"
#include "compiler/syntax/diagnostic.h"
#include "compiler/syntax/dump.h"
#include "compiler/syntax/highlight.h"
#include "compiler/syntax/limits.h"
#include "compiler/syntax/parser.h"
#include "compiler/syntax/source.h"
#include "tests/compiler/syntax/test_files.h"

#include <QFileInfo>
#include <QList>
#include <QObject>
#include <QString>
#include <QTest>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace howdah::syntax {
namespace {

struct Parsed {
    explicit Parsed(const std::string& text)
        : ast(parse(sources, sources.add("a.php", text), diagnostics)) {}

    const Expression& expression() const {
        return *ast.root().statements.at(0)->as<ExpressionStatement>().expression;
    }

    SourceSet sources;
    Diagnostics diagnostics;
    Ast ast;
};

// The source of a node, with brackets around each operator's expression.
std::string bracketed(const Node& node, const SourceSet& sources) {
    std::string text;
    uint32_t position = node.span.begin;
    forEachChild(node, [&](const Node& child) {
        text += sources.text({0, position, child.span.begin});
        text += bracketed(child, sources);
        position = child.span.end;
    });
    const bool isLeaf = position == node.span.begin;
    text += sources.text({0, position, node.span.end});
    return isLeaf ? text : "<" + text + ">";
}

bool spansNest(const Node& node) {
    bool nested = true;
    forEachChild(node, [&](const Node& child) {
        const bool isShared = child.is<Type>() || child.is<Attribute>();
        nested = nested && (isShared || node.span.contains(child.span)) && spansNest(child);
    });
    return nested;
}

std::string repeated(const char* text, int count) {
    return QString(text).repeated(count).toStdString();
}

} // namespace

class SyntaxTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void dumpsTokensAndTrees() {
        const QString strings = sourcePath("tests/compiler/syntax/dumps/strings.php");
        compareWithDump(strings + ".tokens",
                        dumpTokens(SourceFile("", readText(strings).toStdString())));
        for (const QFileInfo& file : filesIn("tests/compiler/syntax/dumps", "*.php")) {
            const Parsed parsed(readText(file.filePath()).toStdString());
            QVERIFY(parsed.diagnostics.empty());
            compareWithDump(file.filePath() + ".ast", dumpAst(parsed.ast, parsed.sources));
        }
    }

    static void bindsOperatorsAsPhpDoes() {
        const std::vector<std::pair<std::string, std::string>> cases{
            {"1 - 2 - 3 * 4", "<<1 - 2> - <3 * 4>>"},
            {"-2 ** 3 ** 4", "<-<2 ** <3 ** 4>>>"},
            {"1 . 2 + 3 << 4", "<1 . <<2 + 3> << 4>>"},
            {"!$a = $b && $c", "<!<$a = <$b && $c>>>"},
            {"!$a instanceof B", "<!<$a instanceof B>>"},
            {"$a = 1 and $b = 2", "<<$a = 1> and <$b = 2>>"},
            {"$a ?? $b ?? $c ?: $d", "<<$a ?? <$b ?? $c>> ?: $d>"},
            {"1 . 2 |> $f == 3", "<<<1 . 2> |> $f> == 3>"},
            {"1 + print 2 + 3 or 4", "<<1 + <print <2 + 3>>> or 4>"},
            {"$a or throw $b or $c", "<$a or <throw <$b or $c>>>"},
            {"(1 + 2) * 3", "<(<1 + 2>) * 3>"},
            {"clone ($a)->b", "<clone <($a)->b>>"},
            {"new $a->b()->c", "<<new <$a->b>()>->c>"},
            {"$$a[0]", "<<$$a>[0]>"},
        };
        for (const auto& [code, expected] : cases) {
            const Parsed parsed("<?php " + code + ";");
            QCOMPARE(bracketed(parsed.expression(), parsed.sources).c_str(), expected.c_str());
        }
    }

    static void decodesLiterals() {
        const std::vector<std::pair<std::string, LiteralValue>> cases{
            {"0x7fff_ffff_ffff_ffff", std::numeric_limits<int64_t>::max()},
            {"9223372036854775808", 9223372036854775808.0},
            {"0xffffffffffffffff", 18446744073709551616.0},
            {"0o17", int64_t{15}},
            {"017", int64_t{15}},
            {"0b101", int64_t{5}},
            {"1_0.5e-1", 1.05},
            {"1e999", std::numeric_limits<double>::infinity()},
            {"1e-999", 0.0},
            {R"('a\'\\\n')", R"(a'\\n)"},
            {R"("\x41\101\u{20ac}\e\$\q\xZ")", "AA\xe2\x82\xac\x1b$\\q\\xZ"},
            {"b'\xff\xfe'", "\xff\xfe"},
            {"<<<A\r\n  x\\t\\\"\r\n\r\n   AB\r\n  A", "x\t\\\"\r\n\r\n AB"},
            {"<<<'A'\n$x\\t\nA", "$x\\t"},
            {"<<<A\nA", ""},
        };
        for (const auto& [code, expected] : cases) {
            const Parsed parsed("<?php " + code + ";");
            QVERIFY2(parsed.expression().as<Literal>().value == expected, code.c_str());
        }
    }

    static void keepsAByteOrderMarkAsOutput() {
        const Parsed parsed("\xef\xbb\xbf<?php ?>\r\nx");
        const auto& statements = parsed.ast.root().statements;
        QCOMPARE(*stringLiteral(*statements.front()->as<Echo>().values.at(0)), "\xef\xbb\xbf");
        QCOMPARE(*stringLiteral(*statements.back()->as<Echo>().values.at(0)), "x");
    }

    static void warnsOfAProgramWithoutATag() {
        const Parsed parsed("echo 1;");
        QVERIFY(!parsed.diagnostics.hasErrors());
        QVERIFY(parsed.diagnostics.all().at(0).message.find("<?php") != std::string::npos);
    }

    static void rendersACaretUnderTheToken() {
        const Parsed parsed("<?php\r\r\n\techo 'é' name;\n");
        QCOMPARE(
            render(parsed.diagnostics, parsed.sources).c_str(),
            "a.php:3:11: error: syntax error, unexpected identifier \"name\", expecting \",\" or \";\"\n"
            "    3 | \techo 'é' name;\n"
            "      | \t         ^~~~\n");
    }

    static void recoversToReportSeveralErrors() {
        const Parsed parsed("<?php\n$a = ;\nclass A {\n  const;\n  function f() {\n    g(1 2);\n"
                            "    fine();\n  }\n}\nif (1 +) { skipped(); }\nfine();\n");
        QList<uint32_t> lines;
        for (const Diagnostic& diagnostic : parsed.diagnostics.all()) {
            lines << diagnostic.line;
        }
        QCOMPARE(lines, QList<uint32_t>({2, 4, 6, 10}));
        QCOMPARE(parsed.ast.root().statements.size(), 2U);
    }

    static void refusesWhatPassesALimit() {
        constexpr int count = 100'000;
        const std::vector<std::pair<std::string, std::string>> cases{
            {repeated("[", count), "nested"},
            {repeated("{", count), "nested"},
            {repeated("!", count), "nested"},
            {repeated("$", count) + "a", "nested"},
            {repeated("list(", count), "nested"},
            {repeated("\"{$a[", count), "nested"},
            {repeated("function () {", count), "nested"},
            {repeated("#[A(function () {", count), "nested"},
            {repeated("if ($a) {} else ", count), "nested"},
            {repeated("$a ? 1 : (", count), "nested"},
            {repeated("$a ?? ", count), "nested"},
            {"f(" + repeated("$a, ", count) + ");", "arguments"},
            {"function f(" + repeated("A|", count) + "B $a) {}", "types"},
            {repeated("$a . ", count) + "$a;", "chains"},
            {"$a" + repeated("->b()", count) + ";", "chains"},
            {std::string(maximumSourceBytes, ' '), "larger"},
        };
        for (const auto& [code, word] : cases) {
            const Parsed parsed("<?php " + code);
            QCOMPARE(parsed.diagnostics.all().size(), 1U);
            QVERIFY(parsed.diagnostics.firstError()->message.find(word) != std::string::npos);
        }
        QVERIFY(Parsed("<?php " + repeated("$a . ", 20'000) + "$a;").diagnostics.empty());
    }

    static void survivesDamagedText() {
        std::string original;
        for (const QFileInfo& file : filesIn("tests/compiler/syntax/dumps", "*.php")) {
            original += readText(file.filePath()).toStdString() + "?>";
        }
        for (unsigned seed = 0; seed < 500; ++seed) {
            std::mt19937 random(seed);
            std::string text = original;
            for (int edit = 0; edit < 3; ++edit) {
                const std::string piece = original.substr(random() % original.size(), random() % 8);
                text.replace(random() % text.size(), random() % 8, piece);
            }
            text.resize(text.size() - (random() % 200));
            size_t covered = 0;
            for (const HighlightRun& run : highlight(text)) {
                QCOMPARE(run.begin, covered);
                covered = run.end;
            }
            QCOMPARE(covered, text.size());
            QVERIFY2(spansNest(Parsed(text).ast.root()), text.c_str());
        }
    }
};

} // namespace howdah::syntax

QTEST_APPLESS_MAIN(howdah::syntax::SyntaxTest)
#include "syntax_test.moc"
