// Formats numbers, times and ownership marks.
#include "views/models/wording.h"

#include <QLocale>
#include <QRegularExpression>

namespace howdah::views {

QString counted(uint64_t number, const QString& one, const QString& many) {
    return number == 1 ? one : many.arg(QLocale().toString(qulonglong{number}));
}

QString withQuotes(std::string_view sentence) {
    static const QRegularExpression code("`([^`]+)`");
    return toQString(sentence).replace(code, "“\\1”");
}

QString withGroupedAmounts(std::string_view sentence) {
    // The unit tells an amount from the number of a line or an object. Quoted text is skipped.
    static const QRegularExpression amount(
        R"("[^"]*"(*SKIP)(*FAIL)|(?<![\w#])(?<!line )\d{4,19}(?= (blocks|bytes|runs|times)\b))");
    QString text = withQuotes(sentence);
    for (auto match = amount.match(text); match.hasMatch();
         match = amount.match(text, match.capturedEnd())) {
        text.replace(match.capturedStart(), match.capturedLength(),
                     QLocale().toString(match.captured().toULongLong()));
    }
    return text;
}

QString formatChange(int64_t change) {
    return (change < 0 ? "−" : "+") + QString::number(std::abs(change));
}

QString formatTime(std::chrono::nanoseconds time) {
    const double milliseconds = std::chrono::duration<double, std::milli>(time).count();
    if (milliseconds >= 1000) {
        return QObject::tr("%1 s").arg(milliseconds / 1000, 0, 'f', 2);
    }
    const int decimals = milliseconds < 1 ? 2 : milliseconds < 100 ? 1 : 0;
    return QObject::tr("%1 ms").arg(milliseconds, 0, 'f', decimals);
}

QString literally(const QString& text) {
    if (text.isEmpty()) {
        return {};
    }
    return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

MarkLook lookOf(ir::OwnershipMark mark) {
    switch (mark) {
    case ir::OwnershipMark::Retain:
        return {"▲", Theme::Retain, QObject::tr("retain"), QObject::tr("Adds one to a count.")};
    case ir::OwnershipMark::Release:
        return {"▼", Theme::Release, QObject::tr("release"),
                QObject::tr("Takes one from a count, and frees the block at zero.")};
    case ir::OwnershipMark::Move:
        return {"→", Theme::Move, QObject::tr("move"),
                QObject::tr("Hands a value on without counting.")};
    case ir::OwnershipMark::Borrow:
        return {"◇", Theme::Borrow, QObject::tr("borrow"),
                QObject::tr("Reads a value without counting.")};
    case ir::OwnershipMark::CopyOnWrite:
        return {"❐", Theme::Copy, QObject::tr("copy on write"),
                QObject::tr("Writes into an array or string, copying it first if it is shared.")};
    case ir::OwnershipMark::None:
        break;
    }
    return {};
}

} // namespace howdah::views
