// One way to look at a run for each kind of answer.
#include "compiler/teach/answer.h"

#include "compiler/teach/record.h"
#include "compiler/triage/savings.h"

#include <algorithm>
#include <charconv>
#include <fmt/core.h>

namespace howdah::teach {

namespace {

std::string essenceOf(std::string_view text) {
    std::string essence(text);
    std::erase_if(essence, [](char letter) {
        return std::string_view(" \t\r\n\"'`%").find(letter) != std::string_view::npos;
    });
    return essence;
}

Answer countAtMarker(Timeline& timeline, const std::string& variable) {
    const syntax::SourceFile& file = timeline.recording().compilation->sources.file(0);
    const size_t marker = file.text().find(questionMarker);
    if (marker == std::string::npos) {
        return {.error = fmt::format("No line is marked with `{}`.", questionMarker)};
    }
    const uint32_t line = file.line(static_cast<uint32_t>(marker));
    std::optional<size_t> step = timeline.nextOnLine(0, line);
    if (!step) {
        return {.error = fmt::format("The marked line, {}, never runs.", line)};
    }
    // A line that calls a function goes on after the call.
    timeline.seek(*step - 1);
    const std::vector<NodeId> frames = timeline.state().frames();
    const NodeId frame = timeline.state().runningFrame();
    timeline.seek(*step);
    while (timeline.state().frames().size() > frames.size() &&
           timeline.position() < timeline.lastPosition()) {
        timeline.seek(timeline.nextStatement(Direction::Forward));
    }
    for (const Cell& cell : timeline.state().cells(frame)) {
        if (cell.key.isNode == 0 && timeline.text(cell.key.index) == variable) {
            const int32_t count = timeline.state().header(cell.value.node()).count;
            return {.value = count > 0 ? std::to_string(count) : "none",
                    .step = timeline.position()};
        }
    }
    return {.error = fmt::format("{} has no value after the marked line.", variable)};
}

Answer countCopies(const Recording& recording) {
    Answer answer;
    size_t copies = 0;
    for (size_t step = 0; step < recording.steps.size(); ++step) {
        copies += std::ranges::count(recording.eventsOf(step), abi::TraceKind::Split, &Event::kind);
        if (copies > 0 && !answer.step) {
            answer.step = step;
        }
    }
    answer.value = std::to_string(copies);
    return answer;
}

Answer readLeak(const Lesson& lesson, const RecordedRun& run) {
    const triage::Analysis& analysis = run.investigation.analysis;
    if (!analysis.caveat.empty()) {
        return {.error = analysis.caveat};
    }
    Answer answer{.step = run.timeline->lastPosition()};
    if (lesson.answer == Lesson::Answer::Blame) {
        answer.value = analysis.findings.empty()
                           ? "none"
                           : std::to_string(analysis.findings.front().blame.front().line);
        return answer;
    }
    uint64_t blocks = 0;
    for (const triage::Finding& finding : analysis.findings) {
        blocks += finding.verdict == triage::Verdict::Growth ? 0 : finding.blocks;
    }
    answer.value = std::to_string(blocks);
    return answer;
}

Answer measureRemoved(const RecordedRun& plain, const driver::Source& source,
                      const triage::Limits& limits, const driver::Cancellation& cancellation) {
    const auto optimized = driver::compile(source, {}, cancellation);
    if (!optimized->canGenerateCode()) {
        return {.error = "The program does not compile."};
    }
    const triage::Investigation run = triage::investigate(
        *optimized, {.optimization = backend::Optimization::O0}, {}, limits, cancellation);
    const triage::Savings savings{
        triage::executedCounting(*plain.timeline->recording().compilation->module,
                                 plain.investigation.analysis),
        triage::executedCounting(*optimized->module, run.analysis)};
    return {.value =
                fmt::format("{}% ({} of {})", savings.percent(), savings.removed(), savings.before),
            .tolerance = 10};
}

} // namespace

bool Answer::accepts(std::string_view guess) const {
    const std::string guessed = essenceOf(guess);
    const std::string wanted = essenceOf(value);
    if (tolerance == 0) {
        return guessed == wanted;
    }
    int number = 0;
    int target = 0;
    std::from_chars(wanted.data(), wanted.data() + wanted.size(), target);
    const auto read = std::from_chars(guessed.data(), guessed.data() + guessed.size(), number);
    return read.ec == std::errc() && number >= target - tolerance && number <= target + tolerance;
}

Answer answerOf(const Lesson& lesson, const driver::Source& source, const triage::Limits& limits,
                const driver::Cancellation& cancellation) {
    driver::CompileOptions options;
    if (!lesson.fault.empty()) {
        options.pipeline.faults = {lesson.fault};
    }
    const RecordedRun run = recordRun(source, options, {}, limits, cancellation);
    if (!run.timeline) {
        return {.error = run.error};
    }
    switch (lesson.answer) {
    case Lesson::Answer::Count:
        return countAtMarker(*run.timeline, lesson.variable);
    case Lesson::Answer::Output:
        return {.value = run.timeline->recording().output};
    case Lesson::Answer::Copies:
        return countCopies(run.timeline->recording());
    case Lesson::Answer::Removed:
        return measureRemoved(run, source, limits, cancellation);
    default:
        return readLeak(lesson, run);
    }
}

} // namespace howdah::teach
