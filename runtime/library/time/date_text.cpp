// The forms of `strtotime`. At each place the longest form wins, and of equal ones the first.
#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"
#include "runtime/library/time/date_patterns.h"

namespace howdah::runtime {
namespace {

using Anchor = DateStep::Anchor;
using Search = DateStep::Search;

/// Each public method is the meaning of some forms.
class DateTextReader {
public:
    explicit DateTextReader(std::string_view text) : text(text) {}

    void nothing() {}
    void midnight() { date.setMidnight(); }

    void noon() {
        forgetTime();
        match.hour = 12;
        fields();
    }

    template <int64_t Days>
    void nearbyDay() {
        midnight();
        date.addStep().days = Days;
    }

    void timestamp() {
        if (++zones > 1) {
            fail("Double timezone specification");
            return;
        }
        date.hasDate = date.hasTime = false;
        date.setTimestamp(match.number, match.microsecond * (match.isNegative ? -1 : 1));
    }

    template <Anchor Edge>
    void edgeOfMonth() {
        date.addStep().anchor = Edge;
    }

    template <int64_t Minutes>
    void nearHour() {
        forgetTime();
        match.hour = match.hour.value_or(0) + floorDivide(Minutes, 60);
        match.minute = floorRemainder(Minutes, 60);
        fields();
    }

    void weekdayOfMonth() {
        date.addStep().anchor = match.number > 0 ? Anchor::FirstWeekday : Anchor::LastWeekday;
        forgetTime();
        addUnit(match.number >= 0 ? Search::FromToday : Search::AfterToday);
    }

    /// Takes whatever date, time and zone the form has found.
    void fields() {
        if ((match.month || match.day) && !takeDate()) {
            return;
        }
        if (match.hour && !takeTime()) {
            return;
        }
        if (!match.zone.empty()) {
            takeZone();
        }
    }

    void firstOfMonth() {
        match.day = 1;
        fields();
    }

    void dayOfYear() {
        match.month = 1;
        fields();
    }

    void isoWeek() {
        match.month = match.day = 1;
        fields();
        date.addStep().days = daysToIsoDate(match.year.value_or(0), match.week.value_or(1),
                                            match.dayOfWeek.value_or(1));
    }

    /// Four digits are a time, or a year if there has been one.
    void timeOrYear() {
        if (date.hasTime) {
            date.year = match.hour.value_or(0) * 100 + match.minute.value_or(0);
        } else {
            fields();
        }
    }

    void year() { date.year = match.year; }

    void ago() {
        DateStep& step = date.addStep();
        step.reverse();
        if (step.weekday) {
            step.weekday = *step.weekday == 0 ? -7 : -*step.weekday;
        }
        if (step.workdays) {
            step.workdays = -*step.workdays;
        }
    }

    void weekday() {
        DateStep& step = date.addStep();
        forgetTime();
        step.weekday = match.unit.weekday.value_or(1);
        step.search = step.search == Search::InThisWeek ? step.search : Search::FromToday;
    }

    template <int64_t Weeks>
    void nearbyWeek() {
        DateStep& step = date.addStep();
        step.days += 7 * Weeks;
        step.search = Search::InThisWeek;
        step.weekday = step.weekday.value_or(1);
    }

    void namedStep() {
        if (match.unit.amount == nullptr) {
            forgetTime();
        }
        addUnit(match.number == 0 ? Search::FromToday : Search::AfterToday);
    }

    /// PHP takes "first week" for the name of a zone.
    void ordinalWeek() { fail("The timezone could not be found in the database"); }

    void countedStep() { addUnit(Search::FromToday); }

    ParsedDate read();

private:
    void readForm();

    bool fail(std::string_view message) {
        date.complaints.errors.push_back({at, ascii::at(text, at), message});
        return false;
    }

    void forgetTime() {
        midnight();
        date.hasTime = false;
    }

    bool takeDate() {
        if (std::exchange(date.hasDate, true)) {
            return fail("Double date specification");
        }
        date.year = match.year ? match.year : date.year;
        date.month = match.month;
        date.day = match.day ? match.day : date.day;
        return true;
    }

    bool takeTime() {
        if (std::exchange(date.hasTime, true)) {
            return fail("Double time specification");
        }
        date.hour = match.hour;
        date.minute = match.minute.value_or(0);
        date.second = match.second.value_or(0);
        date.microsecond = match.microsecond;
        return true;
    }

    bool acceptsZone() {
        if (++zones > 1) {
            (zones > 2 ? date.complaints.errors : date.complaints.warnings)
                .push_back({at, text[at], "Double timezone specification"});
        }
        return zones == 1;
    }

    void takeZone() {
        if (!acceptsZone()) {
            return;
        }
        std::string_view name =
            match.zone.substr(0, text.data() + at + match.length - match.zone.data());
        date.zone = readZone(name);
        if (!date.zone) {
            fail("The timezone could not be found in the database");
        }
    }

    void addUnit(Search search) {
        DateStep& step = date.addStep();
        constexpr int64_t largestAmount = 10'000'000'000'000;
        if (std::abs(match.number) >= largestAmount) {
            fail("Number out of range");
        } else if (match.unit.amount != nullptr) {
            step.*match.unit.amount += match.number * match.unit.factor;
        } else if (match.unit.weekday) {
            step.days += (match.number > 0 ? match.number - 1 : match.number) * 7;
            step.weekday = match.unit.weekday;
            step.search = search;
        } else {
            step.workdays = match.number;
        }
    }

    std::string_view text;
    size_t at = 0;
    DateMatch match;
    ParsedDate date;
    int zones = 0;
};

struct DateForm {
    std::string_view pattern;
    void (DateTextReader::*meaning)() = &DateTextReader::fields;
};

constexpr auto dateForms = std::to_array<DateForm>({
    {"'yesterday'", &DateTextReader::nearbyDay<-1>},
    {"'tomorrow'", &DateTextReader::nearbyDay<1>},
    {"'now'", &DateTextReader::nothing},
    {"'noon'", &DateTextReader::noon},
    {"'midnight'", &DateTextReader::midnight},
    {"'today'", &DateTextReader::midnight},
    {"@n[.[u]]", &DateTextReader::timestamp},
    {"'first day of'", &DateTextReader::edgeOfMonth<Anchor::FirstDay>},
    {"'last day of'", &DateTextReader::edgeOfMonth<Anchor::LastDay>},
    {"'back of 'H[[_]a]", &DateTextReader::nearHour<15>},
    {"'front of 'H[[_]a]", &DateTextReader::nearHour<-15>},
    {"o_l_'of'", &DateTextReader::weekdayOfMonth},
    {"h[<:.>I][_]a"},
    {"h<:.>i<:.>S[_]a"},
    {"h:I:S<:.>ua"},
    {"'t'H"},
    {"['t']H<:.>i[<:.>s[.u]]"},
    {"['t']GI", &DateTextReader::timeOrYear},
    {"['t']GIS"},
    {"m/d[/y]"},
    {"Y/M/D[/]"},
    {"Y/m/d"},
    {"X-M-D"},
    {"Y-m", &DateTextReader::firstOfMonth},
    {"y-m-d"},
    {"d< \t.->*F< .->*y"},
    {"d<.\t->m<.->Y"},
    {"d<.\t>m.2"},
    {"F< .\t->*Y", &DateTextReader::firstOfMonth},
    {"Y< .\t->*F", &DateTextReader::firstOfMonth},
    {"F< .\t->*d<,.stndrh\t >+[y]"},
    {"F< .\t->*d$"},
    {"d< .\t->*F"},
    {"YMD"},
    {"YMD'T'H[:]I[:]S"},
    {"Y-M-DTG:I:S.u[Z]"},
    {"Y-m-dTH:i:s"},
    {"Y:M:D G:I:S"},
    {"Y[<.->]j", &DateTextReader::dayOfYear},
    {"Y[-]'W'W[[-]w]", &DateTextReader::isoWeek},
    {"f-D-y"},
    {"y-f-D"},
    {"d/f/Y:G:I:S_Z"},
    {"Y", &DateTextReader::year},
    {"'ago'", &DateTextReader::ago},
    {"l", &DateTextReader::weekday},
    {"'weekday'['s']", &DateTextReader::weekday},
    {"'this'_'week'", &DateTextReader::nearbyWeek<0>},
    {"'next'_'week'", &DateTextReader::nearbyWeek<1>},
    {"'last'_'week'", &DateTextReader::nearbyWeek<-1>},
    {"'previous'_'week'", &DateTextReader::nearbyWeek<-1>},
    {"o_'week'", &DateTextReader::ordinalWeek},
    {"o_U", &DateTextReader::namedStep},
    {"f"},
    {"z"},
    {"F< .\t->*d<,.stndrh\t >+h<:.>I[<:.>S][_]a"},
    {"F< .\t->*d<,.stndrh\t >+['t']H<:.>i[<:.>s]"},
    {"n[_]U", &DateTextReader::countedStep},
    {"< .,\t\n>", &DateTextReader::nothing},
});

void DateTextReader::readForm() {
    const DateForm* longest = nullptr;
    match = {};
    for (const DateForm& form : dateForms) {
        const DateMatch candidate = matchDatePattern(form.pattern, text.substr(at));
        if (candidate.length > match.length) {
            match = candidate;
            longest = &form;
        }
    }
    if (longest != nullptr) {
        (this->*longest->meaning)();
    } else {
        fail("Unexpected character");
    }
    at += std::max<size_t>(match.length, 1);
}

ParsedDate DateTextReader::read() {
    if (text.empty()) {
        fail("Empty string");
    }
    text.remove_prefix(ascii::skip(text, 0, ascii::isSpace));
    text = text.substr(0, text.find_last_not_of(" \t\n\r\v\f") + 1);
    while (at < text.size()) {
        readForm();
    }
    date.checkRanges(text.size() + 1);
    return std::move(date);
}

} // namespace

ParsedDate parseDateText(std::string_view text) {
    return DateTextReader(text).read();
}

} // namespace howdah::runtime
