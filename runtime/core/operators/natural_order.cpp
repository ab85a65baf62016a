// The order in which "img2" precedes "img10".
#include "runtime/core/operators/ascii.h"
#include "runtime/core/operators/compare.h"

namespace howdah::runtime {
namespace {

void dropLeadingZeros(std::string_view& text) {
    while (text.front() == '0' && ascii::isDigit(ascii::at(text, 1))) {
        text.remove_prefix(1);
    }
}

std::string_view takeRun(std::string_view& text, bool (*belongs)(char)) {
    const std::string_view run = text.substr(0, ascii::skip(text, 0, belongs));
    text.remove_prefix(run.size());
    return run;
}

/// A run with a leading zero is read as a fraction, and any other as a whole number.
int compareDigitRuns(std::string_view left, std::string_view right) {
    const bool isFraction = left.front() == '0' || right.front() == '0';
    if (isFraction || left.size() == right.size()) {
        return compareBytes(left, right);
    }
    return threeWay(left.size(), right.size());
}

unsigned char takeByte(std::string_view& text, bool ignoresCase) {
    const char byte = ascii::at(text, 0);
    text.remove_prefix(text.empty() ? 0 : 1);
    return ignoresCase ? ascii::toUpper(byte) : byte;
}

} // namespace

int compareNaturally(std::string_view left, std::string_view right, bool ignoresCase) {
    if (!left.empty() && !right.empty()) {
        dropLeadingZeros(left);
        dropLeadingZeros(right);
    }
    while (!left.empty() && !right.empty()) {
        takeRun(left, ascii::isSpace);
        takeRun(right, ascii::isSpace);
        if (ascii::isDigit(ascii::at(left, 0)) && ascii::isDigit(ascii::at(right, 0))) {
            const int order =
                compareDigitRuns(takeRun(left, ascii::isDigit), takeRun(right, ascii::isDigit));
            if (order != 0) {
                return order;
            }
            if (left.empty() || right.empty()) {
                break;
            }
        }
        const int order = threeWay(takeByte(left, ignoresCase), takeByte(right, ignoresCase));
        if (order != 0) {
            return order;
        }
    }
    return threeWay(!left.empty(), !right.empty());
}

} // namespace howdah::runtime
