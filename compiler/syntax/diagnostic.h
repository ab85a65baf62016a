// Errors and warnings about a program's source, and their rendering for a terminal.
#pragma once

#include "compiler/syntax/source.h"
#include "compiler/syntax/span.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::syntax {

enum class Severity : uint8_t { Error, Warning };

// How a diagnostic surfaces when the program runs. None marks Howdah's own, which PHP lacks.
enum class PhpLevel : uint8_t {
    None,
    ParseError,     // E_PARSE
    FatalError,     // E_COMPILE_ERROR
    Warning,        // E_WARNING
    CompileWarning, // E_COMPILE_WARNING: prints as a warning, but no error handler sees it.
    Deprecated,     // E_DEPRECATED
};

struct Diagnostic {
    Severity severity = Severity::Error;
    PhpLevel level = PhpLevel::None;
    std::string message; // PHP's exact wording, without " in FILE on line N".
    Span span;
    uint32_t line = 0; // The line PHP reports, which need not be the span's first.
};

// Keeps diagnostics in the order PHP raises them. PHP stops at the first error, so a run prints
// nothing that follows it; the rest is for the editor and `howdahc check`.
class Diagnostics {
public:
    void add(Diagnostic diagnostic);
    // The severity follows from the level; PhpLevel::None gives a warning.
    void report(PhpLevel level, Span span, uint32_t line, std::string message);
    // An error of Howdah's own, such as a limit.
    void refuse(Span span, uint32_t line, std::string message);

    const std::vector<Diagnostic>& all() const { return items; }
    bool empty() const { return items.empty(); }
    bool hasErrors() const { return firstError() != nullptr; }
    const Diagnostic* firstError() const;

private:
    std::vector<Diagnostic> items;
};

// "Parse error", "Fatal error", "Warning" or "Deprecated"; empty for PhpLevel::None.
std::string_view phpLabel(PhpLevel level);

// "file:line:column: error: message", then the source line and a caret range under the span.
std::string render(const Diagnostic& diagnostic, const SourceSet& sources);
std::string render(const Diagnostics& diagnostics, const SourceSet& sources);

// As PHP prints it: "\nWarning: message in FILE on line N\n".
std::string renderAsPhp(const Diagnostic& diagnostic, const SourceSet& sources);

} // namespace howdah::syntax
