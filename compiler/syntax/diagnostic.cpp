// Collects diagnostics and renders them with their source line.
#include "compiler/syntax/diagnostic.h"

#include "compiler/syntax/source.h"
#include "compiler/syntax/span.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <fmt/core.h>
#include <string>
#include <string_view>
#include <utility>

namespace howdah::syntax {
namespace {

// Bytes shown on each side of the caret, so that a generated one-line file fills no screen.
constexpr size_t excerptReach = 120;

bool continuesCharacter(char byte) {
    return (byte & 0xC0) == 0x80;
}

// Control bytes in a stranger's source must not reach the terminal.
std::string printable(std::string_view text) {
    std::string result(text);
    for (char& byte : result) {
        if ((static_cast<unsigned char>(byte) < ' ' && byte != '\t') || byte == '\x7f') {
            byte = ' ';
        }
    }
    return result;
}

std::string caretLine(std::string_view line, size_t begin, size_t end) {
    std::string marks;
    for (const char byte : line.substr(0, begin)) {
        if (!continuesCharacter(byte)) {
            marks += byte == '\t' ? '\t' : ' ';
        }
    }
    marks += '^';
    for (size_t offset = begin + 1; offset < std::min(end, line.size()); ++offset) {
        if (!continuesCharacter(line[offset])) {
            marks += '~';
        }
    }
    return marks;
}

std::string excerpt(const SourceFile& file, Span span) {
    const uint32_t number = file.line(span.begin);
    std::string_view line = file.lineText(number);
    size_t begin = std::min<size_t>(span.begin - file.lineStart(number), line.size());
    if (begin > excerptReach) {
        line.remove_prefix(begin - excerptReach);
        begin = excerptReach;
    }
    line = line.substr(0, begin + excerptReach);
    return fmt::format("{:>5} | {}\n      | {}\n", number, printable(line),
                       caretLine(line, begin, begin + span.size()));
}

} // namespace

void Diagnostics::add(Diagnostic diagnostic) {
    items.push_back(std::move(diagnostic));
}

void Diagnostics::report(PhpLevel level, Span span, uint32_t line, std::string message) {
    const bool isError = level == PhpLevel::ParseError || level == PhpLevel::FatalError;
    add({isError ? Severity::Error : Severity::Warning, level, std::move(message), span, line});
}

void Diagnostics::refuse(Span span, uint32_t line, std::string message) {
    add({Severity::Error, PhpLevel::None, std::move(message), span, line});
}

const Diagnostic* Diagnostics::firstError() const {
    const auto found = std::ranges::find(items, Severity::Error, &Diagnostic::severity);
    return found == items.end() ? nullptr : &*found;
}

std::string_view phpLabel(PhpLevel level) {
    switch (level) {
    case PhpLevel::ParseError:
        return "Parse error";
    case PhpLevel::FatalError:
        return "Fatal error";
    case PhpLevel::Warning:
    case PhpLevel::CompileWarning:
        return "Warning";
    case PhpLevel::Deprecated:
        return "Deprecated";
    case PhpLevel::None:
        break;
    }
    return "";
}

std::string render(const Diagnostic& diagnostic, const SourceSet& sources) {
    std::string_view label = diagnostic.severity == Severity::Error ? "error" : "warning";
    if (diagnostic.level == PhpLevel::Deprecated) {
        label = "deprecated";
    }
    const Span span = diagnostic.span;
    if (span.file >= sources.size()) {
        return fmt::format("{}: {}\n", label, printable(diagnostic.message));
    }
    const SourceFile& file = sources.file(span.file);
    return fmt::format("{}:{}:{}: {}: {}\n{}", file.path(), sources.line(span),
                       sources.column(span), label, printable(diagnostic.message),
                       excerpt(file, span));
}

std::string render(const Diagnostics& diagnostics, const SourceSet& sources) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        text += render(diagnostic, sources);
    }
    return text;
}

std::string renderAsPhp(const Diagnostic& diagnostic, const SourceSet& sources) {
    return fmt::format("\n{}: {} in {} on line {}\n", phpLabel(diagnostic.level),
                       diagnostic.message, sources.file(diagnostic.span.file).path(),
                       diagnostic.line);
}

} // namespace howdah::syntax
