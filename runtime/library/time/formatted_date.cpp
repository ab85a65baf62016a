// Reads a date by the letters of `DateTime::createFromFormat`.
#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"
#include "runtime/library/time/date_patterns.h"

namespace howdah::runtime {
namespace {

struct NumberLetters {
    std::string_view letters;
    std::optional<int64_t> ParsedDate::* field;
    size_t fewestDigits;
    size_t mostDigits;
    std::string_view complaint;
};

constexpr auto numberLetters = std::to_array<NumberLetters>({
    {"dj", &ParsedDate::day, 1, 2, "A two digit day could not be found"},
    {"mn", &ParsedDate::month, 1, 2, "A two digit month could not be found"},
    {"y", &ParsedDate::year, 1, 2, "A two digit year could not be found"},
    {"Y", &ParsedDate::year, 1, 4, "A four digit year could not be found"},
    {"gGhH", &ParsedDate::hour, 1, 2, "A two digit hour could not be found"},
    {"i", &ParsedDate::minute, 2, 2, "A two digit minute could not be found"},
    {"s", &ParsedDate::second, 2, 2, "A two digit second could not be found"},
    {"u", &ParsedDate::microsecond, 1, 6, "A six digit microsecond could not be found"},
    {"v", &ParsedDate::microsecond, 1, 3, "A three digit millisecond could not be found"},
});

class FormattedDateReader {
public:
    explicit FormattedDateReader(std::string_view text) : text(text), rest(text) {}

    ParsedDate read(std::string_view format) {
        for (; !format.empty() && !rest.empty(); format.remove_prefix(1)) {
            start = text.size() - rest.size();
            if (format.front() == '\\' && format.size() > 1) {
                format.remove_prefix(1);
                expect(format.substr(0, 1), "The escaped character could not be found");
            } else if (!readControl(format.front())) {
                readLetter(format.front());
            }
        }
        start = text.size() - rest.size();
        if (!rest.empty()) {
            (allowsTrailingData ? date.complaints.warnings : date.complaints.errors)
                .push_back({start, rest.front(), "Trailing data"});
        }
        if (!std::ranges::all_of(format, [this](char letter) { return readControl(letter); })) {
            fail("Not enough data available to satisfy format");
        }
        finish();
        return std::move(date);
    }

private:
    void fail(std::string_view message) {
        date.complaints.errors.push_back({start, ascii::at(text, start), message});
    }

    std::string_view take(size_t length) {
        const std::string_view taken = rest.substr(0, length);
        rest.remove_prefix(taken.size());
        return taken;
    }

    void expect(std::string_view choices, std::string_view complaint) {
        if (choices.find(rest.front()) == notFound) {
            fail(complaint);
        } else {
            take(1);
        }
    }

    /// The letters that need no text.
    bool readControl(char letter) {
        if (letter == '!') {
            date = {.complaints = std::move(date.complaints)};
            fillFromEpoch();
        } else if (letter == '*') {
            take(rest.find_first_of(" \t.,:;/-0123456789", 1));
        }
        fillsFromEpoch = fillsFromEpoch || letter == '|';
        allowsTrailingData = allowsTrailingData || letter == '+';
        return ByteSet("!|+*")(letter);
    }

    std::string_view takeDigits(size_t most) {
        if (!ascii::isDigit(rest.front())) {
            fail("Unexpected data found.");
        }
        take(rest.find_first_of("0123456789"));
        return take(ascii::skip(rest.substr(0, most), 0, ascii::isDigit));
    }

    void readNumber(const NumberLetters& form, char letter) {
        const std::string_view digits = takeDigits(form.mostDigits);
        const int64_t number =
            form.field == &ParsedDate::microsecond ? microsecondsOf(digits) : stringToInt(digits);
        if (digits.size() < form.fewestDigits) {
            fail(form.complaint);
        } else if ((letter == 'g' || letter == 'h') && number > 12) {
            fail("Hour cannot be higher than 12");
        } else {
            date.*form.field = letter == 'y' ? fullYear(number) : number;
        }
    }

    DateMatch takeMatch(std::string_view pattern, std::string_view complaint) {
        const DateMatch match = matchDatePattern(pattern, rest);
        if (take(match.length).empty()) {
            fail(complaint);
        }
        return match;
    }

    void readDayOfYear() {
        if (!date.year) {
            fail("A 'day of year' can only come after a year has been found");
        } else if (const std::string_view digits = takeDigits(3); digits.empty()) {
            fail("A three digit day-of-year could not be found");
        } else {
            const WallTime day = WallTime{*date.year, 1, stringToInt(digits) + 1}.normalized();
            date.year = day.year;
            date.month = day.month;
            date.day = day.day;
        }
    }

    void readMeridian() {
        const bool isLate = ascii::toLower(rest.front()) == 'p';
        if (!date.hour) {
            fail("Meridian can only come after an hour has been found");
        } else if (*date.hour > 12) {
            fail("Hour cannot be higher than 12");
        } else if (takeMatch("<aApP>[.]<mM>[.]", "A meridian could not be found").length != 0) {
            date.hour = *date.hour % 12 + (isLate ? 12 : 0);
        }
    }

    void readNameOrZone(char letter) {
        if (letter == 'D' || letter == 'l') {
            date.addStep().weekday =
                takeMatch("l", "A textual day could not be found").unit.weekday;
            date.addStep().search = DateStep::Search::FromToday;
        } else if (letter == 'M' || letter == 'F') {
            date.month = takeMatch("F", "A textual month could not be found").month;
        } else if (date.zone = readZone(rest); !date.zone) {
            fail("The timezone could not be found in the database");
        }
    }

    void readLetter(char letter) {
        const auto* number = std::ranges::find_if(numberLetters, [letter](const auto& form) {
            return form.letters.find(letter) != notFound;
        });
        if (number != numberLetters.end()) {
            readNumber(*number, letter);
        } else if (ByteSet("DlMFeTPpO")(letter)) {
            readNameOrZone(letter);
        } else if (letter == 'z') {
            readDayOfYear();
        } else if (letter == 'a' || letter == 'A') {
            readMeridian();
        } else if (letter == 'U') {
            date.setTimestamp(takeMatch("n", "Found unexpected data").number, 0);
        } else if (letter == 'x' || letter == 'X') {
            date.year = takeMatch("n", "An expanded digit year could not be found").number;
        } else if (letter == 'S') {
            takeMatch("<sSnNrRtT><tTdDhH>", "A two digit suffix could not be found");
        } else {
            readSeparator(letter);
        }
    }

    void readSeparator(char letter) {
        constexpr std::string_view symbols = ";:/.,-()";
        if (letter == ' ') {
            take(rest.find_first_not_of(" \t"));
        } else if (letter == '#') {
            expect(symbols, "The separation symbol ([;:/.,-]) could not be found");
        } else if (symbols.find(letter) != notFound) {
            expect({&letter, 1}, "The separation symbol could not be found");
        } else if (take(1).front() != letter && letter != '?') {
            fail("The format separator does not match");
        }
    }

    void fillTime() {
        for (auto* field : {&date.hour, &date.minute, &date.second, &date.microsecond}) {
            *field = field->value_or(0);
        }
    }

    void fillFromEpoch() {
        date.year = date.year.value_or(1970);
        date.month = date.month.value_or(1);
        date.day = date.day.value_or(1);
        fillTime();
    }

    void finish() {
        if (fillsFromEpoch) {
            fillFromEpoch();
        } else if (date.hour || date.minute || date.second || date.microsecond) {
            fillTime();
        }
        date.checkRanges(start);
    }

    const std::string_view text;
    std::string_view rest;
    size_t start = 0; ///< Of the piece that is being read.
    ParsedDate date;
    bool fillsFromEpoch = false;
    bool allowsTrailingData = false;
};

} // namespace

ParsedDate parseFormattedDate(std::string_view format, std::string_view text) {
    return FormattedDateReader(text).read(format);
}

} // namespace howdah::runtime
