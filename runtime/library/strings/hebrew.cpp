// `hebrev`, which reorders ISO-8859-8 text for a display that knows only left to right.
#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"

namespace howdah::runtime {
namespace {

constexpr ByteSet isHebrewLineBreak("\r\n");

bool isHebrewLetter(char byte) {
    return static_cast<uint8_t>(byte) >= 224 && static_cast<uint8_t>(byte) <= 250;
}

bool hasNoDirection(char byte) {
    return byte == '\t' || (ascii::isPrintable(byte) && !ascii::isAlphanumeric(byte));
}

char mirrored(char byte) {
    constexpr std::string_view pairs = "()[]<>\\/{}";
    const size_t index = pairs.find(byte);
    return index != notFound ? pairs[index ^ 1] : byte;
}

/// The whole text from right to left, with each run of other letters in its own order.
std::string inVisualOrder(std::string_view text) {
    std::string backwards;
    bool isHebrew = isHebrewLetter(text.front());
    for (size_t start = 0, last = 0; start < text.size(); start = last + 1, isHebrew = !isHebrew) {
        last = ascii::skip(text, last + 1,
                           [isHebrew](char byte) {
                               const bool belongsToHebrew = isHebrewLetter(byte) || byte == '\n';
                               return isHebrew ? belongsToHebrew || hasNoDirection(byte)
                                               : !belongsToHebrew;
                           }) -
               1;
        while (!isHebrew && last > start && hasNoDirection(text[last]) && text[last] != '/' &&
               text[last] != '-') {
            --last;
        }
        const std::string_view run = text.substr(start, last + 1 - start);
        if (isHebrew) {
            std::ranges::transform(run, std::back_inserter(backwards), mirrored);
        } else {
            backwards.append(run.rbegin(), run.rend());
        }
    }
    return {backwards.rbegin(), backwards.rend()};
}

/// Where the line that ends at `last` starts, with the breaks that precede it.
size_t startOfVisualLine(std::string& text, size_t last, int64_t width) {
    size_t start = last;
    while ((width == 0 || static_cast<int64_t>(last - start) < width) && start > 0) {
        if (isHebrewLineBreak(text[--start])) {
            while (start > 0 && isHebrewLineBreak(text[start - 1])) {
                --start;
            }
            break;
        }
    }
    if (width >= 0 && last - start >= static_cast<size_t>(width)) {
        const size_t gap = text.find_first_of(" \t\r\n", start);
        start = gap < last ? gap : start;
    }
    if (text[start] == ' ' || text[start] == '\t') {
        text[start] = '\n';
    }
    return start;
}

} // namespace

HOWDAH_FUNCTION(hebrev, "(string $string, int $max_chars_per_line = 0): string") {
    std::string text = arguments.text(0).empty() ? "" : inVisualOrder(arguments.text(0));
    std::string lines;
    while (!text.empty()) {
        const size_t start = startOfVisualLine(text, text.size() - 1, arguments.integer(1));
        const size_t words = ascii::skip(text, start, isHebrewLineBreak);
        lines += text.substr(words) + text.substr(start, words - start);
        text.resize(start);
    }
    return lines;
}

} // namespace howdah::runtime
