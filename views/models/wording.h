// Small conversions between the compiler's data and the words that the window shows.
#pragma once

#include "compiler/ir/printer.h"
#include "views/models/theme.h"

#include <QByteArray>
#include <QString>
#include <array>
#include <chrono>
#include <string_view>

namespace howdah::views {

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline std::string_view viewOf(const QByteArray& bytes) {
    return {bytes.constData(), static_cast<size_t>(bytes.size())};
}

/// `one`, or `many` with the number in place of %1.
QString counted(uint64_t number, const QString& one, const QString& many);
/// Puts what a sentence of the compiler has between backticks into quotation marks.
QString withQuotes(std::string_view sentence);
/// A sentence of triage, with its amounts grouped as the tables' are. It has quotes too.
QString withGroupedAmounts(std::string_view sentence);
/// "+3" or "−3"
QString formatChange(int64_t change);
QString formatTime(std::chrono::nanoseconds time);
/// Rich text that shows `text` literally, for a tooltip.
QString literally(const QString& text);

/// Each effect on ownership has a glyph as well as a colour.
struct MarkLook {
    QString glyph;
    Theme::Color color = Theme::Text;
    QString name;
    QString meaning;
};

constexpr std::array ownershipMarks{ir::OwnershipMark::Retain, ir::OwnershipMark::Release,
                                    ir::OwnershipMark::Move, ir::OwnershipMark::Borrow,
                                    ir::OwnershipMark::CopyOnWrite};

MarkLook lookOf(ir::OwnershipMark mark);

} // namespace howdah::views
