// Completes the names of builtins and variables in PHP text, and gives builtins' signatures.
#pragma once

#include <QByteArrayList>
#include <QString>
#include <string_view>

namespace howdah::views {

/// The variable, with its `$`, or the name that ends at the offset. Empty after `->` and `::`.
std::string_view nameBefore(std::string_view text, size_t offset);
/// The longer names that start with the prefix, in order. A variable's come from the text.
QByteArrayList completionsOf(std::string_view prefix, std::string_view text);

struct OpenCall {
    std::string_view name; ///< Lies in the text. Empty outside a call of a function.
    int argument = 0;
};

/// The innermost call whose brackets are open at the offset.
OpenCall openCallAt(std::string_view text, size_t offset);

struct CallTip {
    QByteArray text;
    /// The parameter that takes the argument, as a range of the text. Empty if none does.
    qsizetype parameterBegin = 0;
    qsizetype parameterEnd = 0;
};

CallTip callTipOf(std::string_view name, int argument);
/// "strlen(string $string): int"; empty unless there is such a built-in function.
QString signatureOf(std::string_view name);

} // namespace howdah::views
