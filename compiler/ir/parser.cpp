// The outline of IR text: the version line, the functions, and then the declarations.
#include "compiler/ir/parser.h"

#include "compiler/ir/function_parser.h"
#include "compiler/ir/printer.h"
#include "compiler/ir/spelling.h"
#include "compiler/ir/verifier.h"
#include "runtime/abi/declaration_text.h"

#include <algorithm>
#include <fmt/core.h>
#include <optional>

namespace howdah::ir {

namespace {

constexpr size_t mostParseErrors = 50;

bool isPassCharacter(char character) {
    return isNameCharacter(character) || character == '-';
}

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// Turns a byte-order mark into blanks and each lone CR into LF, so every offset stays as it is.
std::string inPlainForm(std::string_view text) {
    std::string plain(text);
    if (text.starts_with(byteOrderMark)) {
        std::fill_n(plain.begin(), byteOrderMark.size(), ' ');
    }
    for (size_t at = text.find('\r'); at != text.npos; at = text.find('\r', at + 1)) {
        if (!text.substr(at).starts_with("\r\n")) {
            plain[at] = '\n';
        }
    }
    return plain;
}

class ModuleParser {
public:
    explicit ModuleParser(std::string_view text) : text_(text) {
        state_.highestInstructionId += std::ssize(text);
    }

    ParseResult parse() {
        splitLines();
        if (lines_.empty()) {
            report({"expected `hir 1 after PASS`, but the text is empty"});
        } else if (attempt([&] { parseVersion(lines_.front()); })) {
            surveyFunctions();
            parseFunctions();
            parseDeclarations();
        }
        auto& errors = state_.result.errors;
        std::ranges::sort(errors, {}, [](const ParseError& error) { return error.range.begin; });
        // A bad id is met both in the survey and on its own line.
        const auto repeats = std::ranges::unique(errors, {}, [](const ParseError& error) {
            return std::tie(error.range.begin, error.message);
        });
        errors.erase(repeats.begin(), repeats.end());
        errors.resize(std::min(errors.size(), mostParseErrors));
        if (errors.empty()) {
            state_.result.module = std::move(state_.module);
        }
        return std::move(state_.result);
    }

private:
    void report(ParseError error) { state_.result.errors.push_back(std::move(error)); }

    template <typename Step>
    bool attempt(Step step) {
        try {
            step();
            return true;
        } catch (ParseError& error) {
            report(std::move(error));
            return false;
        }
    }

    /// Keeps the lines that say something, up to the declarations.
    void splitLines() {
        uint32_t number = 1;
        for (size_t begin = 0; begin < text_.size(); ++number) {
            const size_t end = std::min(text_.find('\n', begin), text_.size());
            TextCursor line(text_.substr(begin, end - begin), number, static_cast<uint32_t>(begin));
            if (TextCursor(line).acceptWord("program")) {
                declarationsOffset_ = begin;
                return;
            }
            if (!line.atEnd()) {
                lines_.push_back(line);
            }
            begin = end + 1;
        }
    }

    void parseVersion(TextCursor line) {
        if (!line.acceptWord("hir")) {
            line.fail("expected `hir 1 after PASS` on the first line");
        }
        const size_t begin = line.mark();
        if (const int64_t version = line.integer(0, INT32_MAX); version != textVersion) {
            line.failFrom(
                begin, fmt::format("this is IR text of version {}, and only version {} can be read",
                                   version, textVersion));
        }
        line.expect("after");
        Module& module = state_.module;
        module.stage = line.word(isPassCharacter, "the name of a pass");
        module.ownershipPlaced = module.stage != "lower";
        module.isParsed = true;
        if (line.acceptWord("with")) {
            line.expect("destructors");
            module.hasDestructors = true;
        }
        line.expectEnd();
    }

    /// Reads the functions' headers and finds the highest id, which the bodies need beforehand.
    void surveyFunctions() {
        for (TextCursor line : lines_) {
            std::optional<TextCursor> provenance = line.splitProvenance();
            if (line.acceptWord("function")) {
                state_.module.functions.emplace_back();
                state_.result.map.functions.emplace_back();
                attempt([&] { parseHeader(line, provenance); });
            } else if (provenance) {
                attempt([&] {
                    const auto id = static_cast<InstructionId>(
                        provenance->integer(0, state_.highestInstructionId));
                    InstructionId& next = state_.module.nextInstructionId;
                    next = std::max(next, id + 1);
                });
            }
        }
    }

    void parseHeader(TextCursor& line, std::optional<TextCursor>& provenance) {
        Function& function = state_.module.functions.back();
        const size_t begin = line.mark();
        line.expect("@");
        function.symbol = line.name(isSymbolCharacter, "a function's symbol");
        state_.result.map.functions.back().header = line.rangeFrom(begin);
        const uint32_t index = state_.module.functions.size() - 1;
        if (!state_.functionsBySymbol.emplace(function.symbol, index).second) {
            line.failFrom(begin, fmt::format("@{} is defined twice", function.symbol));
        }
        if (line.accept("->")) {
            function.resultType = line.type();
        }
        line.expect("{");
        line.expectEnd();
        if (provenance) {
            function.span = parseSpan(*provenance);
            function.owner = static_cast<int32_t>(provenance->integer(-1, INT32_MAX));
            provenance->expectEnd();
        }
    }

    void parseFunctions() {
        std::optional<FunctionParser> body;
        uint32_t count = 0;
        const auto reportUnclosed = [&] {
            if (body) {
                report({"this function has no closing `}`",
                        state_.result.map.functions[count - 1].header});
            }
        };
        for (TextCursor& line : std::span(lines_).subspan(1)) {
            if (TextCursor(line).acceptWord("function")) {
                reportUnclosed();
                body.emplace(state_, count++);
            } else if (!body) {
                attempt([&] { line.fail("expected `function` or `program`"); });
            } else if (line.accept("}")) {
                attempt([&] { line.expectEnd(); });
                body->finish();
                body.reset();
            } else {
                attempt([&] { body->parseLine(line); });
            }
        }
        reportUnclosed();
    }

    TextRange rangeAt(size_t offset) const {
        offset = std::min(offset, text_.size());
        const std::string_view before = text_.substr(0, offset);
        const size_t end = std::min(text_.find_first_of(" \n", offset), text_.size());
        return {static_cast<uint32_t>(std::ranges::count(before, '\n') + 1),
                static_cast<uint32_t>(offset - (before.rfind('\n') + 1) + 1),
                static_cast<uint32_t>(offset), static_cast<uint32_t>(end)};
    }

    void parseDeclarations() {
        if (!declarationsOffset_) {
            report({"expected the declarations, `program 1 { ... }`", rangeAt(text_.size())});
            return;
        }
        auto parsed = abi::parseProgram(text_, *declarationsOffset_);
        if (!parsed.value) {
            report({std::move(parsed.error), rangeAt(parsed.offset)});
            return;
        }
        const size_t rest = text_.find_first_not_of(" \t\r\n", parsed.offset);
        if (rest != std::string_view::npos) {
            report({"expected the end of the text", rangeAt(rest)});
        }
        const size_t defined = state_.module.functions.size();
        if (parsed.value->functions.size() != defined) {
            report({fmt::format("the program declares {} functions, but {} are defined above",
                                parsed.value->functions.size(), defined),
                    rangeAt(*declarationsOffset_)});
        }
        state_.module.program = std::move(*parsed.value);
    }

    std::string_view text_;
    std::vector<TextCursor> lines_;
    std::optional<size_t> declarationsOffset_;
    ParseState state_;
};

} // namespace

ParseResult parseModule(std::string_view text) {
    if (text.starts_with(byteOrderMark) || text.find('\r') != text.npos) {
        return ModuleParser(inPlainForm(text)).parse();
    }
    return ModuleParser(text).parse();
}

TextRange TextMap::locate(const Failure& failure) const {
    if (failure.function >= functions.size()) {
        return {};
    }
    const FunctionRanges& function = functions[failure.function];
    const auto definition = function.definitions.find(failure.value.index);
    const auto instruction = instructions.find(failure.instruction);
    const bool hasInstruction = instruction != instructions.end();
    if (definition != function.definitions.end() &&
        (failure.kind == Failure::Kind::Leak || !hasInstruction)) {
        return definition->second;
    }
    return hasInstruction ? instruction->second : function.header;
}

} // namespace howdah::ir
