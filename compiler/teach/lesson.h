// A lesson: a Markdown text with a question, beside the program that answers it. docs/lessons.md
// gives the format.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::teach {

constexpr unsigned lessonVersion = 1;
/// The comment that marks the line a question is about.
constexpr std::string_view questionMarker = "// <- here";

struct Lesson {
    enum class Answer : uint8_t { Count, Output, Copies, Leaked, Blame, Removed };

    std::string title;
    // Markdown.
    std::string text;
    std::string question;
    std::string explanation;

    Answer answer = Answer::Output;
    std::string variable; ///< For Count, with its dollar sign.
    std::vector<std::string> panes;
    std::string pass;
    std::string fault;
};

struct ParsedLesson {
    std::optional<Lesson> lesson;
    std::string error; ///< "path:line: sentence"
};

/// `paneNames` are the panes that a lesson may ask for.
ParsedLesson parseLesson(std::string_view text, const std::string& path,
                         const std::vector<std::string>& paneNames);

} // namespace howdah::teach
