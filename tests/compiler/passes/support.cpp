// What the tests of the passes share.
#include "tests/compiler/passes/support.h"

#include "compiler/ir/parser.h"
#include "compiler/ir/printer.h"
#include "compiler/lower/lower.h"
#include "compiler/sema/sema.h"
#include "compiler/syntax/parser.h"

#include <QDirIterator>
#include <QFile>
#include <algorithm>
#include <fmt/core.h>
#include <iterator>
#include <map>
#include <stdexcept>

namespace howdah::passes::testing {

namespace {

/// The words after `; NAME:` on a line of their own.
QStringList readDirective(const std::string& text, const QString& name) {
    const QString start = "; " + name + ":";
    for (const QString& line : QString::fromStdString(text).split('\n')) {
        if (line.startsWith(start)) {
            return line.mid(start.size()).split(' ', Qt::SkipEmptyParts);
        }
    }
    return {};
}

PipelineOptions readOptions(const std::string& text, const ir::Module& module) {
    const QStringList wanted = readDirective(text, "run");
    PipelineOptions options{.verification = Verification::Each};
    options.stopAfter = wanted.empty() ? module.stage : wanted.back().toStdString();
    for (const PassInfo& pass : allPasses()) {
        if (pass.isOptional && !wanted.contains(QString::fromUtf8(pass.name))) {
            options.disabledPasses.emplace_back(pass.name);
        }
    }
    for (const QString& fault : readDirective(text, "fault")) {
        options.faults.push_back(fault.toStdString());
    }
    return options;
}

std::string escapeCell(std::string_view text) {
    return QString::fromUtf8(text).replace("|", "\\|").toStdString();
}

std::string describeSignature(const ir::OpInfo& row) {
    const std::map<char, std::string_view> words{
        {'V', "$variable"}, {'F', "@function"}, {'N', "\"name\""}, {'b', "borrowed"},
        {'c', "consumed"},  {'p', "place"},     {'k', "class"},    {'f', "callee"},
        {'i', "int"},       {'t', "bool"},      {'*', "..."},      {'M', "`<number>`"}};
    std::string letters;
    std::ranges::copy_if(std::string_view("VFN"), std::back_inserter(letters),
                         [&](char letter) { return row.hasAttribute(letter); });
    letters += std::string(row.operands) + (row.hasAttribute('M') ? "M" : "");
    std::string text;
    for (const char letter : letters) {
        text += text.empty() || letter == '*' ? "" : ", ";
        text += words.at(letter);
    }
    return text;
}

std::string describeResult(const ir::OpInfo& row) {
    constexpr std::string_view kinds[] = {"", "", "owned ", "borrowed ", "borrowed ", "borrowed "};
    if (row.result == ir::ResultKind::None) {
        return {};
    }
    return std::string(kinds[static_cast<size_t>(row.result)]) +
           escapeCell(ir::printType(row.type));
}

} // namespace

QString sourcePath(const QString& relative) {
    return qEnvironmentVariable("HOWDAH_SOURCE_DIR") + "/" + relative;
}

QStringList findFiles(const QString& folder, const QString& pattern) {
    QStringList paths;
    for (QDirIterator files(folder, {pattern}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        paths.push_back(files.next());
    }
    paths.sort();
    return paths;
}

std::string readFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw std::runtime_error("cannot read " + path.toStdString());
    }
    return file.readAll().toStdString();
}

void writeFile(const QString& path, const std::string& text) {
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(QByteArray::fromStdString(text)) < 0) {
        throw std::runtime_error("cannot write " + path.toStdString());
    }
}

bool isRegenerating() {
    return qEnvironmentVariableIntValue("HOWDAH_REGENERATE") == 1;
}

ir::Module lowerPhp(const std::string& text) {
    syntax::SourceSet sources;
    syntax::Diagnostics diagnostics;
    syntax::Ast tree = syntax::parse(sources, sources.add("test.php", text), diagnostics);
    if (!diagnostics.hasErrors()) {
        sema::analyze(tree, sources, diagnostics);
    }
    const syntax::File* file = &tree.root();
    return lower::lowerProgram({&file, 1}, sources, diagnostics);
}

PipelineResult runAllPasses(ir::Module module) {
    return runPipeline(module, {.verification = Verification::Each, .record = true});
}

std::string describeAll(const ir::Module& module, const std::vector<ir::Failure>& failures) {
    std::string text;
    for (const ir::Failure& failure : failures) {
        text += ir::describe(module, failure) + "\n";
    }
    return text;
}

FileOutcome runIrFile(const std::string& text) {
    ir::ParseResult parsed = ir::parseModule(text);
    FileOutcome outcome;
    for (const ir::ParseError& error : parsed.errors) {
        outcome.text +=
            fmt::format("{}:{}: {}\n", error.range.line, error.range.column, error.message);
        outcome.prefix = "fail_";
    }
    if (!parsed.module) {
        return outcome;
    }
    ir::Module& module = *parsed.module;
    const PipelineResult result = runPipeline(module, readOptions(text, module));
    for (uint32_t index = 0; result.succeeded && index < module.functions.size(); ++index) {
        outcome.text += ir::printFunction(module, index);
    }
    outcome.text += describeAll(module, result.failures);
    if (!result.failures.empty()) {
        outcome.prefix = result.failures[0].kind == ir::Failure::Kind::Leak ? "leak_" : "fail_";
    }
    return outcome;
}

std::string makeOpReference() {
    std::string table = "| Op | Takes | Gives | May | Meaning |\n| --- | --- | --- | --- | --- |\n";
    for (const ir::OpInfo& row : ir::allOps()) {
        const bool throws = row.has(ir::Throws);
        const bool runsCode = row.has(ir::RunsCode);
        table +=
            fmt::format("| `{}` | {} | {} | {}{}{} | {} |\n", row.spelling, describeSignature(row),
                        describeResult(row), throws ? "throw" : "", throws && runsCode ? ", " : "",
                        runsCode ? "run code" : "", escapeCell(row.help));
    }
    return table;
}

std::string makePassList() {
    std::string table = "| Pass | Optional | What it does |\n| --- | --- | --- |\n";
    for (const PassInfo& pass : allPasses()) {
        table += fmt::format("| `{}` | {} | {} |\n", pass.name, pass.isOptional ? "yes" : "no",
                             pass.summary);
    }
    return table;
}

} // namespace howdah::passes::testing
