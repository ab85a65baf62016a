// Reads a lesson's header and splits its text into sections.
#include "compiler/teach/lesson.h"

#include "compiler/passes/pipeline.h"
#include "compiler/syntax/source.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>
#include <map>

namespace howdah::teach {

namespace {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

class LessonParser {
public:
    LessonParser(std::string_view text, const std::vector<std::string>& paneNames)
        : file("", std::string(text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0))),
          paneNames(paneNames) {}

    Lesson parse() {
        readHeader();
        readSections();
        return std::move(lesson);
    }

    uint32_t line = 1;

private:
    template <typename... Values>
    [[noreturn]] static void fail(fmt::format_string<Values...> format, Values&&... values) {
        throw std::invalid_argument(fmt::format(format, std::forward<Values>(values)...));
    }

    std::string_view currentLine() const { return trimmed(file.lineText(line)); }

    void readHeader() {
        if (currentLine() != "---") {
            fail("A lesson starts with a line of `---` and its header.");
        }
        std::vector<std::string_view> missing{"howdah-lesson", "title", "answer"};
        for (++line; currentLine() != "---"; ++line) {
            if (line >= file.lineCount()) {
                fail("The header has no closing `---`.");
            }
            const std::string_view entry = currentLine();
            const size_t colon = entry.find(':');
            if (colon != entry.npos) {
                std::erase(missing, trimmed(entry.substr(0, colon)));
                readEntry(trimmed(entry.substr(0, colon)), trimmed(entry.substr(colon + 1)));
            } else if (!entry.empty()) {
                fail("Expected `key: value`, or `---` to end the header.");
            }
        }
        if (!missing.empty()) {
            fail("The header lacks `{}`.", missing.front());
        }
    }

    void readEntry(std::string_view key, std::string_view value) {
        if (value.empty()) {
            fail("`{}` has no value.", key);
        } else if (key == "howdah-lesson") {
            unsigned version = 0;
            std::from_chars(value.data(), value.data() + value.size(), version);
            if (version == 0 || version > lessonVersion) {
                fail("This Howdah reads lessons up to version {}, not `{}`.", lessonVersion, value);
            }
        } else if (key == "title") {
            lesson.title = value;
        } else if (key == "answer") {
            readAnswer(value);
        } else if (key == "panes") {
            readPanes(value);
        } else if (key == "pass" && passes::findPass(value)) {
            lesson.pass = value;
        } else if (key == "fault" && passes::findFault(value)) {
            lesson.fault = value;
        } else if (key == "pass" || key == "fault") {
            fail("There is no {} `{}`.", key, value);
        } else {
            fail(
                "`{}` is no key of a lesson. The keys are howdah-lesson, title, answer, panes, pass "
                "and fault.",
                key);
        }
    }

    void readAnswer(std::string_view value) {
        using Answer = Lesson::Answer;
        const std::map<std::string_view, Answer> plain{{"output", Answer::Output},
                                                       {"copies", Answer::Copies},
                                                       {"leaked", Answer::Leaked},
                                                       {"blame", Answer::Blame},
                                                       {"removed", Answer::Removed}};
        constexpr std::string_view count = "count ";
        if (value.starts_with(count) && trimmed(value.substr(count.size())).starts_with('$')) {
            lesson.answer = Answer::Count;
            lesson.variable = trimmed(value.substr(count.size()));
        } else if (plain.contains(value)) {
            lesson.answer = plain.at(value);
        } else {
            fail(
                "`{}` is no kind of answer. Use `count $variable`, output, copies, leaked, blame or "
                "removed.",
                value);
        }
    }

    void readPanes(std::string_view list) {
        while (!list.empty()) {
            const size_t end = std::min(list.find(','), list.size());
            const std::string_view name = trimmed(list.substr(0, end));
            if (std::ranges::find(paneNames, name) == paneNames.end()) {
                fail("There is no pane `{}`. The panes are {}.", name, fmt::join(paneNames, ", "));
            }
            lesson.panes.emplace_back(name);
            list.remove_prefix(std::min(end + 1, list.size()));
        }
    }

    void readSections() {
        std::string* section = &lesson.text;
        while (line < file.lineCount()) {
            ++line;
            if (currentLine() == "## Predict") {
                section = &lesson.question;
            } else if (currentLine() == "## Why") {
                section = &lesson.explanation;
            } else {
                section->append(file.lineText(line)).append("\n");
            }
        }
        if (trimmed(lesson.question).empty()) {
            fail("The lesson has no question. Put one under the heading `## Predict`.");
        }
    }

    const syntax::SourceFile file;
    const std::vector<std::string>& paneNames;
    Lesson lesson;
};

} // namespace

ParsedLesson parseLesson(std::string_view text, const std::string& path,
                         const std::vector<std::string>& paneNames) {
    LessonParser parser(text, paneNames);
    try {
        return {.lesson = parser.parse()};
    } catch (const std::invalid_argument& error) {
        return {.error = fmt::format("{}:{}: {}", path, parser.line, error.what())};
    }
}

} // namespace howdah::teach
