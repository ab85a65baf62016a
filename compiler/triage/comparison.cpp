// Pairs the findings of two runs, and finds the lines that their outputs share.
#include "compiler/triage/comparison.h"

#include <algorithm>
#include <fmt/core.h>

namespace howdah::triage {

namespace {

using Change = ComparedFinding::Change;

/// A closure's symbol holds its line number.
std::string_view withoutLineNumber(const std::string& function) {
    return std::string_view(function).substr(0, function.find(".line"));
}

/// 0 for findings that cannot be the same; more for a closer match.
int likeness(const RecordedFinding& one, const RecordedFinding& other) {
    if (one.verdict != other.verdict || one.blame.empty() || other.blame.empty()) {
        return 0;
    }
    const RecordedLine& left = one.blame.front();
    const RecordedLine& right = other.blame.front();
    const bool sameFunction = withoutLineNumber(left.function) == withoutLineNumber(right.function);
    const bool sameText = left.text == right.text;
    const bool sameLine = left.line == right.line;
    if (left.op != right.op || !(sameText || (sameFunction && sameLine))) {
        return 0;
    }
    return (sameText ? 4 : 0) + (sameFunction ? 2 : 0) + (sameLine ? 1 : 0);
}

std::vector<std::string_view> splitLines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const size_t end = std::min(text.find('\n'), text.size() - 1) + 1;
        lines.push_back(text.substr(0, end));
        text.remove_prefix(end);
    }
    return lines;
}

using Lines = std::span<const std::string_view>;

void appendLines(std::vector<DiffLine>& diff, DiffLine::Kind kind, Lines lines) {
    for (const std::string_view line : lines) {
        diff.push_back({kind, std::string(line.substr(0, line.find('\n')))});
    }
}

/// By the longest common subsequence, or as one replacement where its table would be too large.
void appendDifferences(std::vector<DiffLine>& diff, Lines before, Lines after) {
    constexpr size_t largestTable = size_t{16} << 20;
    const size_t width = after.size() + 1;
    size_t left = 0;
    size_t right = 0;
    if ((before.size() + 1) * width <= largestTable) {
        std::vector<uint16_t> common((before.size() + 1) * width);
        for (size_t row = before.size(); row-- > 0;) {
            for (size_t column = after.size(); column-- > 0;) {
                const size_t cell = row * width + column;
                common[cell] = before[row] == after[column]
                                   ? static_cast<uint16_t>(common[cell + width + 1] + 1)
                                   : std::max(common[cell + width], common[cell + 1]);
            }
        }
        while (left < before.size() && right < after.size()) {
            const size_t cell = left * width + right;
            if (before[left] == after[right]) {
                appendLines(diff, DiffLine::Kind::Same, before.subspan(left++, 1));
                ++right;
            } else if (common[cell + width] >= common[cell + 1]) {
                appendLines(diff, DiffLine::Kind::Removed, before.subspan(left++, 1));
            } else {
                appendLines(diff, DiffLine::Kind::Added, after.subspan(right++, 1));
            }
        }
    }
    appendLines(diff, DiffLine::Kind::Removed, before.subspan(left));
    appendLines(diff, DiffLine::Kind::Added, after.subspan(right));
}

} // namespace

std::string_view nameOf(Change change) {
    if (change == Change::Unchanged) {
        return "unchanged";
    }
    return change == Change::Fixed ? "fixed" : "new";
}

std::string Comparison::sentence() const {
    const auto count = [this](Change change) {
        return std::ranges::count(findings, change, &ComparedFinding::change);
    };
    return fmt::format("{} fixed, {} new, {} unchanged. The output {}.", count(Change::Fixed),
                       count(Change::New), count(Change::Unchanged),
                       output.empty() ? "is the same" : "differs");
}

std::vector<DiffLine> diffLines(std::string_view before, std::string_view after) {
    if (before == after) {
        return {};
    }
    const std::vector<std::string_view> left = splitLines(before);
    const std::vector<std::string_view> right = splitLines(after);
    const size_t head = std::ranges::mismatch(left, right).in1 - left.begin();
    size_t tail = 0;
    while (head + tail < std::min(left.size(), right.size()) &&
           left[left.size() - 1 - tail] == right[right.size() - 1 - tail]) {
        ++tail;
    }
    std::vector<DiffLine> diff;
    appendLines(diff, DiffLine::Kind::Same, Lines(left).first(head));
    appendDifferences(diff, Lines(left).subspan(head, left.size() - head - tail),
                      Lines(right).subspan(head, right.size() - head - tail));
    appendLines(diff, DiffLine::Kind::Same, Lines(left).last(tail));
    return diff;
}

Comparison compareRuns(const RunRecord& before, const RunRecord& after) {
    std::vector<RecordedFinding> earlier = before.findings;
    std::vector<RecordedFinding> later = after.findings;
    std::vector<ComparedFinding> unchanged;
    constexpr int closest = 7;
    for (int wanted = closest; wanted > 0; --wanted) {
        std::erase_if(later, [&](const RecordedFinding& finding) {
            const auto match = std::ranges::find_if(earlier, [&](const RecordedFinding& old) {
                return likeness(old, finding) == wanted;
            });
            if (match == earlier.end()) {
                return false;
            }
            unchanged.push_back({Change::Unchanged, *match, finding});
            earlier.erase(match);
            return true;
        });
    }
    Comparison comparison{.output = diffLines(before.output, after.output)};
    for (RecordedFinding& finding : later) {
        comparison.findings.push_back({.change = Change::New, .after = std::move(finding)});
    }
    for (RecordedFinding& finding : earlier) {
        comparison.findings.push_back({.change = Change::Fixed, .before = std::move(finding)});
    }
    std::ranges::move(unchanged, std::back_inserter(comparison.findings));
    return comparison;
}

} // namespace howdah::triage
