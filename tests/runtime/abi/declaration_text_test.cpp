// Declaration text reads back what it prints and locates mistakes, and every builtin's text parses.
#include "runtime/abi/builtin_texts.h"
#include "runtime/abi/builtins.h"
#include "runtime/abi/declaration_text.h"

#include <QFile>
#include <QTest>
#include <bit>
#include <cmath>
#include <random>

using namespace howdah::abi;

namespace {

std::string storedSample() {
    QFile file(qEnvironmentVariable("HOWDAH_SOURCE_DIR") +
               "/tests/runtime/abi/version_1.declarations");
    return file.open(QFile::ReadOnly) ? file.readAll().toStdString() : "";
}

template <typename T>
QString mistakeIn(const Parsed<T>& parsed) {
    return parsed.value ? QString()
                        : QString("%1: %2").arg(parsed.offset).arg(parsed.error.c_str());
}

} // namespace

class DeclarationTextTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void printsTheStoredSampleBack() {
        const Parsed<ProgramDeclaration> parsed = parseProgram(storedSample());
        QCOMPARE(mistakeIn(parsed), "");
        const ProgramDeclaration program = parsed.value.value_or(ProgramDeclaration());
        QCOMPARE(printProgram(program).c_str(), storedSample().c_str());
        QCOMPARE(program.functions.at(1).name, "final");
        QVERIFY(!program.functions.at(1).parameters.at(0).isOptional);
        QCOMPARE(program.classes.at(0).constants.at(1).name, "int");
    }

    void keepsAnyBytesAndFloats() {
        std::mt19937_64 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): the test is seeded.
        for (int round = 0; round < 2000; ++round) {
            const uint64_t bits = random();
            const std::string bytes(reinterpret_cast<const char*>(&bits), bits % 9);
            const double real =
                std::isnan(std::bit_cast<double>(bits)) ? 0 : std::bit_cast<double>(bits);
            const FunctionDeclaration function{
                .name = bytes,
                .parameters = {{.name = bytes, .defaultValue = Constant::ofFloat(real)}},
                .returnType = {.classes = {{bytes}}}};
            const auto read =
                parseFunction(printFunction(function)).value.value_or(FunctionDeclaration());
            QCOMPARE(read.parameters.size(), 1U);
            QCOMPARE(read.name, bytes);
            QCOMPARE(read.returnType.classes, function.returnType.classes);
            QCOMPARE(std::bit_cast<uint64_t>(read.parameters[0].defaultValue.real),
                     std::bit_cast<uint64_t>(real));
        }
    }

    void refusesEveryTruncation() {
        const std::string sample = storedSample();
        QVERIFY(!sample.empty());
        for (size_t length = 0; length + 1 < sample.size(); ++length) {
            const Parsed<ProgramDeclaration> parsed = parseProgram(sample.substr(0, length));
            QVERIFY(!parsed.value && parsed.offset <= length);
        }
    }

    void locatesMistakes() {
        QCOMPARE(mistakeIn(parseConstant("[1, 2")), "5: expected `]`");
        QCOMPARE(mistakeIn(parseConstant("\"a\\q\"")), "2: unknown escape");
        QCOMPARE(mistakeIn(parseConstant(" 9223372036854775808")),
                 "1: expected a number that fits in 64 bits");
        QCOMPARE(mistakeIn(parseConstant("[1.5 => 1]")), "1: a key must be an int or a string");
        QCOMPARE(mistakeIn(parseConstant(std::string(100000, '['))),
                 "1025: the arrays are nested too deeply");
        QCOMPARE(mistakeIn(parseProgram("program 2 {}")), "8: only version 1 can be read");
    }

    void spellsTypesAsPhpDoes() {
        const auto spelled = [](std::string_view text) {
            return spellType(parseType(text).value.value_or(TypeDeclaration()));
        };
        QCOMPARE(spelled("null|int"), "?int");
        QCOMPARE(spelled("?iterable"), "Traversable|array|null");
        QCOMPARE(spelled("false|int|Foo|string"), "Foo|string|int|false");
        QCOMPARE(spelled("(A&B)|null"), "(A&B)|null");
    }

    void parsesEveryBuiltin() {
        QStringList mistakes;
        const auto check = [&](std::span<const BuiltinText> rows, auto parse) {
            for (const auto& [name, text] : rows) {
                if (const QString mistake = mistakeIn(parse(text, 0)); !mistake.isEmpty()) {
                    mistakes << QString::fromUtf8(name) + ":" + mistake;
                }
            }
        };
        const auto parseUnnamed = [](std::string_view text, size_t /*offset*/) {
            return parseSignature(FunctionDeclaration::Kind::Function, "", text);
        };
        check(builtinFunctionTexts(), parseUnnamed);
        check(builtinMethodTexts(), parseUnnamed);
        check(builtinClassTexts(), parseClass);
        check(builtinConstantTexts(), parseConstant);
        QCOMPARE(mistakes.join("; "), "");
    }

    void findsBuiltinsByName() {
        QVERIFY(findBuiltinFunction("no_such_function") == nullptr);
        QCOMPARE(findBuiltinFunction("STR_Repeat")->parameters.at(1).name, "times");
        QCOMPARE(findBuiltinConstant("STR_PAD_BOTH")->integer, 2);
        QVERIFY(findBuiltinConstant("str_pad_both") == nullptr);
        QVERIFY(isBuiltinClass("jsonexception"));
        QVERIFY(findsFunctionsByName(*findBuiltinFunction("preg_replace_callback")));
        QVERIFY(!findsFunctionsByName(*findBuiltinFunction("preg_replace")));
    }
};

QTEST_APPLESS_MAIN(DeclarationTextTest)
#include "declaration_text_test.moc"
