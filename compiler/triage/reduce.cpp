// Tries edits until none of any kind keeps the program interesting.
#include "compiler/triage/reduce.h"

#include "compiler/driver/cancellation.h"
#include "compiler/driver/large_stack.h"
#include "compiler/sema/sema.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/characters.h"
#include "compiler/syntax/diagnostic.h"
#include "compiler/syntax/lexer.h"
#include "compiler/syntax/parser.h"
#include "compiler/syntax/source.h"
#include "compiler/syntax/token.h"
#include "compiler/triage/reduce_edits.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

namespace howdah::triage {
namespace {

struct ParsedProgram {
    explicit ParsedProgram(const std::string& text)
        : ast(syntax::parse(sources, sources.add("reduced.php", text), diagnostics)) {}

    syntax::SourceSet sources;
    syntax::Diagnostics diagnostics;
    syntax::Ast ast;
};

bool compiles(const std::string& text) {
    ParsedProgram program(text);
    if (!program.diagnostics.hasErrors()) {
        sema::analyze(program.ast, program.sources, program.diagnostics);
    }
    return !program.diagnostics.hasErrors();
}

// Every edit that is kept lowers this, so the search ends.
size_t weightOf(std::string_view text) {
    return text.size() - static_cast<size_t>(std::ranges::count_if(text, syntax::isWhitespace));
}

size_t countFilledLines(const std::string& text) {
    const syntax::SourceFile file("", text);
    size_t count = 0;
    for (uint32_t line = 1; line <= file.lineCount(); ++line) {
        count += weightOf(file.lineText(line)) > 0 ? 1 : 0;
    }
    return count;
}

// Edits leave blank lines and ragged indentation. This changes only the white space between tokens.
std::string tidied(std::string_view text) {
    using syntax::TokenKind;
    const std::vector<syntax::Token> tokens = syntax::tokenize(text);
    std::string result;
    int depth = 0;
    for (size_t index = 0; index < tokens.size(); ++index) {
        const syntax::Token& token = tokens[index];
        const std::string_view piece = text.substr(token.begin, token.end - token.begin);
        if (token.kind != TokenKind::Whitespace) {
            depth += syntax::bracketDepthChange(token.kind);
            result += piece;
            continue;
        }
        const TokenKind before = tokens[index - 1].kind;
        const TokenKind after = tokens[index + 1].kind;
        if (before == TokenKind::LeftBrace && after == TokenKind::RightBrace) {
            continue;
        }
        const bool joinsBrace = after == TokenKind::LeftBrace && before != TokenKind::Comment;
        if (joinsBrace || std::ranges::none_of(piece, syntax::isNewline)) {
            result += ' ';
        } else {
            const int level = depth + std::min(syntax::bracketDepthChange(after), 0);
            result += '\n' + std::string(4 * static_cast<size_t>(std::max(level, 0)), ' ');
        }
    }
    return result;
}

class Reducer {
public:
    Reducer(std::string program, const ReduceOptions& given, const driver::Cancellation& stop)
        : options(given), cancellation(stop), best(std::move(program)) {
        progress.originalLines = progress.lines = countFilledLines(best);
    }

    Reduction run() {
        if (!compiles(best)) {
            return {.text = best,
                    .error = "The program does not compile, so it cannot be reduced."};
        }
        if (!attempt(best) && !cancellation.isCancelled()) {
            return {.text = best, .error = "The program does not show what is to be kept."};
        }
        size_t weightBefore = 0;
        while (weightOf(best) != weightBefore && !cancellation.isCancelled()) {
            weightBefore = weightOf(best);
            for (const EditKind kind :
                 {EditKind::DropStatements, EditKind::DropComments, EditKind::UnwrapStatements,
                  EditKind::DropListItems, EditKind::SimplifyExpressions}) {
                sweep(kind);
            }
        }
        return {tidied(best), progress, cancellation.isCancelled(), ""};
    }

private:
    std::vector<Edit> editsOfBest(EditKind kind) const {
        return listEdits(kind, ParsedProgram(best).ast.root(), best);
    }

    // After a success the list is made anew and the sweep goes on at the same place in it, so that
    // the edits that have just failed are not all tried again at once.
    void sweep(EditKind kind) {
        std::vector<Edit> edits = editsOfBest(kind);
        for (size_t next = 0; next < edits.size() && !cancellation.isCancelled();) {
            const std::string candidate = applyEdit(best, edits[next]);
            if (weightOf(candidate) < weightOf(best) && attempt(candidate)) {
                edits = editsOfBest(kind);
            } else {
                ++next;
            }
        }
    }

    // An answer given while cancelling may come from a run that was cut short.
    bool attempt(const std::string& candidate) {
        if (!tried.insert(std::hash<std::string>()(candidate)).second || !compiles(candidate)) {
            return false;
        }
        const bool isKept = options.isInteresting(candidate) && !cancellation.isCancelled();
        if (isKept) {
            best = candidate;
            progress.lines = countFilledLines(best);
        }
        ++progress.attempts;
        if (options.onProgress) {
            options.onProgress(progress);
        }
        return isKept;
    }

    const ReduceOptions& options;
    const driver::Cancellation& cancellation;
    std::string best;
    ReduceProgress progress;
    std::unordered_set<size_t> tried;
};

} // namespace

Reduction reduce(const std::string& program, const ReduceOptions& options,
                 const driver::Cancellation& cancellation) {
    Reduction reduction;
    driver::runOnLargeStack([&] { reduction = Reducer(program, options, cancellation).run(); });
    return reduction;
}

} // namespace howdah::triage
