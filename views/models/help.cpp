// Takes help from the op table and from the glossaries in resources/help.
#include "views/models/help.h"

#include "compiler/ir/op.h"
#include "views/models/resources.h"
#include "views/models/styling.h"
#include "views/models/wording.h"

#include <QHash>
#include <algorithm>

namespace howdah::views {
namespace {

using Glossary = QHash<QString, QString>;

/// Each line is some words, a tab, and what they mean.
Glossary readGlossary(const QString& name) {
    Glossary glossary;
    for (const QString& line :
         QString::fromUtf8(readResource("help/" + name + ".tsv")).split('\n')) {
        for (const QString& word : line.section('\t', 0, 0).split(' ', Qt::SkipEmptyParts)) {
            glossary[word] = line.section('\t', 1);
        }
    }
    return glossary;
}

QString helpEntry(std::string_view word, const QStringList& paragraphs) {
    QString text = "<b>" + toQString(word).toHtmlEscaped() + "</b>";
    for (const QString& paragraph : paragraphs) {
        if (paragraph.isEmpty()) {
            return {};
        }
        text += "<p style='margin: 3px 0 0'>" + paragraph.toHtmlEscaped() + "</p>";
    }
    return text;
}

QString describeResult(ir::ResultKind result) {
    switch (result) {
    case ir::ResultKind::None:
        return QObject::tr("It has no result.");
    case ir::ResultKind::Trivial:
        return QObject::tr("Its result has no count.");
    case ir::ResultKind::Owned:
        return QObject::tr("Its result is owned, and must be consumed once on every path.");
    default:
        return QObject::tr("Its result is borrowed.");
    }
}

QString describeContract(const ir::OpInfo& op) {
    const bool consumes = op.operands.find_first_of("cp") != op.operands.npos;
    const bool borrows = op.operands.find('b') != op.operands.npos;
    QStringList facts;
    if (consumes && borrows) {
        QStringList consumed;
        for (size_t index = 0; index < op.fixedOperandCount() + op.isVariadic(); ++index) {
            if (op.consumes(index)) {
                consumed << QString::number(index + 1) +
                                (index == op.fixedOperandCount() ? "…" : "");
            }
        }
        facts
            << QObject::tr("It consumes operand %1 and borrows the rest.").arg(consumed.join(", "));
    } else if (consumes || borrows) {
        facts << (consumes ? QObject::tr("It consumes what it is given.")
                           : QObject::tr("It borrows what it is given."));
    }
    facts << describeResult(op.result);
    if (op.has(ir::Throws)) {
        facts << QObject::tr("It can throw.");
    }
    if (op.has(ir::RunsCode)) {
        facts << QObject::tr("It can run user code.");
    }
    return facts.join(' ');
}

/// `symbol` starts with `hw_`.
QString helpForRuntimeFunction(std::string_view symbol) {
    static const Glossary glossary = readGlossary("runtime");
    if (const QString meaning = glossary.value(toQString(symbol)); !meaning.isEmpty()) {
        return helpEntry(symbol, {meaning});
    }
    // A variant, such as hw_echo_string, gets the help of the longest op that starts its name.
    const ir::OpInfo* best = nullptr;
    const QString name = toQString(symbol.substr(3)) + '_';
    for (const ir::OpInfo& op : ir::allOps()) {
        const bool isLonger = best == nullptr || op.spelling.size() > best->spelling.size();
        if (isLonger && name.startsWith(toQString(op.spelling).replace('.', '_') + '_')) {
            best = &op;
        }
    }
    if (best == nullptr) {
        return helpEntry(symbol, {QObject::tr("A part of Howdah's runtime.")});
    }
    return helpEntry(
        symbol, {QObject::tr("The runtime function for the op %1.").arg(toQString(best->spelling)),
                 withQuotes(best->help)});
}

QString meaningOfMnemonic(const QString& mnemonic) {
    static const Glossary glossary = readGlossary("machine");
    static const QStringList conditional{"j", "set", "cmov", "b."};
    // AT&T syntax adds a letter for the size of the operand.
    const bool hasSize = QStringView(u"bwlq").contains(mnemonic.back());
    for (const QString& spelling : {mnemonic, hasSize ? mnemonic.chopped(1) : mnemonic}) {
        if (glossary.contains(spelling)) {
            return glossary[spelling];
        }
    }
    const auto family = std::ranges::find_if(
        conditional, [&](const QString& prefix) { return mnemonic.startsWith(prefix); });
    return family == conditional.end() ? QString() : glossary[*family + '*'];
}

} // namespace

QString helpForWord(std::string_view line, size_t column, Language language) {
    const Word word = wordAt(line, column);
    if (word.text.empty() || language < Language::Ir) {
        return {};
    }
    if (const size_t prefix = word.text.find("hw_"); language != Language::Ir && prefix <= 1) {
        const std::string_view symbol = word.text.substr(prefix);
        return helpForRuntimeFunction(symbol.substr(0, symbol.find('@')));
    }
    if (word.text.data() != opcodeOf(line).text.data()) {
        return {};
    }
    if (language == Language::Assembly) {
        return helpEntry(word.text, {meaningOfMnemonic(toQString(word.text))});
    }
    if (language == Language::Llvm) {
        static const Glossary glossary = readGlossary("llvm");
        return helpEntry(word.text, {glossary.value(toQString(word.text))});
    }
    const auto op = ir::findOp(word.text);
    return op ? helpEntry(word.text,
                          {withQuotes(ir::info(*op).help), describeContract(ir::info(*op))})
              : QString();
}

} // namespace howdah::views
