// The small pattern language in which the forms of `strtotime` are written.
//
//   d D  day; in two digits      m M  month; in two digits     f F  month's name; or a Roman number
//   y Y  year of 1-4; 4 digits   2    year of two digits       X    year with a sign
//   h H  hour to 12; to 24       G    hour in two digits       a    am or pm
//   i I  minute; in two digits   s S  second; in two digits    u    digits of a fraction
//   j    day of the year         W w  ISO week; its day        l    weekday's name
//   n    signed number           o    ordinal, "next", "last"  U    unit, such as "weeks"
//   z Z  any zone; an offset     _    white space              $    the end of the text
//
// `<abc>` is one of some bytes, which `*` or `+` may follow; `[...]` is optional; `'word'` matches
// in any case; any other byte stands for itself.
#pragma once

#include "runtime/library/time/parsed_date.h"

namespace howdah::runtime {

struct DateUnit {
    int64_t DateStep::* amount = nullptr; ///< Null for a weekday, or for working days.
    int64_t factor = 1;
    std::optional<int64_t> weekday;
};

/// The pieces that a pattern has found.
struct DateMatch {
    size_t length = 0;
    std::optional<int64_t> year;
    std::optional<int64_t> month;
    std::optional<int64_t> day;
    std::optional<int64_t> hour;
    std::optional<int64_t> minute;
    std::optional<int64_t> second;
    std::optional<int64_t> week;
    std::optional<int64_t> dayOfWeek;
    int64_t microsecond = 0;
    int64_t number = 0;
    bool isNegative = false;
    DateUnit unit;
    std::string_view zone; ///< From its start to the end of the text.
};

/// The longest match at the start of the text. Its length is 0 if there is none.
DateMatch matchDatePattern(std::string_view pattern, std::string_view text);

} // namespace howdah::runtime
