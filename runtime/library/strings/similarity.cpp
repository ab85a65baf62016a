// How alike two strings are, and the order of version numbers.
#include "runtime/core/operators/ascii.h"
#include "runtime/core/operators/compare.h"
#include "runtime/library/strings/pieces.h"

#include <string>
#include <vector>

namespace howdah::runtime {
namespace {

/// The first longest common run, and likewise on either side of it.
size_t countCommonBytes(std::string_view left, std::string_view right) {
    checkStack();
    size_t longest = 0;
    size_t leftStart = 0;
    size_t rightStart = 0;
    for (size_t first = 0; first + longest < left.size(); ++first) {
        for (size_t second = 0; second + longest < right.size(); ++second) {
            const std::string_view rest = left.substr(first);
            const auto length = static_cast<size_t>(
                std::ranges::mismatch(rest, right.substr(second)).in1 - rest.begin());
            if (length > longest) {
                longest = length;
                leftStart = first;
                rightStart = second;
            }
        }
    }
    if (longest == 0) {
        return 0;
    }
    return longest + countCommonBytes(left.substr(0, leftStart), right.substr(0, rightStart)) +
           countCommonBytes(left.substr(leftStart + longest), right.substr(rightStart + longest));
}

/// Takes the next run of digits or of letters off a version.
std::string_view takeVersionPart(std::string_view& version) {
    const auto isWordByte = [](char byte) {
        return ascii::isLetter(byte) || byte == '#';
    };
    version.remove_prefix(ascii::skip(
        version, 0, [&](char byte) { return !ascii::isDigit(byte) && !isWordByte(byte); }));
    const size_t length =
        std::max(ascii::skip(version, 0, ascii::isDigit), ascii::skip(version, 0, isWordByte));
    return std::exchange(version, version.substr(length)).substr(0, length);
}

/// An unknown word comes first, and a missing part just before a number.
int rankOfVersionPart(std::string_view part) {
    constexpr int numberRank = 6;
    if (part.empty() || ascii::isDigit(part.front())) {
        return part.empty() ? numberRank - 1 : numberRank;
    }
    constexpr std::array<std::pair<std::string_view, int>, 7> ranks = {
        {{"dev", 1}, {"a", 2}, {"b", 3}, {"RC", 4}, {"rc", 4}, {"#", numberRank}, {"p", 7}}};
    for (const auto& [prefix, rank] : ranks) {
        if (part.starts_with(prefix)) {
            return rank;
        }
    }
    return 0;
}

int compareVersions(std::string_view left, std::string_view right) {
    if (left.empty() || right.empty()) {
        return threeWay(!left.empty(), !right.empty());
    }
    int order = 0;
    while (order == 0 && (!left.empty() || !right.empty())) {
        const std::string_view first = takeVersionPart(left);
        const std::string_view second = takeVersionPart(right);
        order = threeWay(std::pair(rankOfVersionPart(first), stringToInt(first)),
                         std::pair(rankOfVersionPart(second), stringToInt(second)));
    }
    return order;
}

} // namespace

HOWDAH_FUNCTION(levenshtein, "pure (string $string1, string $string2, int $insertion_cost = 1, "
                             "int $replacement_cost = 1, int $deletion_cost = 1): int") {
    const std::string_view target = arguments.text(1);
    const int64_t insertion = arguments.integer(2);
    const int64_t replacement = arguments.integer(3);
    const int64_t deletion = arguments.integer(4);
    std::vector<int64_t> costs(target.size() + 1);
    for (size_t index = 1; index < costs.size(); ++index) {
        costs[index] = costs[index - 1] + insertion;
    }
    for (const char byte : arguments.text(0)) {
        int64_t diagonal = std::exchange(costs[0], costs[0] + deletion);
        int64_t before = costs[0];
        for (size_t index = 1; index < costs.size(); ++index) {
            const int64_t replaced = diagonal + (byte == target[index - 1] ? 0 : replacement);
            diagonal = costs[index];
            before = std::min(std::min(replaced, diagonal + deletion), before + insertion);
            costs[index] = before;
        }
    }
    return costs.back();
}

HOWDAH_FUNCTION(similar_text, "(string $string1, string $string2, &$percent = null): int") {
    const size_t common = countCommonBytes(arguments.text(0), arguments.text(1));
    const size_t total = std::max<size_t>(arguments.text(0).size() + arguments.text(1).size(), 1);
    arguments.assign(2, floatValue(static_cast<double>(common) * 200 / static_cast<double>(total)));
    return common;
}

HOWDAH_FUNCTION(soundex, "pure (string $string): string") {
    // By letter. One with no sound still separates equal sounds.
    constexpr std::string_view sounds = "01230120022455012623010202";
    std::string code;
    char last = '\0';
    for (const char byte : arguments.text(0)) {
        const char sound = ascii::isLetter(byte) ? sounds[ascii::toUpper(byte) - 'A'] : '-';
        if (code.empty() && ascii::isLetter(byte)) {
            code += ascii::toUpper(byte);
        } else if (sound > '0' && sound != last) {
            code += sound;
        }
        last = sound == '-' ? last : sound;
    }
    code.resize(4, '0');
    return code;
}

HOWDAH_FUNCTION(version_compare,
                "(string $version1, string $version2, ?string $operator = null): int|bool") {
    const int order = compareVersions(arguments.text(0), arguments.text(1));
    if (arguments.isNull(2)) {
        return order;
    }
    const std::array<std::pair<std::string_view, bool>, 6> answers = {{{" < lt ", order < 0},
                                                                       {" <= le ", order <= 0},
                                                                       {" > gt ", order > 0},
                                                                       {" >= ge ", order >= 0},
                                                                       {" == = eq ", order == 0},
                                                                       {" != <> ne ", order != 0}}};
    for (const auto& [names, answer] : answers) {
        if (names.find(joined(' ', arguments.text(2), ' ')) != notFound) {
            return answer;
        }
    }
    arguments.failValue(2, "must be a valid comparison operator");
}

} // namespace howdah::runtime
