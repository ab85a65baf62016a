// Matches a date pattern by trying every length of every piece.
#include "runtime/library/time/date_patterns.h"

#include "runtime/core/objects/names.h"
#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"

namespace howdah::runtime {
namespace {

struct NumberPiece {
    char letter;
    std::optional<int64_t> DateMatch::* field;
    size_t fewestDigits;
    size_t mostDigits;
    int64_t least;
    int64_t most;
};

constexpr auto numberPieces = std::to_array<NumberPiece>({
    {'d', &DateMatch::day, 1, 2, 0, 31},
    {'D', &DateMatch::day, 2, 2, 0, 31},
    {'j', &DateMatch::day, 3, 3, 1, 366},
    {'m', &DateMatch::month, 1, 2, 0, 12},
    {'M', &DateMatch::month, 2, 2, 0, 12},
    {'y', &DateMatch::year, 1, 4, 0, 9999},
    {'Y', &DateMatch::year, 4, 4, 0, 9999},
    {'2', &DateMatch::year, 2, 2, 0, 99},
    {'h', &DateMatch::hour, 1, 2, 1, 12},
    {'H', &DateMatch::hour, 1, 2, 0, 24},
    {'G', &DateMatch::hour, 2, 2, 0, 24},
    {'i', &DateMatch::minute, 1, 2, 0, 59},
    {'I', &DateMatch::minute, 2, 2, 0, 59},
    {'s', &DateMatch::second, 1, 2, 0, 60},
    {'S', &DateMatch::second, 2, 2, 0, 60},
    {'W', &DateMatch::week, 2, 2, 1, 53},
    {'w', &DateMatch::dayOfWeek, 1, 1, 0, 7},
});

constexpr auto ordinalWords =
    std::to_array<std::string_view>({"this", "first", "second", "third", "fourth", "fifth", "sixth",
                                     "seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth"});
constexpr auto romanMonths = std::to_array<std::string_view>(
    {"I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"});

constexpr auto dateUnits = std::to_array<std::pair<std::string_view, DateUnit>>({
    {"usec", {&DateStep::microseconds}},
    {"µsec", {&DateStep::microseconds}},
    {"microsecond", {&DateStep::microseconds}},
    {"ms", {&DateStep::microseconds, 1000}},
    {"msec", {&DateStep::microseconds, 1000}},
    {"millisecond", {&DateStep::microseconds, 1000}},
    {"sec", {&DateStep::seconds}},
    {"second", {&DateStep::seconds}},
    {"min", {&DateStep::minutes}},
    {"minute", {&DateStep::minutes}},
    {"hour", {&DateStep::hours}},
    {"day", {&DateStep::days}},
    {"week", {&DateStep::days, 7}},
    {"fortnight", {&DateStep::days, 14}},
    {"forthnight", {&DateStep::days, 14}},
    {"month", {&DateStep::months}},
    {"year", {&DateStep::years}},
    {"weekday", {}},
});

std::optional<DateUnit> findUnit(std::string_view word) {
    const bool isPlural = ascii::toLower(word.back()) == 's';
    const std::string_view singular = word.substr(0, word.size() - (isPlural ? 1 : 0));
    for (const auto& [name, unit] : dateUnits) {
        if (sameName(name, word) || sameName(name, singular)) {
            return unit;
        }
    }
    const auto weekday = findWeekday(singular.size() >= 6 ? singular : word);
    return weekday ? std::optional(DateUnit{.weekday = weekday}) : std::nullopt;
}

std::optional<int64_t> findOrdinal(std::string_view word) {
    const std::string lower = sameName(word, "eight") ? "eighth" : ascii::lowered(word);
    if (lower == "next" || lower == "last" || lower == "previous") {
        return lower == "next" ? 1 : -1;
    }
    const auto* found = std::ranges::find(ordinalWords, lower);
    return found != ordinalWords.end() ? std::optional(found - ordinalWords.begin()) : std::nullopt;
}

/// Stores what the word means for the piece, if it means anything.
bool readWord(char letter, std::string_view word, DateMatch& match) {
    if (letter == 'f' || letter == 'F') {
        const auto* roman = std::ranges::find(romanMonths, word);
        const bool isRoman = letter == 'F' && roman != romanMonths.end();
        match.month = isRoman ? roman - romanMonths.begin() + 1 : findMonth(word);
        return match.month.has_value();
    }
    if (letter == 'o') {
        const std::optional<int64_t> ordinal = findOrdinal(word);
        match.number = ordinal.value_or(0);
        return ordinal.has_value();
    }
    const std::optional<DateUnit> unit = findUnit(word);
    match.unit = unit.value_or(DateUnit());
    return unit && (letter == 'U' || unit->weekday);
}

size_t offsetLength(std::string_view text) {
    size_t longest = 0;
    for (const std::string_view form : {"<+->H[[:]i]", "<+->GIS", "<+->G:I:S"}) {
        const size_t start = text.starts_with("GMT") ? 3 : 0;
        const size_t length = matchDatePattern(form, text.substr(start)).length;
        longest = std::max(longest, length != 0 ? start + length : 0);
    }
    return longest;
}

size_t zoneNameLength(std::string_view text) {
    const size_t start = text.starts_with('(') ? 1 : 0;
    const size_t letters = ascii::skip(text, start, ascii::isLetter);
    const size_t whole = ascii::skip(text, 0, [](char byte) {
        return ascii::isLetter(byte) || byte == '_' || byte == '/' || byte == '-';
    });
    if (letters > 1 && whole > letters + 1 && ascii::isUpper(text[0]) && ascii::isLower(text[1])) {
        return whole;
    }
    const size_t end = std::min(letters, start + 6);
    return letters == start ? 0 : end + (ascii::at(text, end) == ')' ? 1 : 0);
}

class DateMatcher {
public:
    explicit DateMatcher(std::string_view text) : text(text) {}

    /// Goes on from the end of `match`.
    void follow(std::string_view pattern, const DateMatch& match) {
        if (pattern.empty()) {
            best = match.length > best.length ? match : best;
            return;
        }
        const char letter = pattern.front();
        pattern.remove_prefix(1);
        const auto* number = std::ranges::find(numberPieces, letter, &NumberPiece::letter);
        if (number != numberPieces.end()) {
            followNumber(*number, pattern, match);
        } else if (ByteSet("fFoUl")(letter)) {
            followWord(letter, pattern, match);
        } else if (ByteSet("[]<'$")(letter)) {
            followSyntax(letter, pattern, match);
        } else {
            DateMatch longer = match;
            if (const size_t length = readPiece(letter, text.substr(match.length), longer)) {
                advance(length, pattern, longer);
            }
        }
    }

    DateMatch best;

private:
    void advance(size_t length, std::string_view pattern, DateMatch match) {
        match.length += length;
        follow(pattern, match);
    }

    void followNumber(const NumberPiece& piece, std::string_view pattern, DateMatch match) {
        const std::string_view rest = text.substr(match.length);
        const size_t digits = ascii::skip(rest.substr(0, piece.mostDigits), 0, ascii::isDigit);
        for (size_t length = digits; length >= piece.fewestDigits; --length) {
            const int64_t number = stringToInt(rest.substr(0, length));
            if (number < piece.least || number > piece.most) {
                continue;
            }
            const bool isShortYear = piece.field == &DateMatch::year && length < 4;
            match.*piece.field = isShortYear ? fullYear(number) : number;
            advance(length, pattern, match);
            const std::string_view suffix = rest.substr(length, 2);
            if (piece.letter == 'd' &&
                (suffix == "st" || suffix == "nd" || suffix == "rd" || suffix == "th")) {
                advance(length + 2, pattern, match);
            }
        }
    }

    void followWord(char letter, std::string_view pattern, DateMatch match) {
        constexpr size_t longestWord = 12;
        const std::string_view rest = text.substr(match.length, longestWord);
        size_t length = ascii::skip(rest, rest.starts_with("µ") ? 2 : 0, ascii::isLetter);
        for (; length > 0; --length) {
            if (readWord(letter, rest.substr(0, length), match)) {
                advance(length, pattern, match);
            }
        }
    }

    static size_t endOfGroup(std::string_view pattern) {
        size_t at = 0;
        for (int depth = 1; depth > 0; ++at) {
            depth += pattern[at] == '[' ? 1 : 0;
            depth -= pattern[at] == ']' ? 1 : 0;
        }
        return at;
    }

    void followSyntax(char letter, std::string_view pattern, const DateMatch& match) {
        const std::string_view rest = text.substr(match.length);
        if (letter == '[') {
            follow(pattern, match);
            follow(pattern.substr(endOfGroup(pattern)), match);
        } else if (letter == '<') {
            followSet(pattern, match);
        } else if (letter == '\'') {
            const std::string_view word = pattern.substr(0, pattern.find('\''));
            if (sameName(word, rest.substr(0, word.size()))) {
                advance(word.size(), pattern.substr(word.size() + 1), match);
            }
        } else if (letter == ']' || rest.empty()) {
            follow(pattern, match);
        }
    }

    void followSet(std::string_view pattern, const DateMatch& match) {
        const size_t end = pattern.find('>');
        const char repeat = ascii::at(pattern, end + 1);
        const bool repeats = repeat == '*' || repeat == '+';
        const size_t length = ascii::skip(text.substr(match.length, repeats ? notFound : 1), 0,
                                          ByteSet(pattern.substr(0, end)));
        // The last byte may open the next piece, as the "t" of a time does.
        for (size_t taken = length; taken + 1 >= length && (taken > 0 || repeat == '*'); --taken) {
            advance(taken, pattern.substr(end + (repeats ? 2 : 1)), match);
            if (taken == 0) {
                break;
            }
        }
    }

    static size_t readMeridian(std::string_view rest, DateMatch& match) {
        const size_t length = matchDatePattern("<aApP>[.]<mM>[.]", rest).length;
        if (length == 0 || (length < rest.size() && !ascii::isSpace(rest[length]))) {
            return 0;
        }
        match.hour = match.hour.value_or(0) % 12 + (ascii::toLower(rest.front()) == 'p' ? 12 : 0);
        return std::min(length + 1, rest.size());
    }

    static size_t readSignedNumber(std::string_view rest, DateMatch& match) {
        const size_t start = ascii::skip(rest, ascii::skip(rest, 0, ByteSet("+-")), ByteSet(" \t"));
        const size_t end = ascii::skip(rest.substr(0, start + 18), start, ascii::isDigit);
        match.isNegative = std::ranges::count(rest.substr(0, start), '-') % 2 != 0;
        match.number = stringToInt(rest.substr(start, end - start)) * (match.isNegative ? -1 : 1);
        return end > start ? end : 0;
    }

    /// For the pieces that have one length at most. Zero means none.
    static size_t readPiece(char letter, std::string_view rest, DateMatch& match) {
        switch (letter) {
        case '_':
            return ascii::skip(rest, 0, ByteSet(" \t"));
        case 'a':
            return readMeridian(rest, match);
        case 'n':
            return readSignedNumber(rest, match);
        case 'X': {
            const size_t length = readSignedNumber(rest, match);
            match.year = match.number;
            return length > 4 && !ascii::isDigit(rest[0]) && ascii::isDigit(rest[1]) ? length : 0;
        }
        case 'u': {
            const size_t length = ascii::skip(rest, 0, ascii::isDigit);
            match.microsecond = microsecondsOf(rest.substr(0, length));
            return length;
        }
        case 'z':
        case 'Z':
            match.zone = rest;
            return std::max(offsetLength(rest), letter == 'z' ? zoneNameLength(rest) : 0);
        default:
            return rest.starts_with(letter) ? 1 : 0;
        }
    }

    std::string_view text;
};

} // namespace

DateMatch matchDatePattern(std::string_view pattern, std::string_view text) {
    DateMatcher matcher(text);
    matcher.follow(pattern, {});
    return matcher.best;
}

} // namespace howdah::runtime
